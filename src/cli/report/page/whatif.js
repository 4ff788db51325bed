// The what-if curves: the time saved against a target's speedup, with the 95% interval as a band.

const PLOT = { width: 300, height: 190, left: 38, right: 14, top: 8, bottom: 32 };

function curve({ points, target }, low, high) {
    const x = speedup => PLOT.left + speedup * (PLOT.width - PLOT.left - PLOT.right);
    const y = gain =>
        PLOT.top +
        ((high - Math.min(high, Math.max(low, gain))) / (high - low)) *
            (PLOT.height - PLOT.top - PLOT.bottom);
    const edge = (list, side) =>
        list.map(({ speedup, gain, error }) => `${x(speedup)},${y(gain + side * error)}`);
    const bounded = points.filter(point => point.error !== null);
    const step = high - low > 1 ? 50 : high - low > 0.5 ? 20 : 10;
    const levels = [];
    for (let level = Math.ceil((100 * low) / step) * step; level <= 100 * high; level += step)
        levels.push(level);

    return shape(
        "svg",
        {
            viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
            role: "img",
            "aria-label": printable(target),
        },
        levels.map(level => [
            shape("line", {
                class: level ? "grid" : "zero",
                x1: x(0),
                x2: x(1),
                y1: y(level / 100),
                y2: y(level / 100),
            }),
            shape(
                "text",
                { x: x(0) - 6, y: y(level / 100) + 3, "text-anchor": "end" },
                `${level || 0}%`,
            ),
        ]),
        [0, 25, 50, 75, 100].map(speedup =>
            shape(
                "text",
                { x: x(speedup / 100), y: y(low) + 14, "text-anchor": "middle" },
                `${speedup}%`,
            ),
        ),
        shape(
            "text",
            { x: x(0.5), y: PLOT.height - 3, "text-anchor": "middle" },
            "Speedup of the target",
        ),
        shape(
            "g",
            { class: "curve", fill: "currentColor" },
            shape("polygon", {
                points: [...edge(bounded, 1), ...edge(bounded, -1).reverse()].join(" "),
                opacity: 0.2,
            }),
            shape("polyline", {
                points: edge(points, 0).join(" "),
                fill: "none",
                stroke: "currentColor",
                "stroke-width": 2,
            }),
            points.map(({ speedup, gain, error, experiments }) =>
                shape(
                    "circle",
                    { cx: x(speedup), cy: y(gain), r: 3.5 },
                    shape(
                        "title",
                        {},
                        `${percent(gain)} ± ${error === null ? "unknown" : percent(error)}, ` +
                            `from ${count(experiments)} experiments`,
                    ),
                ),
            ),
        ),
    );
}

function whatifCurves(targets) {
    const measured = targets.filter(target => target.verdict !== "too_few_experiments");
    // One scale for all, so that a flat curve looks flat.
    const points = measured.flatMap(target => target.points);
    const high = Math.min(1, Math.max(0.2, largest(points.map(point => point.gain + point.error))));
    const low = -Math.min(
        1,
        Math.max(0.05, largest(points.map(point => point.error - point.gain))),
    );
    return [
        measured.length > 0 &&
            paragraph(
                faint(
                    "Each curve is the predicted fall in time per unit of progress, with its 95% interval.",
                ),
            ),
        element(
            "div",
            { class: "curves" },
            measured.map((target, index) =>
                element(
                    "figure",
                    { class: target.verdict },
                    curve(target, low, high),
                    element(
                        "figcaption",
                        {},
                        target.verdict === "gain"
                            ? element("b", {}, `${index + 1}. ${target.summary}`)
                            : faint(target.summary),
                    ),
                ),
            ),
        ),
        targets.slice(measured.length).map(target => paragraph(faint(target.summary))),
        report.whatif_advice && paragraph(report.whatif_advice),
    ];
}
