// The tables: sorted, filtered and drawn a page at a time, with details under a clicked row.

const FIRST_ROWS = 10,
    MORE_ROWS = 100;

// A column has a title, a value to sort by, and a way to show it. Names have no `show`.
const nameColumn = (title, value) => ({ title, value });
const figure = (title, value, write, bar = false) => ({
    title,
    value,
    bar,
    show: row => (value(row) ? write(value(row), row) : ""),
});

function tableRow(row, columns, most, details) {
    const cells = columns.map(({ value, show, bar }) => {
        if (!show) return element("td", { class: "name" }, value(row));
        return element(
            "td",
            bar ? { class: "bar", style: `--share: ${(100 * value(row)) / most}%` } : {},
            show(row),
        );
    });
    if (!details) return element("tr", {}, cells);
    let opened = null;
    function toggle() {
        opened?.remove();
        opened = opened
            ? null
            : element(
                  "tr",
                  { class: "details" },
                  element("td", { colspan: columns.length }, details(row)),
              );
        if (opened) line.after(opened);
    }
    const line = element(
        "tr",
        {
            class: "expands",
            tabindex: 0,
            click: toggle,
            keydown: event => event.key === "Enter" && toggle(),
        },
        cells,
    );
    return line;
}

function table(rows, allColumns, details) {
    const columns = allColumns.filter((column, index) => index === 0 || rows.some(column.value));
    const most = largest(rows.map(columns.find(column => column.bar)?.value ?? (() => 1)));
    const sorted = [...rows];
    let limit = FIRST_ROWS;

    const body = element("tbody");
    const status = faint();
    const more = element(
        "button",
        {
            click: () => {
                limit += MORE_ROWS;
                draw();
            },
        },
        "Show more",
    );
    const filter = element("input", {
        type: "search",
        placeholder: "Filter",
        "aria-label": "Filter",
        input: () => {
            limit = FIRST_ROWS;
            draw();
        },
    });
    function draw() {
        const wanted = filter.value.toLowerCase();
        const matching = sorted.filter(row =>
            columns.some(
                ({ value, show }) =>
                    !show &&
                    String(value(row) ?? "")
                        .toLowerCase()
                        .includes(wanted),
            ),
        );
        body.replaceChildren(
            ...matching.slice(0, limit).map(row => tableRow(row, columns, most, details)),
        );
        status.textContent = `${count(body.children.length)} of ${count(matching.length)}`;
        more.hidden = matching.length <= limit;
    }
    function sort({ value, show }, heading) {
        const order = heading.getAttribute("aria-sort");
        const ascending = order ? order === "descending" : !show;
        headings.forEach(other => other.removeAttribute("aria-sort"));
        heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
        const key = row => value(row) ?? (show ? 0 : "");
        sorted.sort((a, b) => ((key(a) > key(b)) - (key(a) < key(b))) * (ascending ? 1 : -1));
        draw();
    }
    const headings = columns.map((column, index) =>
        element(
            "th",
            column.show ? {} : { class: "name" },
            element("button", { click: () => sort(column, headings[index]) }, column.title),
        ),
    );
    draw();
    return [
        element(
            "div",
            { class: "scroll" },
            element("table", {}, element("thead", {}, element("tr", {}, headings)), body),
        ),
        rows.length > FIRST_ROWS && controls(filter, status, more),
    ];
}

const SIZE_CLASSES = Array.from({ length: 14 }, (_, index) => index && 4 ** (index - 1));
const sizeRange = start =>
    start === 0
        ? "0 B"
        : start === SIZE_CLASSES.at(-1)
          ? `${bytes(start)} or more`
          : `${bytes(start)} to under ${bytes(4 * start)}`;

function smallHistogram(file) {
    const sizes = [...file.read_sizes, ...file.write_sizes];
    const calls = SIZE_CLASSES.map(start =>
        sizes.reduce((sum, size) => sum + (size.min_bytes === start ? size.calls : 0), 0),
    );
    return element(
        "span",
        { class: "histogram", title: "Calls by size, from 0 B to 16 MiB" },
        calls.map(value =>
            element("i", { style: `height: ${Math.ceil((100 * value) / largest(calls))}%` }),
        ),
    );
}

function histogram(title, sizes, sequential, calls) {
    const most = largest(sizes.map(size => size.calls));
    return (
        sizes.length > 0 && [
            element("b", {}, title),
            sequential > 0 && faint(` (${percent(sequential / calls)} sequential)`),
            element(
                "div",
                { class: "sizes" },
                sizes.map(size => [
                    faint(sizeRange(size.min_bytes)),
                    element("i", { style: `width: ${Math.ceil((100 * size.calls) / most)}%` }),
                    element("span", {}, count(size.calls)),
                ]),
            ),
        ]
    );
}

const spread = (what, figures) =>
    figures &&
    paragraph(
        `${what} in each of ${count(figures.recordings)} recordings: least ${time(figures.least)}, ` +
            `mean ${time(figures.mean)}, most ${time(figures.most)} (${figures.most_in})`,
    );
