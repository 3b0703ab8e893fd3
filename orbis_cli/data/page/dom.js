// Making elements. Text only ever enters as text.

/** The few words that the script needs for itself. @type {Words} */
export const words = {};

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @param {string} tag with its classes, as in "button.main"
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const isDrawn = ["svg", "use", "polyline", "line", "text"].includes(name);
  const made = isDrawn
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  made.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined) made.setAttribute(key, String(value));
  }
  fill(made, ...children);
  return /** @type {HTMLElement} */ (made);
}

/** @param {Element} parent @param {...Child} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string | undefined} key */
export function byKey(key) {
  return /** @type {HTMLElement | null} */ (document.querySelector(`[data-key="${CSS.escape(key ?? "")}"]`));
}

/** @param {string} name of a symbol in art.svg @param {string} classes */
export function icon(name, classes = "icon") {
  return el(`svg.${classes}`, { "aria-hidden": true }, el("use", { href: `#${name}` }));
}

/**
 * One that has nothing to do stays where it is, and keeps the focus.
 * @param {string} classes
 * @param {{key?: string, label?: string, on?: boolean | null}} about
 * @param {(() => void) | null | undefined} tapped
 * @param {...Child} children
 */
export function tappable(classes, { key, label, on }, tapped, ...children) {
  const attributes = {
    type: "button",
    "data-key": key,
    "aria-label": label && spoken(label),
    "aria-pressed": on,
    "aria-disabled": tapped ? null : true,
  };
  const made = el(`button.${classes}`, attributes, ...children);
  made.onclick = tapped ?? null;
  return made;
}

/** Cubes' letters stand between these two in a sentence. */
export const AROUND_CUBES = new RegExp(`[${String.fromCharCode(2, 3)}]`);

/** @param {string} letters */
export function named(letters) {
  return [...letters].map((letter) => words[letter]).join(", ");
}

/** @param {string} sentence */
function spoken(sentence) {
  return sentence
    .split(AROUND_CUBES)
    .map((part, at) => (at % 2 ? named(part) : part))
    .join("");
}

/** What Python has put into the page. */
export function given() {
  return JSON.parse(byId("data").textContent ?? "");
}
