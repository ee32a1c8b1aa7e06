// Showing a reply: its messages, its answer and its page.

import { byId, html } from "../../crates/dwindle-kit/web/frame/dom.js";
import { say } from "../../crates/dwindle-kit/web/frame/words.js";

/** @import { Message, Pointer } from "./protocol.d.ts" */

/** In characters. The saved file has all of a longer answer. */
const SHOWN_ANSWER = 120;

/**
 * @param {Message} message
 * @param {(pointer: Pointer) => void} [point]
 */
export function messageElement({ tone, text, pointer }, point) {
  const [heading, ...lines] = text.split("\n");
  const element = html(
    "div",
    { class: `notice ${tone}` },
    html("p", { class: "verdict" }, heading),
  );
  // A quoted line and its carets must not wrap apart.
  const isQuoted = (/** @type {string} */ line) => line.startsWith("  | ");
  const quoted = lines.filter(isQuoted).map((line) => line.slice(4));
  const [what, ...help] = lines
    .filter((line) => !isQuoted(line))
    .map((line) => html("p", {}, line));
  element.append(what ?? "", quoted.length ? html("pre", {}, quoted.join("\n")) : "", ...help);
  if (pointer && point) {
    const button = html("button", { type: "button", class: "link" }, say("show_me"));
    element.appendChild(button).addEventListener("click", () => point(pointer));
  }
  return element;
}

/** @param {string | null | undefined} answer */
export function showAnswer(answer) {
  const save = /** @type {HTMLAnchorElement} */ (byId("save"));
  URL.revokeObjectURL(save.href);
  byId("answer-field").hidden = !answer;
  if (!answer) return;
  const isLong = answer.length > SHOWN_ANSWER;
  const start = answer.slice(0, answer.lastIndexOf(" ", SHOWN_ANSWER));
  byId("answer").textContent = isLong ? `${start} …` : answer;
  save.href = URL.createObjectURL(new Blob([answer, "\n"], { type: "text/plain" }));
}

/** The page of an explanation, exactly as the command writes it, in a frame of its own. */
export class Stage {
  /** @type {HTMLIFrameElement | undefined} */
  #frame;

  /** @param {(scene: number) => void} onScene */
  constructor(onScene) {
    window.addEventListener("message", ({ source, data }) => {
      if (source === this.#frame?.contentWindow) onScene(data.scene);
    });
  }

  /**
   * @param {string | null | undefined} page
   * @param {number} scene
   */
  show(page, scene) {
    this.#frame?.remove();
    this.#frame = undefined;
    if (!page) return;
    // A new frame each time, since loading into the old one would add to the history.
    const frame = html("iframe", { sandbox: "allow-scripts", title: say("steps") });
    frame.srcdoc = page;
    frame.addEventListener("load", () => scene && frame.contentWindow?.postMessage({ scene }, "*"));
    this.#frame = byId("stage").appendChild(frame);
  }

  /** Brings a page that is still loading on screen, and then gives it the keyboard. */
  enter() {
    const [frame, focused] = [this.#frame, document.activeElement];
    frame?.scrollIntoView({ block: "nearest" });
    frame?.addEventListener("load", () => {
      // Unless the user has moved on meanwhile.
      if (document.activeElement === focused) frame.contentWindow?.focus();
    });
  }
}
