// A text box that takes megabytes. A browser needs seconds to lay out so much, so it shows a part.

import { byId } from "../../crates/dwindle-kit/web/frame/dom.js";
import { say } from "../../crates/dwindle-kit/web/frame/words.js";

/** @import { Pointer } from "./protocol.d.ts" */

/** In characters: the most that is shown whole, and about how much of more is shown. */
const SHOWN_WHOLE = 20_000;
const EXCERPT = 600;
/** How far an excerpt grows to end between two words, and how much it shows before a place. */
const MARGIN = 30;

export class TextBox {
  #area;
  #hint;
  #onEdit;
  /** The text that is not shown, on either side of the area's. */
  #hidden = { before: "", after: "" };
  /**
   * What the last edit of the whole text replaced, since the browser can undo only the part shown.
   * @type {{ before: string, excerpt: string, after: string } | undefined}
   */
  #replaced;

  /**
   * @param {string} id
   * @param {() => void} onEdit Called after each change by the user.
   */
  constructor(id, onEdit) {
    this.#area = /** @type {HTMLTextAreaElement} */ (byId(id));
    this.#hint = byId(`${id}-excerpt`);
    this.#onEdit = onEdit;
    this.#area.addEventListener("copy", (event) => this.#copy(event));
    this.#area.addEventListener("cut", (event) => this.#copy(event));
    this.#area.addEventListener("paste", (event) => {
      this.#takeIfLong(event, event.clipboardData?.getData("text/plain") ?? "");
    });
    this.#area.addEventListener("beforeinput", (event) => {
      if (!event.inputType.startsWith("history")) this.#dropHiddenIfSelected();
      this.#takeIfLong(event, event.data ?? "");
    });
    this.#area.addEventListener("input", (event) =>
      this.#edited(/** @type {InputEvent} */ (event)),
    );
  }

  get text() {
    return this.#hidden.before + this.#area.value + this.#hidden.after;
  }

  set text(text) {
    this.#show(text, 0);
  }

  relabel() {
    this.#hint.hidden = !this.#isExcerpt;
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
    if (this.#isExcerpt) this.#show(text, start);
    const [area, at] = [this.#area, start - this.#hidden.before.length];
    // Focusing scrolls to a caret, but not to a selection.
    area.blur();
    area.setSelectionRange(at, at);
    area.focus();
    area.setSelectionRange(at, at + Math.max(marked.length, 1));
  }

  get #isExcerpt() {
    return this.#hidden.before !== "" || this.#hidden.after !== "";
  }

  /** Selecting all of an excerpt stands for selecting the whole text. */
  get #isHiddenSelected() {
    const { selectionStart, selectionEnd, value } = this.#area;
    return this.#isExcerpt && selectionEnd - selectionStart === value.length;
  }

  /**
   * Shows a text, or its part around an offset if it is long.
   * @param {string} anyText
   * @param {number} offset
   */
  #show(anyText, offset) {
    // As the area would, so that lines count the same in both.
    const text = anyText.replace(/\r\n?/g, "\n");
    const wordEnd = (/** @type {number} */ at) =>
      at <= 0 ? 0 : at + Math.max(text.slice(at, at + MARGIN).search(/\s/), 0);
    const [start, end] =
      text.length > SHOWN_WHOLE
        ? [wordEnd(offset - MARGIN), wordEnd(offset + EXCERPT)]
        : [0, text.length];
    this.#hidden = { before: text.slice(0, start), after: text.slice(end) };
    this.#replaced = undefined;
    this.#area.value = text.slice(start, end);
    this.#area.setSelectionRange(offset - start, offset - start);
    this.relabel();
  }

  /** @param {InputEvent} event */
  #edited({ inputType }) {
    const { value } = this.#area;
    if (inputType === "historyUndo" && value === this.#replaced?.excerpt) {
      this.#show(
        this.#replaced.before + value + this.#replaced.after,
        this.#replaced.before.length,
      );
    } else if (this.#isExcerpt && value === "") {
      this.#show(this.text, this.#hidden.before.length);
    }
    this.relabel();
    this.#onEdit();
  }

  #dropHiddenIfSelected() {
    if (!this.#isHiddenSelected) return;
    this.#replaced = { ...this.#hidden, excerpt: this.#area.value };
    this.#hidden = { before: "", after: "" };
  }

  /** @param {ClipboardEvent} event */
  #copy(event) {
    if (!this.#isHiddenSelected) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", this.text);
    if (event.type !== "cut") return;
    this.text = "";
    this.#onEdit();
  }

  /**
   * @param {Event} event
   * @param {string} inserted
   */
  #takeIfLong(event, inserted) {
    if (inserted.length <= SHOWN_WHOLE) return;
    event.preventDefault();
    this.#dropHiddenIfSelected();
    const [text, { selectionStart, selectionEnd }] = [this.text, this.#area];
    const [start, end] = [selectionStart, selectionEnd].map(
      (at) => at + this.#hidden.before.length,
    );
    this.#show(text.slice(0, start) + inserted + text.slice(end), start);
    this.#onEdit();
  }
}