const firstOf = (list, describe) => [
    list.slice(0, FIRST_ROWS).map(row => paragraph(describe(row))),
    list.length > FIRST_ROWS && paragraph(faint(`and ${count(list.length - FIRST_ROWS)} more`)),
];

const fileDetails = file => [
    histogram("Reads", file.read_sizes, file.sequential_reads, file.read_calls),
    histogram("Writes", file.write_sizes, file.sequential_writes, file.write_calls),
    paragraph(
        `Reads took ${time(file.read_ns)}, writes ${time(file.write_ns)}, ` +
            `syncs ${time(file.sync_ns)} and other calls ${time(file.meta_ns)}`,
    ),
    file.slowest_operation &&
        paragraph(
            `Slowest: ${file.slowest_operation}, ${time(file.slowest_ns)}, ` +
                `at ${siteOf(file.slowest_site)}`,
        ),
    file.first_at !== null &&
        paragraph(`Used from ${time(file.first_at)} to ${time(file.last_at)}`),
    firstOf(
        file.openings,
        ({ site, opened, left_open }) =>
            `Opened at ${siteOf(site)}: ${count(opened)}, of which ${count(left_open)} left open`,
    ),
    spread("Time", file.ns_per_recording),
];

const fileTable = files =>
    table(
        files,
        [
            nameColumn("Path", file => (file.peer ? `${file.path} (${file.peer})` : file.path)),
            figure("Time", file => file.ns, time, true),
            figure("Read", file => file.read_bytes, bytes),
            figure("Reads", file => file.read_calls, count),
            figure("Written", file => file.write_bytes, bytes),
            figure("Writes", file => file.write_calls, count),
            figure(
                "Sizes",
                file =>
                    (file.read_bytes + file.write_bytes) / (file.read_calls + file.write_calls) ||
                    0,
                (_, file) => smallHistogram(file),
            ),
            figure("Syncs", file => file.sync_calls, count),
            figure("Opens", file => file.opens, count),
            figure("Left open", file => file.left_open, count),
        ],
        fileDetails,
    );

const lockDetails = lock => [
    paragraph(`First used at ${siteOf(lock.site)}`),
    firstOf(
        lock.waits,
        ({ wait_ns, site, holder }) =>
            `${time(wait_ns)} at ${siteOf(site)}` + (holder ? `, held from ${holder.label}` : ""),
    ),
    firstOf(lock.waiters, ({ wait_ns, thread }) => `${time(wait_ns)} by ${thread}`),
    spread("Wait", lock.wait_ns_per_recording),
];

const lockTable = locks =>
    table(
        locks,
        [
            nameColumn("Name", lock => lock.name),
            figure("Kind", lock => lock.kind, String),
            figure("Wait", lock => lock.wait_ns, time, true),
            figure("Longest", lock => lock.longest_ns, time),
            figure("Contended", lock => lock.contended, count),
            figure("Acquisitions", lock => lock.acquisitions, count),
        ],
        lockDetails,
    );

const estimate = write => (value, line) => (line.estimated ? "~" : "") + write(value);
const lineTable = lines =>
    table(
        lines,
        [
            nameColumn("Line", line => line.site?.label ?? "(unknown or other call paths)"),
            nameColumn("File", line => line.file),
            figure("Call", line => line.operation, String),
            figure("Time", line => line.ns, estimate(time), true),
            figure("Calls", line => line.calls, estimate(count)),
            figure("Bytes", line => line.bytes, estimate(bytes)),
        ],
        ({ site }) =>
            paragraph(
                site?.source ? `${site.source}:${site.line}` : "No source line is known",
                site?.module && faint(` in ${site.module}`),
            ),
    );

const totalColumns = [
    figure("In I/O", row => row.totals.IO_NS, time, true),
    figure("Waiting", row => row.totals.SYNC_WAIT_NS, time),
    figure("Read", row => row.totals.READ_BYTES, bytes),
    figure("Written", row => row.totals.WRITE_BYTES, bytes),
];
const partTable = parts => table(parts, [nameColumn("Name", part => part.label), ...totalColumns]);

const recordingTable = recordings =>
    table(recordings, [
        nameColumn("Recording", run => run.path),
        nameColumn("Host", run => run.host),
        figure(
            "Rank",
            run => (run.rank === null ? 0 : run.rank + 1),
            (_, run) => String(run.rank),
        ),
        figure("Wall time", run => run.wall_ns, time),
        ...totalColumns,
    ]);

const pointTable = points =>
    table(points, [
        nameColumn("Name", point => point.name),
        figure("Visits", point => point.visits, count),
        figure("Mean latency", point => point.mean_latency_ns, time),
    ]);

function eventTable(totals, spreads) {
    const rows = totals.map(([name, value]) => ({ name, value, ...spreads?.[name] }));
    const write = (value, row) => unitOf(row.name)(value);
    return table(rows, [
        nameColumn("Event", row => row.name),
        figure(
            "Total",
            row => row.value ?? -1,
            (value, row) => (row.value === null ? "not supported" : write(value, row)),
        ),
        figure("Least", row => row.least, write),
        figure("Mean", row => row.mean, write),
        figure("Most", row => row.most, write),
        figure("Most in", row => row.most_in, String),
    ]);
}
