// Where everyone stands in a scene: the numbers of the steps, indexed by person.

/** @import { Departure, Story } from "./story.d.ts" */

/**
 * @typedef {object} Standing
 * @property {string} left Patience left.
 * @property {string} lost Patience lost in the latest step.
 * @property {string} round The round of their latest turn.
 * @property {number | null} rank Null once they have left.
 */

export class Standings {
  #story;
  /**
   * By person.
   * @type {Departure[]}
   */
  #departures;

  /**
   * @param {Story} story
   * @param {Departure[]} departures
   */
  constructor(story, departures) {
    this.#story = story;
    this.#departures = departures.toSorted((one, other) => one.person - other.person);
  }

  /**
   * @param {number} scene
   * @returns {Standing[]}
   */
  at(scene) {
    const [earlier, latest] = [this.#latestTurns(scene - 1), this.#latestTurns(scene)];
    let rank = 0;
    return latest.map(({ left, round }, index) => {
      const before = earlier[index].left;
      const lost = before === left ? "0" : `${BigInt(before) - BigInt(left)}`;
      return { left, lost, round, rank: this.#departures[index].scene > scene ? ++rank : null };
    });
  }

  /**
   * Everyone's latest turn. It looks back one round at most, so any scene takes O(n).
   * @param {number} scene
   */
  #latestTurns(scene) {
    const { people, steps } = this.#story;
    const turns = this.#departures.map(({ scene: leaving, round }) =>
      leaving <= scene ? { left: "0", round } : undefined,
    );
    let missing = turns.filter((turn) => !turn).length;
    for (let at = scene; at > 0 && missing > 0; at--) {
      const step = steps[at - 1];
      if (step.kind === "quiet") {
        const line = this.#departures.filter((departure) => departure.scene > at);
        line.forEach(({ person }, place) => {
          turns[person - 1] ??= { left: step.line[place], round: step.round };
        });
        break;
      }
      if (turns[step.person - 1]) continue;
      turns[step.person - 1] = { left: step.after, round: step.round };
      missing -= 1;
    }
    return turns.map((turn, index) => turn ?? { left: people[index].patience, round: "0" });
  }
}
