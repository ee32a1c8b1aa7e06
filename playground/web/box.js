// A text box. A text that is too long for the browser to edit is held as a file instead.

import { byId, html } from "../../crates/dwindle-kit/web/frame/dom.js";

/** @import { Pointer } from "./protocol.d.ts" */

/** In characters. With more, each key takes over 50 ms. */
const LONGEST_EDITED = 100_000;
const SHOWN_START = 200;

export class TextBox {
  #area;
  #onEdit;
  /** @type {string | undefined} */
  #file;
  /** What stands for the file: its size, its start, and what to do with it. */
  #card = html(
    "div",
    { class: "file", tabindex: 0, hidden: "" },
    html("b"),
    html("pre"),
    html("p", { class: "hint", "data-say": "held_as_file" }),
  );

  /**
   * @param {string} id
   * @param {(isReplaced: boolean) => void} onEdit Hears of each change, and if a whole text has gone.
   */
  constructor(id, onEdit) {
    const area = /** @type {HTMLTextAreaElement} */ (byId(id));
    this.#area = area;
    this.#onEdit = onEdit;
    area.parentElement?.after(this.#card);

    let isReplaced = false;
    area.addEventListener("beforeinput", (event) => {
      const before = area.value.slice(0, area.selectionStart);
      const after = area.value.slice(area.selectionEnd);
      const isWhole = event.inputType.startsWith("history") || (before + after).trim() === "";
      isReplaced = isWhole && area.value.trim() !== "";
      const edited = before + (event.data ?? "") + after;
      if (edited.length <= LONGEST_EDITED) return;
      event.preventDefault();
      this.replace(edited);
    });
    area.addEventListener("input", () => onEdit(isReplaced));
    document.addEventListener("paste", (event) => {
      if (document.activeElement !== this.#card) return;
      event.preventDefault();
      const text = event.clipboardData?.getData("text/plain");
      if (text) this.replace(text);
    });
  }

  get isFile() {
    return this.#file !== undefined;
  }

  get text() {
    return this.#file ?? this.#area.value;
  }

  set text(text) {
    this.#file = text.length > LONGEST_EDITED ? text : undefined;
    this.#area.value = this.isFile ? "" : text;
    // Moving it makes the browser forget earlier edits, which Undo would mix into this text.
    this.#area.parentElement?.append(this.#area);
    [this.#area.hidden, this.#card.hidden] = [this.isFile, !this.isFile];
    const [size, start] = this.#card.children;
    size.textContent = `${Math.round(new Blob([text]).size / 1000)} kB`;
    start.textContent = text.slice(0, SHOWN_START);
  }

  /**
   * Selects what a message is about.
   * @param {Pointer} pointer
   */
  point({ line, column, marked }) {
    const [area, text] = [this.#area, this.#area.value];
    let at = 0;
    for (let passed = 1; passed < line; passed++) at = text.indexOf("\n", at) + 1;
    for (let passed = 1; passed < column; passed++) {
      at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
    }
    // Focusing scrolls to a caret, but not to a selection.
    area.blur();
    area.setSelectionRange(at, at);
    area.focus();
    area.setSelectionRange(at, at + Math.max(marked.length, 1));
  }

  /**
   * Changes the whole text, as an edit by the user.
   * @param {string} text
   */
  replace(text) {
    const isReplaced = this.text.trim() !== "";
    this.text = text;
    (this.isFile ? this.#card : this.#area).focus();
    this.#onEdit(isReplaced);
  }
}
