// Where everyone stands in a scene: the steps' own numbers, filed by person.

/** @import { Story } from "./story.d.ts" */

/**
 * @typedef {object} Standing
 * @property {bigint} left Patience left.
 * @property {bigint} lost Patience lost in the latest step.
 * @property {bigint} round The round of their latest turn.
 * @property {boolean} isGone
 */

/**
 * Everyone's standing after the first `count` steps.
 * @param {Story} story
 * @param {number} count
 * @returns {Standing[]}
 */
export function standingsAfter({ people, steps }, count) {
  const notes = people.map(({ patience }) => ({
    before: patience,
    after: patience,
    round: "0",
    step: 0,
    isGone: false,
  }));
  steps.slice(0, count).forEach((step, index) => {
    if (step.kind === "turn") {
      const { before, after, round, leaves } = step;
      notes[step.person - 1] = { before, after, round, step: index + 1, isGone: leaves };
      return;
    }
    const waiting = notes.filter(({ isGone }) => !isGone);
    waiting.forEach((note, place) => {
      const [before, after] = [note.after, step.line[place]];
      Object.assign(note, { before, after, round: step.last, step: index + 1 });
    });
  });
  return notes.map(({ before, after, round, step, isGone }) => ({
    left: BigInt(after),
    lost: step === count ? BigInt(before) - BigInt(after) : 0n,
    round: BigInt(round),
    isGone,
  }));
}
