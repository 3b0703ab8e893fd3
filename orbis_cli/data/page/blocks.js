// Texts, buttons, fields, tables and charts, as Python lists them.

import { el, tappable } from "./dom.js";
import { downloading, sharing, uploading } from "./passing.js";
import { sentence } from "./pieces.js";

/** @param {Block[]} all @param {Taps} taps @returns {HTMLElement[]} */
export function blocks(all, taps) {
  return all.map((block) => {
    switch (block.kind) {
      case "text":
        return el(`p.${block.look}.${block.mark ?? ""}`, {}, ...sentence(block.text));
      case "button":
        return blockButton(block, taps);
      case "field":
        return textField(block);
      case "share":
        return sharing(block);
      case "download":
        return downloading(block);
      case "upload":
        return uploading(block, taps);
      case "table": {
        const rows = block.rows.map((row) =>
          el("tr", {}, ...row.map((cell) => el("td", {}, ...sentence(cell)))),
        );
        return el(`table.${block.look}`, {}, ...rows);
      }
      case "fold": {
        const inside = el("div.blocks", {}, ...blocks(block.blocks, taps));
        return el(
          "details",
          { open: block.open ? "" : null, name: block.group },
          el("summary", {}, block.label),
          inside,
        );
      }
      default:
        return lineChart(block);
    }
  });
}

/** @param {ButtonBlock} block @param {Taps} taps */
function blockButton({ label, request, look, detail, mark }, taps) {
  const tapped = () => {
    const fields = [...(made.parentElement?.querySelectorAll("input") ?? [])];
    const values = Object.fromEntries(fields.map((field) => [field.name, field.value]));
    taps.send({ values, ...request });
  };
  const below = detail && el("small", {}, ...sentence(detail));
  /** @type {HTMLElement} */
  const made = tappable(`${look}.${mark ?? ""}`, {}, tapped, el("span", {}, ...sentence(label)), below);
  return made;
}

/** Enter presses the first button beside it. @param {Block & {kind: "field"}} block */
function textField({ name, label, longest, value }) {
  const input = el("input", { name, value, maxlength: longest, autocomplete: "off" });
  const made = el("label", {}, label, input);
  input.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) made.parentElement?.querySelector("button")?.click();
  };
  return made;
}

/** @param {Block & {kind: "chart"}} block */
function lineChart({ label, names, rows, first, unit }) {
  const low = Math.floor(Math.min(0, ...rows.flat()));
  const high = unit === "%" ? 100 : Math.ceil(Math.max(1, ...rows.flat()));
  /** @param {number} figure */
  const y = (figure) => 130 - (120 * (figure - low)) / (high - low);
  /** @param {number} at */
  const x = (at) => 38 + (290 * at) / Math.max(1, rows.length - 1);
  const ticks = rows.flatMap((_, at) =>
    (first + at) % (rows.length > 35 ? 10 : 5) ? [] : [el("text", { x: x(at) + 5, y: 146 }, `${first + at}`)],
  );
  const levels = new Set([low, low < 0 ? 0 : Math.round(high / 2), high]);
  const grid = [...levels].flatMap((level) => [
    el("line", { x1: 38, x2: 328, y1: y(level), y2: y(level) }),
    el("text", { x: 33, y: y(level) + 4 }, `${level}${unit}`),
  ]);
  const lines = names.map((_, seat) => {
    const points = rows.map((row, at) => `${x(at)},${y(row[seat])}`);
    return el(`polyline.series${seat}`, { points: points.join(" ") });
  });
  const legend = names.map((name, seat) => {
    const sample = el("svg", { viewBox: "0 0 28 8" }, el(`polyline.series${seat}`, { points: "0,4 28,4" }));
    return el("span", {}, sample, el("bdi", {}, name));
  });
  const drawn = el(
    "svg",
    { viewBox: "0 0 340 150", role: "img", "aria-label": label },
    ...grid,
    ...ticks,
    ...lines,
  );
  return el("figure", {}, el("figcaption", {}, label), drawn, el("p.legend", {}, ...legend));
}
