// A text box that takes megabytes. A browser needs seconds to lay out so much, so it shows a part.

import { byId } from "../../crates/dwindle-kit/web/frame/dom.js";
import { say } from "../../crates/dwindle-kit/web/frame/words.js";

/** @import { Pointer } from "./protocol.d.ts" */

/** In characters: the most that is shown whole, and how much of more is shown. */
const EDITABLE = 20_000;
const EXCERPT = 600;

export class TextBox {
  #area;
  #hint;
  /**
   * The text, if the area has only a part of it.
   * @type {string | undefined}
   */
  #whole;

  /** @param {string} id */
  constructor(id) {
    this.#area = /** @type {HTMLTextAreaElement} */ (byId(id));
    this.#hint = byId(`${id}-excerpt`);
    this.#area.addEventListener("paste", (event) => {
      this.#takeIfLong(event, event.clipboardData?.getData("text/plain") ?? "");
    });
    this.#area.addEventListener("beforeinput", (event) => this.#edit(event));
    // An input method's edits cannot be cancelled, only undone.
    this.#area.addEventListener("input", () => this.#whole && this.#show(0));
  }

  get text() {
    return this.#whole ?? this.#area.value;
  }

  set text(text) {
    // As the area would, so that lines count the same in both.
    const lines = text.replace(/\r\n?/g, "\n");
    this.#whole = lines.length > EDITABLE ? lines : undefined;
    if (this.#whole) this.#show(0);
    else this.#area.value = lines;
    this.relabel();
  }

  relabel() {
    this.#hint.hidden = !this.#whole;
    this.#hint.textContent = say("excerpt", { count: this.text.length });
  }

  /**
   * Selects what a message is about.
   * @param {Pointer} pointer
   */
  point({ line, column, marked }) {
    const text = this.text;
    let start = 0;
    for (let passed = 1; passed < line; passed++) start = text.indexOf("\n", start) + 1;
    for (let passed = 1; passed < column; passed++) {
      start += (text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1;
    }
    const hidden = this.#whole ? this.#show(start) : 0;
    const [area, at] = [this.#area, start - hidden];
    // Focusing scrolls to a caret, but not to a selection.
    area.blur();
    area.setSelectionRange(at, at);
    area.focus();
    area.setSelectionRange(at, at + Math.max(marked.length, 1));
  }

  /**
   * Shows the part around an offset, and gives what to subtract from offsets to find them there.
   * @param {number} offset
   */
  #show(offset) {
    const start = Math.max(0, offset - EXCERPT / 20);
    const [head, end] = [start > 0 ? "…" : "", start + EXCERPT];
    this.#area.value = head + this.text.slice(start, end) + (end < this.text.length ? "…" : "");
    return start - head.length;
  }

  /** @param {InputEvent} event */
  #edit(event) {
    const { selectionStart, selectionEnd, value } = this.#area;
    if (this.#whole && selectionEnd - selectionStart < value.length) return event.preventDefault();
    this.#whole = undefined;
    this.relabel();
    this.#takeIfLong(event, event.data ?? "");
  }

  /**
   * @param {Event} event
   * @param {string} inserted
   */
  #takeIfLong(event, inserted) {
    if (inserted === "" || (!this.#whole && inserted.length <= EDITABLE)) return;
    event.preventDefault();
    const { selectionStart, selectionEnd, value } = this.#area;
    const kept = this.#whole ? "" : value;
    this.text = kept.slice(0, selectionStart) + inserted + kept.slice(selectionEnd);
  }
}
