// Moving through a story's scenes, by keyboard, buttons, slider or clock.

import { byId, readJson, setText, toggleTheme, whenChanged } from "./dom.js";
import { bringIntoSight } from "./scroll.js";
import { say, typeset, usePhrases } from "./words.js";

/** @import { Subject } from "./scroll.js" */

/**
 * All that a link keeps of a page.
 * @typedef {object} Place
 * @property {number} scene
 * @property {number} [person] In a queue, the one whom the user picked, from 1.
 */

/**
 * @typedef {object} Narration
 * @property {string} heading
 * @property {string} caption
 * @property {boolean} [isAlarming]
 */

/**
 * @typedef {object} Show
 * @property {number} last The index of the last scene.
 * @property {(scene: number) => Narration} draw Draws a scene, whichever came before it.
 * @property {(scene: number) => Subject[]} follow Scrolls the panels to what a scene that has just
 *   been drawn is about, and gives those things, the most important first.
 * @property {() => number | undefined} [person] For the place.
 * @property {number[]} landmarks The scenes that a leap stops at, in order.
 * @property {Record<string, () => void>} [keys] Actions for more keys.
 */

const SCENE_MILLISECONDS = 1400;
const SPEEDS = [1, 2, 4, 16];
/** In characters. */
const LONG_ANSWER = 160;

const isEmbedded = parent !== window;

/**
 * A page that embeds this one puts the place to start from in its frame's name, and is told of each move.
 * @type {Place}
 */
export const start =
  isEmbedded && window.name.startsWith('{"') ? JSON.parse(window.name) : { scene: 0 };
const report = whenChanged((/** @type {Place} */ place) => parent.postMessage(place, "*"));

/**
 * Sets up the frame, and hands the page's story to `tell` unless the input was empty.
 * @template {{ length: number }} Story
 * @param {(story: Story) => void} tell
 */
export function openStory(tell) {
  /** @type {[Story, { words: Record<string, string>, note: string | null }]} */
  const [story, { words, note }] = [readJson("story"), readJson("frame")];
  usePhrases(words);
  document.body.classList.toggle("embedded", isEmbedded);
  byId("theme").addEventListener("click", toggleTheme);
  if (isEmbedded) passDropsOn();
  byId("omission").append(...typeset(note ?? ""));
  byId("omission").hidden = note === null;
  if (story.length > 0) return tell(story);
  byId("caption").append(say("no_values"));
  for (const unused of document.querySelectorAll("main, footer")) unused.remove();
}

/** A file that is dropped here is meant for the page around this one. */
function passDropsOn() {
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    const [file] = event.dataTransfer?.files ?? [];
    if (file) parent.postMessage(file, "*");
  });
}

export class Player {
  #show;
  #scene = 0;
  #speed = 1;
  /** @type {number | undefined} */
  #timer;
  /** Whether the focus came from a pointer, and not from Tab. */
  #hasClicked = false;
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
    document.addEventListener("keydown", (event) => this.#press(event));
    document.addEventListener("pointerdown", () => {
      this.#hasClicked = true;
    });
    this.#goTo(start.scene);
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
    byId("heading").replaceChildren(...typeset(heading));
    byId("caption").replaceChildren(...typeset(caption));
    const isLongAnswer = scene === last && !isAlarming && caption.length > LONG_ANSWER;
    byId("narration").classList.toggle("long", isLongAnswer);
    byId("narration").classList.toggle("alarm", isAlarming);
    setText(byId("counter"), `${scene} / ${last}`);
    byId("back").ariaDisabled = `${scene === 0}`;
    byId("forward").ariaDisabled = `${scene === last}`;
    this.#slider.valueAsNumber = scene;
    if (isEmbedded) report({ scene, person: this.#show.person?.() });
  }

  /** @param {number} scene */
  #goTo(scene) {
    this.#scene = Math.max(0, Math.min(scene, this.#show.last));
    this.redraw();
    const subjects = this.#show.follow(this.#scene);
    if (this.#scene === 0 || byId("narration").matches(".long")) scrollTo(0, 0);
    else bringIntoSight(subjects);
  }

  get #isPlaying() {
    return this.#timer !== undefined;
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearInterval(this.#timer);
    const interval = SCENE_MILLISECONDS / this.#speed;
    this.#timer = isPlaying ? setInterval(() => this.#tick(), interval) : undefined;
    byId("play").ariaLabel = isPlaying ? say("pause") : say("play");
    byId("play").classList.toggle("playing", isPlaying);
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
    if (event.key === "Tab") this.#hasClicked = false;
    // Space plays, unless Tab has led to a button that it could press.
    const isOnButton = document.activeElement?.matches("button:not([aria-pressed=true])");
    const isForControl = event.key === " " && isOnButton && !this.#hasClicked;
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
