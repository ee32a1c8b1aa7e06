// The line, as people with patience bars. Those who have left keep their place, as outlines.

import { byId, fraction, html, keepInView, svg } from "../frame/dom.js";

/** @import { Person } from "./story.d.ts" */
/** @import { Standing } from "./standings.js" */

/** Up to here, everyone fits side by side with an upright bar. */
const ROOMY = { people: 8, digits: 4 };

export class Line {
  #list = byId("line");
  #cards;
  #mostPatience;

  /**
   * @param {Person[]} people
   * @param {(index: number) => void} select
   */
  constructor(people, select) {
    const patience = people.map((person) => BigInt(person.patience));
    // biome-ignore lint/complexity/useMathMinMax: Math.max refuses a BigInt.
    this.#mostPatience = patience.reduce((most, each) => (each > most ? each : most), 0n);
    this.#cards = people.map((_, index) => personCard(index + 1, () => select(index)));
    const digits = `${this.#mostPatience}`.length;
    const isRoomy = people.length <= ROOMY.people && digits <= ROOMY.digits;
    document.body.classList.add(isRoomy ? "roomy" : "crowded");
    this.#list.style.setProperty("--digits", `${digits}`);
    this.#list.style.setProperty("--people", `${people.length}`);
    this.#list.append(...this.#cards.map(({ button }) => html("li", {}, button)));
  }

  /**
   * @param {Standing[]} standings
   * @param {number | undefined} active The index of the person whose turn it is.
   * @param {number} selected
   */
  draw(standings, active, selected) {
    let rank = 0;
    standings.forEach(({ left, lost, isGone }, index) => {
      const { button, patience, status } = this.#cards[index];
      if (!isGone) rank += 1;
      patience.textContent = `${left}`;
      status.textContent = !isGone ? `rank ${rank}` : index === active ? "leaves" : "gone";
      button.ariaLabel = `Person ${index + 1}, patience ${left}, ${status.textContent}`;
      button.ariaPressed = `${index === selected}`;
      button.tabIndex = index === selected ? 0 : -1;
      button.classList.toggle("active", index === active);
      button.classList.toggle("gone", isGone);
      button.style.setProperty("--left", `${fraction(left, this.#mostPatience)}`);
      button.style.setProperty("--lost", `${fraction(lost, this.#mostPatience)}`);
    });
  }

  /** @param {number} index */
  reveal(index) {
    keepInView(this.#list, this.#cards[index]?.button);
  }
}

/**
 * @param {number} number
 * @param {() => void} select
 */
function personCard(number, select) {
  const figure = svg(
    "svg",
    { class: "figure", viewBox: "0 0 32 40" },
    svg("circle", { cx: 16, cy: 8, r: 6.5 }),
    svg("path", { d: "M1.5 38.5V27a10 10 0 0 1 10-10h9a10 10 0 0 1 10 10v11.5z" }),
    svg("text", { x: 16, y: 33.5 }, `${number}`),
  );
  const bar = html("span", { class: "bar" });
  const patience = html("span", { class: "patience" });
  const status = html("span", { class: "status" });
  const button = html("button", { type: "button", class: "person" }, figure, patience, bar, status);
  button.addEventListener("click", select);
  return { button, patience, status };
}
