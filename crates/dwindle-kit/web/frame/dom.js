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
 * A tag for template strings that sets every inserted string or number in bold.
 * @param {TemplateStringsArray} words
 * @param {(Content | number | bigint)[]} inserts
 * @returns {Content[]}
 */
export function sentence(words, ...inserts) {
  const nodes = inserts.map((each) => (each instanceof Node ? each : html("b", {}, `${each}`)));
  return words.flatMap((text, index) => [text, nodes[index] ?? ""]);
}

/**
 * Scrolls `box`, and never the page, if that is needed to show `element`.
 * @param {Element} box
 * @param {Element | null | undefined} element
 */
export function keepInView(box, element) {
  if (!element) return;
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
}

/**
 * `part` as a fraction of `whole`. It is rounded, so it is for drawing and never for showing.
 * @param {bigint} part
 * @param {bigint} whole
 */
export function fraction(part, whole) {
  return whole === 0n ? 0 : Number(part) / Number(whole);
}
