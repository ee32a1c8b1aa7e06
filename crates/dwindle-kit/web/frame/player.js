// Moving through a story's scenes, by keyboard, buttons, slider or clock.

import { byId, readJson, setText, toggleTheme } from "./dom.js";
import { say, typeset, usePhrases } from "./words.js";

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
 * @property {number[]} landmarks The scenes that a leap stops at, in order.
 * @property {Record<string, () => void>} [keys] Actions for more keys.
 */

const SCENE_MILLISECONDS = 1400;
const SPEEDS = [1, 2, 4, 16];
/** In characters. Only an answer is longer. */
const LONG_CAPTION = 160;

const isEmbedded = parent !== window;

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
  byId("omission").append(...typeset(note ?? ""));
  byId("omission").hidden = note === null;
  if (story.length > 0) return tell(story);
  byId("caption").append(say("no_values"));
  for (const unused of document.querySelectorAll("main, footer")) unused.remove();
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
    // A page that embeds this one can ask for a scene, and is told of each.
    window.addEventListener("message", ({ source, data }) => {
      if (isEmbedded && source === parent && Number.isInteger(data?.scene)) this.seek(data.scene);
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
    byId("heading").replaceChildren(...typeset(heading));
    byId("caption").replaceChildren(...typeset(caption));
    byId("narration").classList.toggle("long", caption.length > LONG_CAPTION);
    byId("narration").classList.toggle("alarm", isAlarming);
    setText(byId("counter"), `${scene} / ${last}`);
    byId("back").ariaDisabled = `${scene === 0}`;
    byId("forward").ariaDisabled = `${scene === last}`;
    this.#slider.valueAsNumber = scene;
  }

  /** @param {number} scene */
  #goTo(scene) {
    this.#scene = Math.max(0, Math.min(scene, this.#show.last));
    this.redraw();
    if (isEmbedded) parent.postMessage({ scene: this.#scene }, "*");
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
