// The line, as people with patience bars. Those who have left keep their place, as outlines.

import { byId, fraction, html, setText, svg, whenChanged } from "../frame/dom.js";
import { keepInView } from "../frame/scroll.js";
import { say } from "../frame/words.js";

/** @import { Person } from "./story.d.ts" */
/** @import { Standing } from "./standings.js" */

/** @typedef {Standing & { isActive: boolean, isSelected: boolean }} CardState */

/** Up to here, everyone fits side by side with an upright bar. */
const ROOMY = { people: 8, digits: 4 };

export class Line {
  #list = byId("line");
  #cards;

  /**
   * @param {Person[]} people
   * @param {(index: number) => void} select
   */
  constructor(people, select) {
    const patience = people.map((person) => BigInt(person.patience));
    // biome-ignore lint/complexity/useMathMinMax: Math.max refuses a BigInt.
    const mostPatience = patience.reduce((most, each) => (each > most ? each : most), 0n);
    this.#cards = people.map((_, index) =>
      personCard(index + 1, mostPatience, () => select(index)),
    );
    const digits = `${mostPatience}`.length;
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
    standings.forEach((standing, index) => {
      const marks = { isActive: index === active, isSelected: index === selected };
      this.#cards[index].draw({ ...standing, ...marks });
    });
  }

  /**
   * Scrolls the line to a person's card, and gives the card.
   * @param {number} index
   */
  reveal(index) {
    const { button } = this.#cards[index];
    keepInView(this.#list, button);
    return button;
  }

  /** @param {number} index */
  focus(index) {
    this.#cards[index].button.focus({ preventScroll: true });
    this.reveal(index);
  }
}

/**
 * @param {number} number
 * @param {bigint} mostPatience What a full bar stands for.
 * @param {() => void} select
 */
function personCard(number, mostPatience, select) {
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
  const draw = whenChanged((/** @type {CardState} */ state) => {
    const { left, lost, rank, isActive, isSelected } = state;
    const away = isActive ? say("leaves") : say("gone");
    const place = rank === null ? away : say("at_rank", { rank });
    setText(patience, left);
    setText(status, place);
    button.ariaLabel = say("standing", { person: number, patience: left, status: place });
    button.ariaPressed = `${isSelected}`;
    button.tabIndex = isSelected ? 0 : -1;
    button.classList.toggle("active", isActive);
    button.classList.toggle("gone", rank === null);
    bar.style.setProperty("--left", `${fraction(BigInt(left), mostPatience)}`);
    bar.style.setProperty("--lost", `${fraction(BigInt(lost), mostPatience)}`);
  });
  return { button, draw };
}
