// Building and finding elements. Strings only ever become text nodes, never markup.

/** @typedef {Node | string} Content */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Content[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {Content[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Record<string, string | number>} attributes
 * @param {Content[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * The data in a `script` element.
 * @param {string} id
 */
export function readJson(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

/**
 * Leaves an element alone if it has the text already, which avoids a layout.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Wraps `draw` so that it is skipped when its argument, which is plain data, has not changed.
 * @template State
 * @param {(state: State) => void} draw
 * @returns {(state: State) => void}
 */
export function whenChanged(draw) {
  let drawn = "";
  return (state) => {
    const wanted = JSON.stringify(state);
    if (wanted !== drawn) draw(state);
    drawn = wanted;
  };
}

/**
 * `part` as a fraction of `whole`. It is rounded, so it is for drawing and never for showing.
 * @param {bigint} part
 * @param {bigint} whole
 */
export function fraction(part, whole) {
  return whole === 0n ? 0 : Number(part) / Number(whole);
}

/** Switches to the theme that the system does not use, or back. */
export function toggleTheme() {
  const { style } = document.documentElement;
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  style.colorScheme = style.colorScheme ? "" : other;
}
