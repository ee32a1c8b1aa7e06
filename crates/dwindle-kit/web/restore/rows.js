// What the rows of positions and values hold in a scene: the numbers of the steps, shown or hidden.

/** @import { Scene, Slot, Step, Story, Value } from "./story.d.ts" */

/**
 * @typedef {object} Rows
 * @property {Slot[]} slots Each shows its `after`.
 * @property {Value[]} values
 * @property {number} [position] The position in question, once it is known.
 * @property {number} [value] Likewise, the value.
 * @property {(number | null)[]} [terms] The values that are added up.
 */

/**
 * @param {Story} story
 * @param {Scene} scene
 * @returns {Rows}
 */
export function rowsOf(story, { stage, index = 0 }) {
  if (stage === "answer") return solvedRows(story);
  if (stage === "check") {
    const { position, terms } = story.checks[index];
    return { ...solvedRows(story), position, terms };
  }
  const step = story.steps[index];
  const { position, values } = step;
  const slots = step.slots.map((slot) => ({ ...slot, after: slot.before }));
  const open = slots.map((slot) => (slot.position === position ? { ...slot, value: null } : slot));
  const { value, terms } = choiceOf(step);
  switch (stage) {
    case "start":
      return { slots: open, values };
    case "search":
      return { slots: open, values, ...(story.method === "fast" ? { position } : { value }) };
    case "update":
      return { slots: step.slots, values: valuesAfter(story, index), position, value };
    default:
      return { slots, values, position, value, terms };
  }
}

/**
 * @param {Step} step
 * @returns {Pick<Rows, "value" | "terms">}
 */
function choiceOf(step) {
  if (step.kind === "fit") return step.fit;
  return step.kind === "noFit" ? { terms: step.under.terms } : { value: step.value };
}

/**
 * @param {Story} story
 * @param {number} index
 */
function valuesAfter(story, index) {
  if (story.method === "range-min") return story.steps[index].values;
  return story.steps.at(index + 1)?.values ?? solvedRows(story).values;
}

/**
 * @param {Story} story
 * @returns {Rows}
 */
function solvedRows({ checks }) {
  return {
    slots: checks.map(({ position, total, value }) => {
      return { position, sum: total, before: null, after: null, value };
    }),
    values: checks.map((_, index) => ({ value: index + 1, smaller: null })),
  };
}
