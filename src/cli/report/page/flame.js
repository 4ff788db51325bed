// The flame graph: callers above what they call, and each call in the color of its activity.

const FLAME_ROW = 20,
    NARROWEST_BOX = 0.002;

const covers = (metric, operation) => (metric.operations >> operation) & 1;

function flameTree({ stacks, paths }, metric) {
    const box = (name, color, parent) => ({ name, color, parent, value: 0, children: new Map() });
    function childOf(parent, name, color) {
        if (!parent.children.has(name)) parent.children.set(name, box(name, color, parent));
        return parent.children.get(name);
    }
    const root = box("all", "--system", null);
    const boxes = [];
    for (const [caller, name, system] of stacks)
        boxes.push(
            childOf(boxes[caller] ?? root, report.names[name], system ? "--system" : "--function"),
        );
    for (const [stack, operation, site, amounts, estimated] of paths) {
        if (!covers(metric, operation)) continue;
        const { name, activity } = report.operations[operation];
        let level = childOf(
            boxes[stack] ?? root,
            `${name} at ${report.names[site]}`,
            activities[activity].color,
        );
        for (; level; level = level.parent) {
            level.value += amounts[metric.measure];
            level.estimated ||= estimated;
        }
    }
    return root;
}

function flameGraph(flame) {
    const metrics = flame.metrics.filter(
        metric =>
            metric.name === flame.metric ||
            flame.paths.some(
                ([, operation, , amounts]) => covers(metric, operation) && amounts[metric.measure],
            ),
    );
    const graph = element("div", { class: "flame", pointerleave: event => showTooltip(event) });
    let root, write;

    function place(box, depth, left, width, isAbove) {
        const amount = (box.estimated ? "~" : "") + write(box.value);
        graph.append(
            element(
                "button",
                {
                    "aria-label": printable(box.name),
                    class: isAbove ? "above" : "",
                    style:
                        `top: ${depth * FLAME_ROW}px; left: ${100 * left}%; width: ${100 * width}%;` +
                        `background: var(${box.color})`,
                    click: () => zoom(box),
                    pointermove: event =>
                        showTooltip(event, [
                            box.name,
                            `${amount}, ${percent(box.value / root.value || 0)}`,
                        ]),
                },
                width > 0.02 && box.name,
                width > 0.1 && ` · ${amount}`,
            ),
        );
    }
    // Returns the number of rows down to the deepest box drawn.
    function placeTree(box, depth, left, whole) {
        place(box, depth, left, box.value / whole, false);
        let rows = depth + 1;
        for (const child of [...box.children.values()].sort((a, b) => b.value - a.value)) {
            if (child.value / whole < NARROWEST_BOX) break;
            rows = Math.max(rows, placeTree(child, depth + 1, left, whole));
            left += child.value / whole;
        }
        return rows;
    }
    function zoom(focus) {
        const callers = [];
        for (let caller = focus.parent; caller; caller = caller.parent) callers.unshift(caller);
        graph.replaceChildren();
        callers.forEach((caller, depth) => place(caller, depth, 0, 1, true));
        graph.style.height = `${FLAME_ROW * placeTree(focus, callers.length, 0, focus.value || 1)}px`;
    }
    function choose(index) {
        write = [count, bytes, time][metrics[index].measure];
        root = flameTree(flame, metrics[index]);
        zoom(root);
    }
    const first = metrics.findIndex(metric => metric.name === flame.metric);
    choose(first);
    return [
        controls(
            menu(
                "Metric",
                metrics.map(metric => metric.name),
                first,
                choose,
            ),
            element("button", { click: () => zoom(root) }, "Reset zoom"),
            faint("Click a box to zoom."),
            legend(activities.slice(0, -1)),
        ),
        graph,
        shortfall(flame.paths.length, report.counts.call_paths, "slowest call paths", "folded"),
    ];
}
