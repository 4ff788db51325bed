// Builds elements and writes quantities. Text from a recording only ever becomes text nodes.
"use strict";

const report = JSON.parse(document.getElementById("data").textContent);

// By the activity of an operation, in the order of operations.h.
const activities = [
    { name: "I/O", color: "--io" },
    { name: "Lock", color: "--lock" },
    { name: "Other wait", color: "--wait" },
    { name: "Idle", color: "--idle" },
    { name: "Mark", color: "--mark" },
];

// Shows control and direction characters as their bytes, as the text report does.
function printable(text) {
    return String(text).replace(/[\p{Cc}\p{Cf}]/gu, character =>
        Array.from(
            new TextEncoder().encode(character),
            byte => "\\x" + byte.toString(16).padStart(2, "0"),
        ).join(""),
    );
}

function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") node.addEventListener(name, value);
        else node.setAttribute(name, value);
    }
    for (const child of children.flat(Infinity))
        if (child !== null && child !== undefined && child !== false)
            node.append(child instanceof Node ? child : printable(child));
    return node;
}

const element = (tag, attributes = {}, ...children) =>
    fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const faint = (...children) => element("span", { class: "faint" }, children);
const paragraph = (...children) => element("p", {}, children);
const controls = (...children) => element("div", { class: "controls" }, children);

function scaled(value, step, units) {
    let unit = 0;
    for (; Math.abs(value) >= 999.5 && unit < units.length - 1; unit++) value /= step;
    const decimals = unit === 0 || Math.abs(value) >= 99.95 ? 0 : Math.abs(value) < 9.995 ? 2 : 1;
    return `${value.toFixed(decimals)} ${units[unit]}`;
}

const count = value => Math.round(value).toLocaleString("en-US");
const bytes = value => scaled(value, 1024, ["B", "KiB", "MiB", "GiB", "TiB", "PiB"]);
const time = value => scaled(value, 1000, ["ns", "µs", "ms", "s"]);
const percent = value => `${(100 * value).toFixed(1)}%`;
const unitOf = event =>
    /_NS(:|$)/.test(event) ? time : /_(BYTES|SIZE)(:|$)/.test(event) ? bytes : count;
const siteOf = site => site?.label ?? "(unknown)";
const largest = values => values.reduce((most, value) => Math.max(most, value), 0);

function menu(label, names, chosen, change) {
    const list = element(
        "select",
        { "aria-label": label, change: () => change(list.selectedIndex) },
        names.map(name => element("option", {}, name)),
    );
    list.selectedIndex = chosen;
    return list;
}

const legend = list =>
    list.map(({ name, color }) =>
        faint(element("i", { class: "swatch", style: `background: var(${color})` }), name),
    );

// Says so if the page holds only some of what the recordings do.
function shortfall(held, total, which, format) {
    return (
        held < total &&
        paragraph(
            faint(
                `This page holds the ${count(held)} ${which}, of ${count(total)}. ` +
                    `--format ${format} has them all.`,
            ),
        )
    );
}

// With no lines, hides the tooltip.
function showTooltip(event, lines = []) {
    const tooltip = document.getElementById("tooltip");
    tooltip.textContent = lines.filter(Boolean).map(printable).join("\n");
    tooltip.hidden = !tooltip.textContent;
    const { clientWidth, clientHeight } = document.documentElement;
    const below = event.clientY + 16;
    tooltip.style.left = "0";
    tooltip.style.left = `${Math.min(event.clientX + 12, clientWidth - tooltip.offsetWidth - 4)}px`;
    tooltip.style.top = `${below + tooltip.offsetHeight < clientHeight ? below : below - tooltip.offsetHeight - 28}px`;
}
