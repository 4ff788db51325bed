// Uses the HTML report as a reader would, from inside it, and writes the outcome to the page.
"use strict";

const problems = [];
addEventListener("error", event => problems.push(event.message));
addEventListener("securitypolicyviolation", event => problems.push(`loads ${event.blockedURI}`));

const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(node => node.textContent);
const find = (selector, text) => all(selector).find(node => node.textContent.startsWith(text));
const names = section => texts(`#${section} tbody td:first-child`);

function expect(what, got, wanted) {
    if (
        wanted instanceof RegExp
            ? !wanted.test(got)
            : JSON.stringify(got) !== JSON.stringify(wanted)
    )
        problems.push(`${what}: got ${JSON.stringify(got)}, want ${wanted}`);
}

function enter(selector, value, type) {
    const [field] = all(selector);
    field.value = value;
    field.dispatchEvent(new Event(type));
}

// Points at a fraction of the time that the timeline shows, in one of its lanes.
function point(type, fraction, lane) {
    const [canvas] = all("canvas"),
        { left, top, width } = canvas.getBoundingClientRect();
    const x = 190 + fraction * (width - 190),
        y = AXIS_HEIGHT + (lane + 0.4) * LANE_HEIGHT;
    canvas.dispatchEvent(new PointerEvent(type, { clientX: left + x, clientY: top + y }));
    return [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];
}

function checkTables() {
    expect("ranked", names("files"), ["/data/log", "/data/input"]);
    find("#files th", "Read").firstChild.click();
    expect("sorted", names("files"), ["/data/input", "/data/log"]);
    find("#files th", "Read").firstChild.click();
    expect("sorted back", names("files"), ["/data/log", "/data/input"]);
    find("#files td", "/data/log").click();
    expect("sizes", texts("#files .sizes span"), [
        "4 B to under 16 B",
        "1,000",
        "16 B to under 64 B",
        "19,000",
    ]);
    find("#locks td", "queue_lock").click();
    expect(
        "holder",
        texts("#locks .details")[0],
        /400 ms at work \(store.c:58\), held from compact/,
    );
}

function checkFlameGraph() {
    const share = name =>
        Math.round((100 * find(".flame button", name).offsetWidth) / all(".flame")[0].offsetWidth);
    expect("a box's share", share("append"), Math.round((100 * 200) / 1515));
    find(".flame button", "append").click();
    expect("zoomed", [share("append"), find(".flame button", "main")], [100, undefined]);
    find("#flame-graph button", "Reset zoom").click();
    expect("zoomed out", share("main"), Math.round((100 * 905) / 1515));
    enter("#flame-graph select", "READ_BYTES", "change");
    expect("another metric", texts(".flame button").at(-1), "read at load (store.c:12) · 1.00 MiB");
}

function checkTimeline() {
    expect("a wait for a lock is drawn", point("pointermove", 0.52, 2), [0xf0, 0x8a, 0x6c, 255]);
    expect(
        "and described",
        texts("#tooltip")[0],
        "mutex queue_lock\n50.0 ms, at 500 ms\nwork (store.c:58)",
    );
    expect("nothing beside it", point("pointermove", 0.73, 2)[3], 0);
    point("pointerdown", 0.19, 1);
    point("pointerup", 0.24, 1);
    point("pointermove", 0.5, 1);
    expect("zoomed", texts("#tooltip")[0], /^write \/data\/log\n30.0 ms, 16 B/);
}

function checkExample() {
    expect("findings", texts("#findings li")[1], /^20,000 tiny writes to \/data\/log/);
    expect("ranking", texts("#what-if figcaption")[0], /^1\. halving the time under queue_lock/);
    expect(
        "points and bands",
        [all("#what-if circle").length, all("#what-if polygon").length],
        [15, 3],
    );
    const heights = all("#what-if figure:first-child circle").map(
        circle => circle.cy.baseVal.value,
    );
    expect(
        "the curve is straight",
        Math.round((heights[0] - heights[4]) / (heights[0] - heights[1])),
        4,
    );
    enter("#totals input", "WRITE_NS:file", "input");
    expect("a qualified event's unit", texts("#totals td"), ["WRITE_NS:file", "2.50 ms"]);
    checkTables();
    checkFlameGraph();
    checkTimeline();
}

function checkNames() {
    all("tr.expands").forEach(row => row.click());
    const shown = '=1+2,"q";</script'.concat(
        "><img src=x onerror=document.title=1>",
        "\\x0a\\x09\\x1b[31m%s\\xff\\xe2\\x80\\xaeé",
    );
    expect("the command", texts("h1"), [shown]);
    expect("a lock", names("locks")[0], shown);
    expect("images", all("img").length, 0);
    expect("recordings", names("recordings").length, 2);
    expect("fits the window", document.documentElement.scrollWidth <= innerWidth, true);
}

function checkLarge() {
    expect("few elements", all("main *").length < 10000, true);
    expect("locks left out", texts("#locks")[0], /5,001 that rank highest, of 1,000,003/);
    enter("#locks input", "finished", "input");
    expect("a long idle wait is kept", names("locks"), ["finished"]);
    expect("calls left out", texts("#timeline")[0], /100,000 longest calls, of 200,004/);
    expect("the chosen metric", all("#flame-graph select")[0].value, "WRITE_BYTES");
    find("#files button", "Show more").click();
    expect("more rows", names("files").length, 110);
    enter("#files input", "PART100042", "input");
    expect("filtered", names("files"), ["/data/part100042"]);
}

function checkQuiet() {
    expect("sections", texts("section"), ["FindingsNothing stands out."]);
}

function run(checks) {
    addEventListener("load", () => {
        try {
            checks();
        } catch (error) {
            problems.push(error.stack);
        }
        const outcome = problems.join("; ").replaceAll("\n", " ") || "passed";
        document.body.appendChild(document.createElement("output")).textContent = outcome;
    });
}
