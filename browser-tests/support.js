// Writing a page with the real binary, and opening it from disk in a real browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @import { BrowserContextOptions, FrameLocator, Page } from "playwright-core" */

const DEBUG_BUILD = fileURLToPath(new URL("../target/debug/dwindle", import.meta.url));
const binary = resolve(process.env.DWINDLE ?? DEBUG_BUILD);
assert.ok(existsSync(binary), `${binary} is missing: run \`cargo build\`, or set DWINDLE`);

export const PHONE = { viewport: { width: 320, height: 640 } };
export const PHONE_ON_ITS_SIDE = { viewport: { width: 740, height: 340 } };

export const isFirefox = Boolean(process.env.FIREFOX);
const browser = await (isFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX })
  : chromium.launch({
      executablePath: process.env.CHROMIUM ?? findChromium(),
      args: ["--disable-gpu", "--disable-quic"],
    }));
const folder = mkdtempSync(join(tmpdir(), "dwindle-pages-"));

/**
 * Errors and requests, none of which a page may cause.
 * @type {string[]}
 */
const mishaps = [];

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(mishaps.splice(0), []);
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** The shell has the same engine, and opens a page in a third of the time. */
function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = ["chromium-headless-shell", "chromium"].flatMap((program) =>
    folders.map((each) => join(each, program)),
  );
  return places.find(existsSync) ?? assert.fail("no chromium on PATH: install it or set CHROMIUM");
}

/**
 * Runs a command that must succeed, and gives its output.
 * @param {string} command The arguments, with spaces between them.
 */
export function dwindle(command, input = "") {
  const run = spawnSync(binary, command.split(" "), {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  assert.equal(run.status, 0, run.stderr);
  return run.stdout.trim();
}

/**
 * Opens the page of `dwindle explain`, with a clock that moves only when told to.
 * @param {string} command The problem and any flags, with spaces between them.
 * @param {string} input
 * @param {{ name?: string, status?: number } & BrowserContextOptions} options
 */
export async function explain(command, input, { name = "input.txt", status = 0, ...device } = {}) {
  writeFileSync(join(folder, name), input);
  const args = ["explain", ...command.split(" "), name, "--html", "page.html"];
  const run = spawnSync(binary, args, { cwd: folder, encoding: "utf8" });
  assert.equal(run.status, status, run.stderr);

  const address = pathToFileURL(join(folder, "page.html")).href;
  const page = await watchedPage(address, device);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(address);
  return page;
}

/**
 * A blank page, which fails the test if it logs anything, or asks for anything but `address`.
 * @param {string} address
 * @param {BrowserContextOptions} device
 */
export async function watchedPage(address, device) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...device });
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("console", (message) => mishaps.push(message.text()));
  page.on("request", (request) => {
    const [url] = request.url().split("#");
    if (url !== address && !/^(blob|about):/.test(url)) mishaps.push(url);
  });
  return page;
}

/**
 * @param {Page} page
 * @param {string[]} keys
 */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * The text of every match, with its white space collapsed.
 * @param {Page | FrameLocator} page
 * @param {string} selector
 */
export async function texts(page, selector) {
  const found = await page.locator(selector).allTextContents();
  return found.map((text) => text.replace(/\s+/g, " ").trim());
}

/**
 * The same, as one string.
 * @param {Page | FrameLocator} page
 * @param {string} selector
 */
export async function text(page, selector) {
  return (await texts(page, selector)).join(" ");
}

/**
 * What `look` sees in this scene and in each later one, stepping with the right arrow key.
 * @template Sight
 * @param {Page} page
 * @param {() => Promise<Sight>} look
 */
export async function stepThrough(page, look) {
  const [first, last] = (await text(page, "#counter")).split(" / ").map(Number);
  const sights = [await look()];
  for (let scene = first; scene < last; scene++) {
    await press(page, "ArrowRight");
    sights.push(await look());
  }
  return sights;
}

/**
 * Whether all of an element is on screen, between the caption and the  player's bar.
 * @param {Page | FrameLocator} page
 * @param {string} selector
 */
export function isInSight(page, selector) {
  return page
    .locator(selector)
    .first()
    .evaluate((element) => {
      const { top, bottom, left, right } = element.getBoundingClientRect();
      const [caption, bar] = [...document.querySelectorAll("#narration, footer")].map((each) =>
        each.getBoundingClientRect(),
      );
      const isClear = top >= caption.bottom - 1 && bottom <= bar.top + 1;
      // A panel that scrolls may hide it, even within the window.
      const found = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      return isClear && element.contains(found);
    });
}

/**
 * By how many pixels the page is wider than its window.
 * @param {Page} page
 */
export function overhang(page) {
  return page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth);
}
