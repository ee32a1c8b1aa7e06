// The story as scenes: the start, each step, each check, and the answer.

import { html, sentence } from "../frame/dom.js";

/** @import { Content } from "../frame/dom.js" */
/** @import { Narration } from "../frame/player.js" */
/** @import { Addition, Candidate, Check, Slot, Step, Story, Value } from "./story.d.ts" */

/**
 * @typedef {object} Board
 * @property {Slot[]} slots
 * @property {Value[]} values
 * @property {Content[][]} working Lines of arithmetic.
 * @property {number} [position] The position in question.
 * @property {number} [value] The value that it takes.
 * @property {(number | null)[]} [terms] The values that are added up.
 */

/** @typedef {Narration & Board} Scene */

/**
 * The scenes, each as a function that makes it, since together they would be quadratic in size.
 * @param {Story} story
 * @returns {Record<"solving" | "checking", (() => Scene)[]>}
 */
export function scenesOf(story) {
  const steps = story.steps.flatMap((step) => {
    const finding = () => stepScene(story, step);
    const subtracts = step.kind === "zero" && step.position < story.length;
    return subtracts ? [finding, () => subtractionScene(finding(), step.slots)] : [finding];
  });
  const checks = story.checks.map((_, index) => () => checkScene(story, index));
  return {
    solving: [() => startScene(story), ...steps],
    checking: story.answer === null ? [] : [...checks, () => answerScene(story)],
  };
}

/**
 * @param {Story} story
 * @returns {Scene}
 */
function startScene({ method, steps }) {
  const [sum, element] = [symbol("s", "i"), symbol("p", "i")];
  const rule =
    method === "fast"
      ? "From the right, each element is the unused value whose smaller unused values make its sum."
      : "From 1 up, each value goes to the rightmost zero, and is subtracted from all to its right.";
  const { slots = [], values = [] } = steps.at(0) ?? {};
  return {
    heading: "Start",
    caption: [rule],
    working: [
      sentence`${sum} is the sum of the elements that come before ${element} and are smaller.`,
    ],
    slots: slots.map((slot) => ({ ...unsubtracted(slot), value: null })),
    values,
  };
}

/**
 * @param {Story} story
 * @param {Step} step
 * @returns {Scene}
 */
function stepScene({ length }, step) {
  const { number, position, values } = step;
  const slots = step.slots.map(unsubtracted);
  const board = { heading: `Step ${number} of ${length}`, position, slots, values };
  const stuck = { ...board, heading: `${board.heading}: nothing fits`, isAlarming: true };
  switch (step.kind) {
    case "fit": {
      const { value, terms, total } = step.fit;
      const caption = sentence`The unused values below ${value} add up to
        ${equation("s", position, total)}, so ${equation("p", position, value)}.`;
      return { ...board, value, terms, caption, working: [below(step.fit)] };
    }
    case "noFit": {
      const caption = sentence`No unused value has smaller ones that add up to
        ${equation("s", position, step.sum)}, so no permutation has these sums.`;
      const working = [
        ["Too little. ", ...below(step.under)],
        step.over ? ["Too much. ", ...below(step.over)] : ["No unused value is larger."],
      ];
      return { ...stuck, terms: step.under.terms, caption, working };
    }
    case "zero": {
      const { value } = step;
      const caption = sentence`The rightmost zero is at position ${position}, so
        ${equation("p", position, value)}.`;
      const working = sentence`Every smaller value is placed, so nothing remains of the sum at
        ${value}’s position. Each open position to its right still lacks at least ${value}.`;
      return { ...board, value, caption, working: [working] };
    }
    case "noZero": {
      const caption = sentence`No position fits ${step.value}, so no permutation has these sums.`;
      const least = sentence`The least remainder, ${step.least} at position ${position}, `;
      const reason = BigInt(step.least) < 0n ? "can never return to zero." : "is not zero.";
      return { ...stuck, caption, working: [[...least, reason]] };
    }
  }
}

/**
 * The second half of a range-min step.
 * @param {Scene} finding The first half.
 * @param {Slot[]} slots
 * @returns {Scene}
 */
function subtractionScene(finding, slots) {
  const { value = 0, position = 0 } = finding;
  const caption = sentence`Subtract ${value} from every remainder to the right of position
    ${position}.`;
  const working = sentence`The open positions will take larger values, so ${value} is part of the
    sum at each one that comes after it.`;
  return { ...finding, slots, caption, working: [working] };
}

/** @param {Slot} slot */
function unsubtracted(slot) {
  return { ...slot, after: slot.before };
}

/**
 * @param {Story} story
 * @param {number} index
 * @returns {Scene}
 */
function checkScene({ checks }, index) {
  const { position, value, terms, total } = checks[index];
  const caption = sentence`The earlier elements below ${equation("p", position, value)} add up to
    ${equation("s", position, total)}, as they should.`;
  return { ...checkedBoard(checks, index + 1), heading: "Check", caption, position, terms };
}

/**
 * @param {Story} story
 * @returns {Scene}
 */
function answerScene({ checks, answer }) {
  const caption = sentence`${answer ?? ""}`;
  return { ...checkedBoard(checks, checks.length), heading: "The permutation", caption };
}

/**
 * The full board, with the first `count` checks written out.
 * @param {Check[]} checks
 * @param {number} count
 * @returns {Board}
 */
function checkedBoard(checks, count) {
  return {
    slots: checks.map(({ position, total, value }) => {
      return { position, sum: total, before: null, after: null, value };
    }),
    values: checks.map((_, index) => ({ value: index + 1, smaller: null })),
    working: checks
      .slice(0, count)
      .map((check) => [symbol("s", check.position), " = ", ...writtenOut(check), " ✓"]),
  };
}

/** @param {Candidate} candidate */
function below(candidate) {
  if (candidate.terms.length === 0)
    return sentence`Nothing unused is below ${candidate.value}: ${0}`;
  return [...sentence`Unused below ${candidate.value}: `, ...writtenOut(candidate)];
}

/** @param {Addition} addition */
function writtenOut({ terms, total }) {
  const sum = terms.length < 2 ? "" : `${terms.map((term) => term ?? "…").join(" + ")} = `;
  return [sum, ...sentence`${total}`];
}

/**
 * @param {string} letter
 * @param {number | string} index
 */
export function symbol(letter, index) {
  return html("span", {}, html("var", {}, letter), html("sub", {}, `${index}`));
}

/**
 * @param {string} letter
 * @param {number} index
 * @param {number | string} value
 */
function equation(letter, index, value) {
  return html("b", { class: "equation" }, symbol(letter, index), ` = ${value}`);
}
