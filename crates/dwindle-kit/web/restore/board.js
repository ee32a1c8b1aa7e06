// Draws a scene: the positions, the values and the working.

import { byId, html, keepInView } from "../frame/dom.js";
import { symbol } from "./scenes.js";

/** @import { Scene } from "./scenes.js" */
/** @import { Slot, Story, Value } from "./story.d.ts" */

/** Up to here, all positions fit side by side at a generous size. */
const ROOMY = { positions: 8, digits: 4 };

/**
 * Fixes the size of the cells, so that they keep still from scene to scene.
 * @param {Story} story
 */
export function layOut({ method, length, steps, checks }) {
  const numbers = [
    [`${length}`, ...checks.map(({ total }) => total)],
    ...steps.map(({ slots }) => slots.flatMap(({ sum, after }) => [sum, after ?? ""])),
  ];
  const totals = steps.flatMap(({ values }) => values.map(({ smaller }) => smaller ?? ""));
  const digits = longest(numbers.flat());
  const valueDigits = longest(method === "fast" ? [`${length}`, ...totals] : [`${length}`]);
  const isRoomy = length <= ROOMY.positions && digits <= ROOMY.digits;
  document.body.classList.add(method, isRoomy ? "roomy" : "crowded");
  document.body.style.setProperty("--cells", `${steps.at(0)?.slots.length ?? 0}`);
  byId("slots").style.setProperty("--digits", `${digits}`);
  byId("values").style.setProperty("--digits", `${valueDigits}`);

  const remainder = method === "fast" ? [] : [", remainder ", symbol("r", "i")];
  byId("slots-hint").append(
    "Position, sum ",
    symbol("s", "i"),
    ...remainder,
    ", element ",
    symbol("p", "i"),
  );
  if (method === "fast") byId("values-hint").append("Under each, the sum of the smaller ones");
}

/** @param {string[]} texts */
function longest(texts) {
  return texts.reduce((most, text) => Math.max(most, text.length), 0);
}

/**
 * @param {Story} story
 * @param {Scene} scene
 */
export function drawBoard(story, scene) {
  const [slots, values, working] = [byId("slots"), byId("values"), byId("working")];
  slots.replaceChildren(
    labelCell(),
    ...scene.slots.map((slot) => slotCell(slot, scene, story.length)),
  );
  values.replaceChildren(...scene.values.map((value) => valueCell(value, scene)));
  working.replaceChildren(...scene.working.map((line) => html("li", {}, ...line)));
  keepInView(slots, slots.querySelector(".active"));
  keepInView(values, values.querySelector(".active"));
  working.scrollTop = working.scrollHeight;
}

function labelCell() {
  return html(
    "li",
    { class: "labels", "aria-hidden": "true" },
    html("span", { class: "position" }, html("var", {}, "i")),
    html("span", { class: "sum" }, symbol("s", "i")),
    html("span", { class: "remainder" }, symbol("r", "i")),
    html("span", { class: "change" }),
    html("span", { class: "column" }),
    html("span", { class: "element" }, symbol("p", "i")),
  );
}

/**
 * @param {Slot} slot
 * @param {Scene} scene
 * @param {number} length
 */
function slotCell({ position, sum, before, after, value }, scene, length) {
  const isActive = position === scene.position;
  const isReduced = after !== null && before !== after;
  const cell = html(
    "li",
    { style: `--height: ${(value ?? 0) / length}` },
    html("span", { class: "position" }, `${position}`),
    html("span", { class: "sum" }, sum),
    html("span", { class: "remainder" }, after ?? ""),
    html("span", { class: "change" }, isReduced ? `(−${scene.value})` : ""),
    html("span", { class: "column" }),
    html("span", { class: "element" }, `${value ?? ""}`),
  );
  cell.classList.toggle("active", isActive);
  cell.classList.toggle("stuck", isActive && scene.isAlarming === true);
  cell.classList.toggle("term", value !== null && scene.terms?.includes(value) === true);
  cell.classList.toggle("zero", after === "0");
  return cell;
}

/**
 * @param {Value} value
 * @param {Scene} scene
 */
function valueCell({ value, smaller }, scene) {
  const cell = html(
    "li",
    {},
    html(smaller === null ? "s" : "span", { class: "element" }, `${value}`),
    html("span", { class: "smaller" }, smaller ?? ""),
  );
  cell.classList.toggle("active", value === scene.value);
  cell.classList.toggle("term", smaller !== null && isTerm(value, scene));
  return cell;
}

/**
 * Whether an unused value is added up, perhaps in the run of terms that the limit left out.
 * @param {number} value
 * @param {Scene} scene
 */
function isTerm(value, { terms = [] }) {
  return terms.includes(null) ? value <= (terms.at(-1) ?? 0) : terms.includes(value);
}
