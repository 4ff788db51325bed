// Puts the page together, leaving out the sections that have nothing to show.

function addSection(title, ...contents) {
    const id = title.toLowerCase().replaceAll(" ", "-");
    document.querySelector("nav").append(element("a", { href: `#${id}` }, title));
    document
        .querySelector("main")
        .append(element("section", { id }, element("h2", {}, title), contents));
}

function addTable(title, list, draw) {
    if (report[list].length)
        addSection(
            title,
            draw(report[list]),
            shortfall(report[list].length, report.counts[list], "that rank highest", "json"),
        );
}

function addSummary() {
    const [run] = report.recordings,
        runs = report.counts.recordings,
        { totals } = report;
    const tiles = [
        [
            runs > 1 ? "Longest wall time" : "Wall time",
            largest(report.recordings.map(each => each.wall_ns)),
            time,
        ],
        ["Threads in I/O", totals.IO_NS, time],
        ["Threads waiting", totals.SYNC_WAIT_NS, time],
        ["Read", totals.READ_BYTES, bytes],
        ["Written", totals.WRITE_BYTES, bytes],
    ];
    document.title = `iosync: ${printable(run.command)}`;
    document.querySelector("main").append(
        element("h1", {}, run.command),
        faint(
            runs > 1
                ? `${count(runs)} recordings. Figures are their sums.`
                : `${run.host}, ${run.started}`,
        ),
        element(
            "div",
            { class: "tiles" },
            tiles.map(
                ([name, value, write]) =>
                    Number.isFinite(value) &&
                    element("div", {}, faint(name), element("b", {}, write(value))),
            ),
        ),
    );
}

function drawPage() {
    addSummary();
    const hasWhatif = report.whatif.length > 0 || report.whatif_advice !== null;
    if (hasWhatif) addSection("What if", whatifCurves(report.whatif));
    if (report.findings.length)
        addSection(
            "Findings",
            element(
                "ol",
                {},
                report.findings.map(({ text, advice }) =>
                    element("li", {}, text, element("br"), faint(advice)),
                ),
            ),
        );
    else if (!hasWhatif) addSection("Findings", paragraph("Nothing stands out."));
    addTable("Notes", "notes", notes =>
        element(
            "ul",
            {},
            notes.map(note => element("li", {}, note)),
        ),
    );
    if (report.flame.paths.length) addSection("Flame graph", flameGraph(report.flame));
    if (report.counts.moments + report.counts.samples)
        addSection("Timeline", timeline(report.timeline));
    addTable("Files", "files", fileTable);
    addTable("Locks", "locks", lockTable);
    addTable("Lines", "lines", lineTable);
    if (report.recordings.length > 1) addTable("Recordings", "recordings", recordingTable);
    if (report.threads.length > 1) addTable("Threads", "threads", partTable);
    addTable("Marks", "marks", partTable);
    addTable("Progress points", "progress_points", pointTable);
    const totals = Object.entries(report.totals).filter(([, value]) => value !== 0);
    if (totals.length) addSection("Totals", eventTable(totals, report.totals_per_recording));
}

addEventListener("DOMContentLoaded", drawPage);
