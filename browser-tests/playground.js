// Opening the playground, and using it as a learner does.

import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { press, text, watchedPage } from "./support.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const USUAL_PLACE = fileURLToPath(new URL("../target/playground.html", import.meta.url));
export const file = resolve(process.env.PLAYGROUND ?? USUAL_PLACE);
const FROM_DISK = pathToFileURL(file).href;
export const RESTORE = "#v=1&problem=restore&method=fast&lang=en&input=1+0&step=0";

/**
 * @param {string} link
 * @param {BrowserContextOptions} device
 */
export async function open(link = "", device = {}, address = FROM_DISK) {
  const page = await watchedPage(address, device);
  // Firefox's driver reports no downloads, and the page may not fetch, so the test records its blobs.
  await page.addInitScript(() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
      Reflect.set(window, "latestBlob", blob);
      return create(blob);
    };
  });
  await page.goto(address + link);
  await settled(page);
  return page;
}

/**
 * Waits until every action has finished.
 * @param {Page} page
 */
export function settled(page) {
  return page.locator("body[aria-busy=false]").waitFor();
}

/**
 * Presses a button, and waits for the kit's reply.
 * @param {Page} page
 * @param {string} name
 */
export async function submit(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await settled(page);
}

/**
 * The caption of the page on the stage, once it is at a step.
 * @param {Page} page
 * @param {number} step
 */
export async function captionAt(page, step) {
  const frame = page.frameLocator("iframe");
  await frame.locator("#counter", { hasText: new RegExp(`^${step} /`) }).waitFor();
  return text(frame, "#caption");
}

/**
 * The focused box's id, and the text that is selected in it.
 * @param {Page} page
 */
export function selection(page) {
  return page.evaluate(() => {
    const { id, value, selectionStart, selectionEnd } = /** @type {HTMLTextAreaElement} */ (
      document.activeElement
    );
    return [id, value.slice(selectionStart, selectionEnd)];
  });
}

/**
 * Replaces the selection, or by default the whole input, by way of the browser's clipboard.
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text, { isAll = true } = {}) {
  await page.evaluate((copied) => {
    document.oncopy = (event) => {
      event.clipboardData?.setData("text/plain", copied);
      event.preventDefault();
      document.oncopy = null;
    };
  }, text);
  if (isAll) await page.locator("#explainer :is(textarea, .file):visible").press("ControlOrMeta+a");
  await press(page, "ControlOrMeta+c", "ControlOrMeta+v");
}

/**
 * The text of the file that a button saves.
 * @param {Page} page
 * @param {"answer" | "input"} what
 */
export async function saved(page, what) {
  await page.locator(what === "answer" ? "#save" : "#input-tools [data-say=save_text]").click();
  return (await page.evaluate(() => Reflect.get(window, "latestBlob").text())).trim();
}
