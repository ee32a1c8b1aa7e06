// The rows of positions and values. Their cells are made once, and touched only when they change.

import { byId, html, setText, whenChanged } from "../frame/dom.js";
import { keepInView } from "../frame/scroll.js";
import { say, signed, typeset } from "../frame/words.js";

/** @import { Rows } from "./rows.js" */
/** @import { Story } from "./story.d.ts" */

/** @typedef {{ texts: string[], classes: Record<string, boolean>, share?: number }} CellState */

/** The lines of each kind of cell, from the top. */
const SLOT_LINES = ["position", "sum", "remainder", "change", "element"];
const VALUE_LINES = ["element", "smaller"];

export class Board {
  #length;
  #slots;
  #values;

  /** @param {Story} story */
  constructor(story) {
    const count = story.steps[0].slots.length;
    const isFast = story.method === "fast";
    this.#length = story.length;
    this.#slots = Array.from({ length: count }, () => addCell(byId("slots"), SLOT_LINES));
    this.#values = Array.from({ length: count }, () => addCell(byId("values"), VALUE_LINES));
    const names = [
      html("var", {}, "i"),
      ...["s_i", "r_i", "", "p_i"].map((name) => html("span", {}, ...typeset(name))),
    ];
    const labels = SLOT_LINES.map((line, index) => html("span", { class: line }, names[index]));
    byId("slots").prepend(html("li", { class: "labels", "aria-hidden": "true" }, ...labels));
    byId("slots-hint").append(
      ...typeset(isFast ? say("fast_slots_hint") : say("range_min_slots_hint")),
    );
    if (isFast) byId("values-hint").append(say("values_hint"));
    fixCellSizes(story, count);
  }

  /**
   * @param {Rows} rows
   * @param {boolean} isStuck
   */
  draw(rows, isStuck) {
    const terms = new Set(rows.terms);
    rows.slots.forEach(({ position, sum, before, after, value }, index) => {
      const change = after !== null && before !== after ? `−${rows.value}` : "";
      const active = position === rows.position;
      const term = value !== null && terms.has(value);
      this.#slots[index]({
        texts: [`${position}`, sum, signed(after ?? ""), change, `${value ?? ""}`],
        classes: { active, stuck: active && isStuck, term, zero: after === "0" },
        share: (value ?? 0) / this.#length,
      });
    });
    // The limit may have left out a run of terms, which ends before the last.
    const lastOfRun = terms.has(null) ? (rows.terms?.at(-1) ?? 0) : 0;
    rows.values.forEach(({ value, smaller }, index) => {
      const used = smaller === null;
      const term = !used && (terms.has(value) || value <= lastOfRun);
      const classes = { active: value === rows.value, used, term };
      this.#values[index]({ texts: [`${value}`, smaller ?? ""], classes });
    });
  }

  /** Scrolls each list to its active cell, and gives the position's and then the value's. */
  follow() {
    return [byId("slots"), byId("values")].map((list) => {
      // If no value fits, the last term is next to those that come nearest.
      const active = list.querySelector(".active") ?? [...list.querySelectorAll(".term")].at(-1);
      keepInView(list.closest("#tree-scroller") ?? list, active);
      return active;
    });
  }
}

/**
 * @param {HTMLElement} list
 * @param {string[]} lines
 */
function addCell(list, lines) {
  const spans = lines.map((line) => html("span", { class: line }));
  const cell = list.appendChild(html("li", {}, ...spans));
  return whenChanged((/** @type {CellState} */ { texts, classes, share = 0 }) => {
    for (const [index, span] of spans.entries()) setText(span, texts[index]);
    for (const [name, isOn] of Object.entries(classes)) cell.classList.toggle(name, isOn);
    cell.style.setProperty("--share", `${share}`);
  });
}

/**
 * Makes room for the longest number of any scene, so that the cells keep their size.
 * @param {Story} story
 * @param {number} count
 */
function fixCellSizes({ method, length, steps, checks }, count) {
  const sums = steps.flatMap(({ slots }) => slots.flatMap(({ sum, after }) => [sum, after ?? ""]));
  const totals = steps.flatMap(({ values }) => values.map(({ smaller }) => smaller ?? ""));
  const slots = [`-${length}`, ...sums, ...checks.map(({ total }) => total)];
  const values = [`+${length}`, ...(method === "fast" ? totals : [])];
  document.body.style.setProperty("--cells", `${count}`);
  for (const [id, texts] of Object.entries({ slots, values })) {
    const digits = texts.reduce((most, text) => Math.max(most, text.length), 0);
    byId(id).style.setProperty("--digits", `${digits}`);
  }
}
