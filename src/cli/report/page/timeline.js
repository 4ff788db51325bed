// The timeline: a lane for each thread, with its slow calls, marks and samples. Dragging zooms.

const LANE_HEIGHT = 22,
    AXIS_HEIGHT = 20,
    MOST_LANES = 300;

function timelineLanes({ moments, samples }) {
    const lanes = new Map();
    function laneOf(name) {
        if (!lanes.has(name))
            lanes.set(name, { name: report.names[name], moments: [], samples: [], busy: 0 });
        return lanes.get(name);
    }
    for (const [lane, start, ns, operation, size, subject, site] of moments) {
        laneOf(lane).moments.push({
            start,
            ns,
            size,
            subject,
            site,
            ...report.operations[operation],
        });
        laneOf(lane).busy += ns;
    }
    for (const [lane, start, event, value] of samples)
        laneOf(lane).samples.push({ start, event, value });
    return [...lanes.values()];
}

function describeMoment({ name, start, ns, size, subject, site }) {
    return [
        `${name} ${report.names[subject] ?? ""}`,
        [ns > 0 && time(ns), size > 0 && bytes(size), `at ${time(start)}`]
            .filter(Boolean)
            .join(", "),
        report.names[site],
    ];
}

function timeline(data) {
    const allLanes = timelineLanes(data);
    const lanes = allLanes
        .sort((a, b) => b.busy - a.busy)
        .slice(0, MOST_LANES)
        .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    const events = [...new Set(data.samples.map(([, , event]) => event))];
    const end = Math.max(
        1,
        largest(data.moments.map(([, start, ns]) => start + ns)),
        largest(data.samples.map(([, start]) => start)),
    );
    const canvas = element("canvas", {
        role: "img",
        "aria-label": "Slow calls of each thread over time",
    });
    const range = faint();
    let from = 0,
        to = end,
        sampled = events[0],
        dragStart = null;

    const margin = () => Math.min(190, canvas.clientWidth / 3);
    const scale = () => (canvas.clientWidth - margin()) / (to - from);
    const momentAt = x => from + Math.max(0, x - margin()) / scale();

    function drawAxis(pen, colorOf, xOf) {
        const rough = ((to - from) * 110) / canvas.clientWidth,
            power = 10 ** Math.floor(Math.log10(rough));
        const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough);
        const first = Math.ceil(from / step) * step;
        for (let tick = 0, at = first; at < to && tick < 100; at = first + ++tick * step) {
            pen.fillStyle = colorOf("--rule");
            pen.fillRect(xOf(at), 0, 1, canvas.clientHeight);
            pen.fillStyle = colorOf("--faint");
            // Far in, three digits cannot tell the ticks apart.
            pen.fillText(
                tick && from > 50 * step ? `+${time(at - first)}` : time(at),
                xOf(at) + 4,
                12,
            );
        }
    }
    function draw(dragEnd) {
        const height = AXIS_HEIGHT + lanes.length * LANE_HEIGHT,
            left = margin(),
            pixels = scale();
        const density = Math.min(devicePixelRatio, 2);
        canvas.style.height = `${height}px`;
        canvas.width = canvas.clientWidth * density;
        canvas.height = height * density;
        const pen = canvas.getContext("2d"),
            style = getComputedStyle(canvas);
        const colorOf = name => style.getPropertyValue(name),
            xOf = at => left + (at - from) * pixels;
        const colors = activities.map(({ color }) => colorOf(color));
        const highest = largest(
            data.samples.map(([, , event, value]) => (event === sampled ? value : 0)),
        );
        pen.scale(density, density);
        pen.font = "12px system-ui, sans-serif";
        drawAxis(pen, colorOf, xOf);
        lanes.forEach((lane, index) => {
            const top = AXIS_HEIGHT + index * LANE_HEIGHT,
                inner = LANE_HEIGHT - 4;
            // Marks come first in the data, and are drawn last so that calls do not hide them.
            for (const { start, ns, activity } of lane.moments.toReversed()) {
                if (start > to || start + ns < from) continue;
                const x = xOf(Math.max(start, from)),
                    isMark = activity === activities.length - 1;
                pen.fillStyle = colors[activity];
                pen.fillRect(
                    x,
                    top,
                    isMark ? 2 : Math.max(1, xOf(Math.min(start + ns, to)) - x),
                    inner,
                );
            }
            pen.strokeStyle = pen.fillStyle = colorOf("--ink");
            for (const { start, event, value } of lane.samples)
                if (event === sampled && start >= from)
                    pen.fillRect(
                        xOf(start) - 2,
                        top + inner,
                        2,
                        -Math.max(1, (inner * value) / highest),
                    );
            pen.fillText(printable(lane.name), 0, top + 13, left - 8);
        });
        if (dragEnd !== undefined) {
            pen.globalAlpha = 0.2;
            pen.fillRect(dragStart, 0, dragEnd - dragStart, height);
        }
        range.textContent = `Showing ${time(to - from)}. Drag to zoom.`;
    }
    function zoom(start, finish) {
        [from, to] = [start, Math.max(finish, start + 100)];
        draw();
    }
    function describeAt({ offsetX, offsetY }) {
        const lane = lanes[Math.floor((offsetY - AXIS_HEIGHT) / LANE_HEIGHT)];
        if (!lane || offsetX < margin()) return [lane?.name];
        const at = momentAt(offsetX),
            slack = 2 / scale();
        const isHere = ({ start, ns = 0 }) => at >= start - slack && at <= start + ns + slack;
        const moment = lane.moments.find(isHere);
        const sample = lane.samples.find(each => each.event === sampled && isHere(each));
        const event = report.names[sampled];
        return [
            ...(moment ? describeMoment(moment) : []),
            sample && `${event}: ${unitOf(event)(sample.value)}`,
        ];
    }
    fill(
        canvas,
        {
            pointerdown: event => {
                dragStart = event.offsetX;
            },
            pointermove: event =>
                dragStart === null ? showTooltip(event, describeAt(event)) : draw(event.offsetX),
            pointerup: finishDrag,
            pointerleave: finishDrag,
        },
        [],
    );
    function finishDrag(event) {
        const ends = [dragStart, Math.min(event.offsetX, canvas.clientWidth)].sort((a, b) => a - b);
        if (dragStart !== null && ends[1] - ends[0] > 4) zoom(...ends.map(momentAt));
        dragStart = null;
        showTooltip(event);
    }
    const lanesBox = element("div", { class: "lanes" }, canvas);
    // A canvas has no width until it is on the page.
    queueMicrotask(() => draw());
    addEventListener("resize", () => draw());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => draw());
    return [
        controls(
            element("button", { click: () => zoom(0, end) }, "Reset zoom"),
            range,
            legend(activities),
            events.length > 0 && [
                legend([{ name: "Samples of", color: "--ink" }]),
                menu(
                    "Sampled event",
                    events.map(event => report.names[event]),
                    0,
                    index => {
                        sampled = events[index];
                        draw();
                    },
                ),
            ],
        ),
        lanesBox,
        shortfall(lanes.length, allLanes.length, "busiest threads", "trace"),
        shortfall(data.moments.length, report.counts.moments, "longest calls", "trace"),
        shortfall(data.samples.length, report.counts.samples, "first samples", "trace"),
    ];
}
