// Moving through a story's scenes, by keyboard, buttons, slider or clock.

import { byId, html } from "./dom.js";

/**
 * @typedef {object} Narration
 * @property {string} heading
 * @property {import("./dom.js").Content[]} caption
 * @property {boolean} [isAlarming]
 */

/**
 * @typedef {object} Show
 * @property {number} last The index of the last scene.
 * @property {(scene: number) => Narration} draw Draws a scene, whichever came before it.
 * @property {number[]} landmarks The scenes that a leap stops at, in order.
 * @property {Record<string, () => void>} [keys] Actions for more keys.
 */

const SCENE_MILLISECONDS = 1400;
const SPEEDS = [1, 2, 4, 16];

/** The data that the command put in the page. Also shows what it had to leave out. */
export function readStory() {
  const story = JSON.parse(byId("story").textContent ?? "");
  if (story.omission) {
    /** @type {string[]} */
    const parts = `Note: ${story.omission}.`.split("`");
    byId("omission").append(...parts.map((part, at) => (at % 2 ? html("code", {}, part) : part)));
    byId("omission").hidden = false;
  }
  return story;
}

export class Player {
  #show;
  #scene = 0;
  #speed = 1;
  /** @type {number | undefined} */
  #timer;
  #slider = /** @type {HTMLInputElement} */ (byId("slider"));

  /** @param {Show} show */
  constructor(show) {
    this.#show = show;
    this.#slider.max = `${show.last}`;
    byId("counter").style.minWidth = `${2 * `${show.last}`.length + 2}ch`;
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    byId("back").addEventListener("click", () => this.seek(this.#scene - 1));
    byId("forward").addEventListener("click", () => this.seek(this.#scene + 1));
    byId("play").addEventListener("click", () => this.#togglePlaying());
    byId("speed").addEventListener("click", () => this.#cycleSpeed());
    byId("theme").addEventListener("click", toggleTheme);
    document.addEventListener("keydown", (event) => this.#press(event));
    // A clicked button would keep the focus, and take the next Space for itself.
    document.addEventListener("mousedown", (event) => {
      if (isOn("button", event)) event.preventDefault();
    });
    this.redraw();
  }

  /**
   * Pauses at a scene.
   * @param {number} scene
   */
  seek(scene) {
    this.#setPlaying(false);
    this.#goTo(scene);
  }

  redraw() {
    const [scene, last] = [this.#scene, this.#show.last];
    const { heading, caption, isAlarming = false } = this.#show.draw(scene);
    byId("heading").textContent = heading;
    byId("caption").replaceChildren(...caption);
    byId("narration").classList.toggle("alarm", isAlarming);
    byId("counter").textContent = `${scene} / ${last}`;
    byId("back").ariaDisabled = `${scene === 0}`;
    byId("forward").ariaDisabled = `${scene === last}`;
    this.#slider.valueAsNumber = scene;
  }

  /** @param {number} scene */
  #goTo(scene) {
    this.#scene = Math.max(0, Math.min(scene, this.#show.last));
    this.redraw();
  }

  get #isPlaying() {
    return this.#timer !== undefined;
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearInterval(this.#timer);
    const interval = SCENE_MILLISECONDS / this.#speed;
    this.#timer = isPlaying ? setInterval(() => this.#tick(), interval) : undefined;
    byId("play").ariaLabel = isPlaying ? "Pause" : "Play";
  }

  #tick() {
    this.#goTo(this.#scene + 1);
    if (this.#scene === this.#show.last) this.#setPlaying(false);
  }

  #togglePlaying() {
    this.#setPlaying(!this.#isPlaying);
    if (!this.#isPlaying) return;
    if (this.#scene === this.#show.last) this.#goTo(0);
    else this.#tick();
  }

  #cycleSpeed() {
    this.#speed = SPEEDS.find((speed) => speed > this.#speed) ?? 1;
    byId("speed").textContent = `${this.#speed}×`;
    this.#setPlaying(this.#isPlaying);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isForControl = event.key === " " && isOn("button", event);
    if (isForControl || event.altKey || event.ctrlKey || event.metaKey) return;
    const [scene, { last, landmarks, keys }] = [this.#scene, this.#show];
    const previous = event.shiftKey ? (landmarks.findLast((at) => at < scene) ?? 0) : scene - 1;
    const next = event.shiftKey ? (landmarks.find((at) => at > scene) ?? last) : scene + 1;
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => event.repeat || this.#togglePlaying(),
      ArrowLeft: () => this.seek(previous),
      ArrowRight: () => this.seek(next),
      Home: () => this.seek(0),
      End: () => this.seek(last),
      ...keys,
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

/**
 * @param {string} selector
 * @param {Event} event
 */
function isOn(selector, event) {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

function toggleTheme() {
  const { style } = document.documentElement;
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  style.colorScheme = style.colorScheme ? "" : other;
}
