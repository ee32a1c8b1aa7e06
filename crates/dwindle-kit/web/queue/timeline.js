// The departures, in order. Rounds are evenly spaced, since their gaps can differ by 10^18.

import { byId, html } from "../frame/dom.js";
import { keepInView } from "../frame/scroll.js";
import { say } from "../frame/words.js";

/** @import { Departure } from "./story.d.ts" */

export class Timeline {
  #list = byId("timeline");
  /** @type {{ scene: number, stop: HTMLElement, chip: HTMLElement }[]} */
  #marks = [];

  /**
   * @param {Departure[]} departures
   * @param {(departure: Departure) => void} visit
   */
  constructor(departures, visit) {
    departures.forEach((departure, index) => {
      const { scene, round, person } = departure;
      const previous = departures[index - 1]?.round;
      const stop =
        round === previous ? this.#marks[index - 1].stop : this.#addStop(round, previous);
      const label = say("departure", { person, round });
      const chip = html(
        "button",
        { type: "button", title: label, "aria-label": label },
        `${person}`,
      );
      chip.addEventListener("click", () => visit(departure));
      stop.lastElementChild?.append(chip);
      this.#marks.push({ scene, stop, chip });
    });
  }

  /** @param {number} now The scene. */
  draw(now) {
    for (const { scene, stop, chip } of this.#marks) {
      if (!chip.previousSibling) stop.classList.toggle("past", scene <= now);
      chip.classList.toggle("past", scene <= now);
      chip.classList.toggle("active", scene === now);
    }
  }

  /** @param {number} now The scene. */
  follow(now) {
    const upcoming = this.#marks.find(({ scene }) => scene >= now) ?? this.#marks.at(-1);
    // The round's label too, unless its stop is too wide to show whole.
    keepInView(this.#list, upcoming?.chip, upcoming?.stop);
  }

  /**
   * @param {string} round
   * @param {string} previous The round of the stop before.
   */
  #addStop(round, previous = "0") {
    const label = html("span", { class: "round" }, say("round", { round }));
    const stop = html("li", {}, label, html("span", { class: "chips" }));
    stop.classList.toggle("after-quiet", BigInt(round) - BigInt(previous) > 1n);
    this.#list.append(stop);
    return stop;
  }
}
