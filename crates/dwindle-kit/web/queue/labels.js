// Labels on a plot, kept clear of each other.

import { svg } from "../frame/dom.js";

/** Generous widths in em, since measuring each label would cost a layout. */
const WIDTHS = { latin: 0.65, chinese: 1 };

export class Labels {
  #plot;
  #em;
  #right;
  /** @type {{ from: number, to: number, y: number }[]} */
  #taken = [];

  /**
   * @param {Element} plot
   * @param {number} em
   * @param {number} right The edge that no label may pass.
   */
  constructor(plot, em, right) {
    this.#plot = plot;
    this.#em = em;
    this.#right = right;
  }

  /**
   * Adds a label, whatever is in its way.
   * @param {string} classes With `middle` or `end`, that part of the text stands at `x`.
   * @param {number} x
   * @param {number} y
   * @param {string} text
   */
  insist(classes, x, y, text) {
    this.#taken.push({ ...this.#extent(classes, x, text), y });
    this.#plot.append(svg("text", { class: classes, x, y }, text));
  }

  /**
   * Adds a label if there is room.
   * @type {Labels["insist"]}
   */
  offer(classes, x, y, text) {
    const [{ from, to }, em] = [this.#extent(classes, x, text), this.#em];
    const isCrowded = this.#taken.some(
      (other) => from < other.to + em / 2 && other.from < to + em / 2 && Math.abs(other.y - y) < em,
    );
    if (!isCrowded && from > em && to < this.#right) this.insist(classes, x, y, text);
  }

  /**
   * @param {string} classes
   * @param {number} x
   * @param {string} text
   */
  #extent(classes, x, text) {
    const ems = [...text].reduce(
      (sum, each) => sum + (each > "~" ? WIDTHS.chinese : WIDTHS.latin),
      0,
    );
    const share = classes.includes("end") ? 1 : classes.includes("middle") ? 0.5 : 0;
    const from = x - share * ems * this.#em;
    return { from, to: from + ems * this.#em };
  }
}
