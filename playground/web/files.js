// Opening and saving the user's files.

import { byId, html } from "../../crates/dwindle-kit/web/frame/dom.js";
import { say } from "../../crates/dwindle-kit/web/frame/words.js";

/** @import { TextBox } from "./box.js" */

/** The longest input takes about half of this, in UTF-16. */
const MOST_MEGABYTES = 16;

/**
 * Adds the buttons under a box, and lets a file be dropped into it. Gives what opens one.
 * @param {TextBox} box
 * @param {string} id The box's.
 * @param {HTMLElement} dropZone
 * @param {(error: Error) => void} onRefusal
 */
export function offerFiles(box, id, dropZone, onRefusal) {
  const load = (/** @type {File | undefined} */ file) =>
    file && readText(file).then((text) => box.replace(text), onRefusal);
  const picker = html("input", { type: "file", hidden: "" });
  picker.addEventListener("change", () => {
    load(picker.files?.[0]);
    picker.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    dropZone.addEventListener(type, (event) => {
      if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") load(event.dataTransfer.files[0]);
    });
  }

  const buttons = Object.entries({
    open_text: () => picker.click(),
    save_text: () => saveText(`${id}.txt`, box.text),
    clear_text: () => box.replace(""),
  }).map(([phrase, onclick]) =>
    Object.assign(html("button", { class: "link", type: "button", "data-say": phrase }), {
      onclick,
    }),
  );
  byId(`${id}-tools`).append(picker, ...buttons);
  return load;
}

/** @type {(file: File) => Promise<string>} */
function readText(file) {
  const { name, size } = file;
  return new Promise((resolve, reject) => {
    if (size > MOST_MEGABYTES * 1e6)
      throw new Error(say("large_file", { name, most: MOST_MEGABYTES }));
    // Unlike `file.text()`, this heeds UTF-16's byte-order mark.
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.onerror = () => reject(new Error(say("unreadable_file", { name })));
    reader.readAsText(file);
  });
}

/** @type {(name: string, text: string) => void} */
export function saveText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
