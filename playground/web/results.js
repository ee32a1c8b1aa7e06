// Showing a reply: its messages, its answer and its page.

import { byId, html } from "../../crates/dwindle-kit/web/frame/dom.js";
import { say } from "../../crates/dwindle-kit/web/frame/words.js";
import { saveText } from "./files.js";

/** @import { Place } from "../../crates/dwindle-kit/web/frame/player.js" */
/** @import { TextBox } from "./box.js" */
/** @import { Message } from "./protocol.d.ts" */

/** In characters. The saved file has all of a longer answer. */
const SHOWN_ANSWER = 120;

/**
 * @param {Message} message
 * @param {Record<string, TextBox>} boxes
 */
export function messageElement({ tone, text, pointer }, boxes = {}) {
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
    .map((line) =>
      html(
        "p",
        {},
        ...line
          .split(/`([^`].*?)`(?![\w`])/)
          .map((part, index) => (index % 2 ? html("code", {}, part) : part)),
      ),
    );
  element.append(what ?? "", quoted.length ? html("pre", {}, quoted.join("\n")) : "", ...help);
  if (pointer && !boxes[pointer.within].isFile) {
    const button = html("button", { type: "button", class: "link" }, say("show_me"));
    element.appendChild(button).onclick = () => boxes[pointer.within].point(pointer);
  }
  return element;
}

/** @param {string | null | undefined} answer */
export function showAnswer(answer) {
  byId("answer-field").hidden = !answer;
  if (!answer) return;
  const start = answer.slice(0, answer.lastIndexOf(" ", SHOWN_ANSWER));
  byId("answer").textContent = answer.length > SHOWN_ANSWER ? `${start} …` : answer;
  byId("save").onclick = () => saveText("answer.txt", `${answer}\n`);
}

/** The page of an explanation, exactly as the command writes it, in a frame of its own. */
export class Stage {
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  #hasReported = false;

  /**
   * @param {(place: Place, isFirst: boolean) => void} onMove
   * @param {(file: File) => unknown} onDrop
   */
  constructor(onMove, onDrop) {
    window.addEventListener("message", ({ source, data }) => {
      if (!this.#frame || source !== this.#frame.contentWindow) return;
      if (data instanceof File) return onDrop(data);
      onMove(data, !this.#hasReported);
      this.#hasReported = true;
    });
  }

  clear() {
    this.#frame?.remove();
    [this.#frame, this.#hasReported] = [undefined, false];
  }

  /**
   * @param {string} page
   * @param {Place} place
   */
  show(page, place) {
    // A new frame each time, since loading into the old one would add to the history.
    this.clear();
    const name = JSON.stringify(place);
    const frame = html("iframe", { name, sandbox: "allow-scripts", title: say("steps") });
    frame.srcdoc = page;
    this.#frame = byId("stage").appendChild(frame);
  }

  /** Brings the answer and a page that is still loading on screen, and then gives it the keyboard. */
  enter() {
    const [frame, focused] = [this.#frame, document.activeElement];
    byId("stage").scrollIntoView({ block: "start" });
    frame?.addEventListener("load", () => {
      // Unless the user has moved on meanwhile.
      if (document.activeElement === focused) frame.contentWindow?.focus();
    });
  }
}
