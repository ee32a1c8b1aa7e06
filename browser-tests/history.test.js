// What the playground keeps across a reload, Back and Forward.

import assert from "node:assert/strict";
import { test } from "node:test";
import { captionAt, open, paste, RESTORE, saved, settled, submit } from "./playground.js";
import { dwindle, press, text } from "./support.js";

/** @import { Page } from "playwright-core" */

/** @param {Page} page */
async function reload(page) {
  await page.reload();
  await settled(page);
}

/**
 * Goes Back or Forward, and gives the problem, the input and any answer.
 * @param {Page} page
 * @param {-1 | 1} distance
 */
async function go(page, distance) {
  await page.evaluate((delta) => {
    history.go(delta);
    return new Promise((arrived) => addEventListener("popstate", () => arrived(0)));
  }, distance);
  await settled(page);
  const [problem, input] = await values(page, "problem", "input");
  return [problem, input.trim(), await text(page, "#answer:visible")];
}

/**
 * @param {Page} page
 * @param {string[]} ids
 */
function values(page, ...ids) {
  return Promise.all(ids.map((id) => page.locator(`#${id}`).inputValue()));
}

test("a reload keeps all that was typed, and the theme", async () => {
  const page = await open(RESTORE);
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await paper();
  await page.locator("#theme").click();
  for (const summary of await page.locator("summary").all()) await summary.click();
  const typed = { input: "3\n0 1", attempt: "1 2", n: "77", seed: "5" };
  for (const [id, value] of Object.entries(typed)) await page.locator(`#${id}`).fill(value);
  await reload(page);
  assert.deepEqual(await values(page, ...Object.keys(typed)), Object.values(typed));
  assert.ok(await page.locator("#attempt").isVisible());
  assert.notEqual(await paper(), light);
  assert.equal(await page.locator("iframe, .error").count(), 0);
});

test("a reload keeps an input that is too long for a link, with its step and verdict", async () => {
  const page = await open(RESTORE.replace("lang=en", "lang=zh").replace("fast", "range-min"));
  const input = dwindle("gen restore -n 1400");
  await paste(page, input);
  await page.getByText("检查你的答案").click();
  await page.locator("#attempt").fill(dwindle("solve restore", input));
  await submit(page, "检查");
  await page.frameLocator("iframe").locator("#forward").click();
  await page.waitForFunction(() => history.state.place.scene === 1);
  await reload(page);
  assert.deepEqual(await values(page, "language", "problem", "method", "input"), [
    "zh",
    "restore",
    "range-min",
    input,
  ]);
  assert.match(await captionAt(page, 1), /^最右边的零/);
  assert.equal(await text(page, "#verdict"), "答案正确。");
});

test("Back and Forward pass through the inputs that were explained, each at its step", async () => {
  const page = await open();
  await page.locator("#input").fill("2  7 3");
  await submit(page, "Explain");
  await page.waitForFunction(() => document.activeElement?.tagName === "IFRAME");
  await press(page, "ArrowRight");
  await page.waitForFunction(() => location.hash.endsWith("step=1"));
  await page.locator("#input").fill("2  1 9");
  await submit(page, "Explain");
  await page.locator("#input").fill("3  1");

  assert.deepEqual(await go(page, -1), ["queue", "2  1 9", "1 2"]);
  await reload(page);
  assert.deepEqual(await go(page, -1), ["queue", "2  7 3", "2 1"]);
  assert.match(await captionAt(page, 1), /^Nobody leaves|^Person 1/);
  assert.deepEqual(await go(page, 1), ["queue", "2  1 9", "1 2"]);
  assert.deepEqual(await go(page, 1), ["queue", "3  1", ""]);
});

test("a change of problem keeps a reloaded input, and Back undoes Generate", async () => {
  const page = await open();
  await page.locator("#input").fill("2  0 0");
  await submit(page, "Explain");
  await reload(page);
  await page.getByLabel("Problem").selectOption("restore");
  await settled(page);
  assert.deepEqual(await values(page, "input"), ["2  0 0"]);

  await page.locator("#input").fill("not explained");
  await page.getByText("Generate an input").click();
  await submit(page, "Generate");
  assert.deepEqual(await go(page, -1), ["restore", "not explained", ""]);
  await go(page, 1);
  assert.equal(await saved(page, "input"), dwindle("gen restore -n 8"));
});

test("Back brings back an input that was refused, or never explained", async () => {
  const page = await open(RESTORE);
  const long = dwindle("gen restore -n 2e4");
  await paste(page, "3  0 x");
  await submit(page, "Explain");
  await page.keyboard.type("1");
  await paste(page, "unexplained");
  await paste(page, long);
  await submit(page, "Clear");

  await go(page, -1);
  assert.equal(await saved(page, "input"), long);
  for (const input of ["unexplained", "3  0 1", "3  0 x", "1 0"]) {
    assert.equal((await go(page, -1))[1], input);
  }
});

test("opening the same address again keeps the form", async () => {
  const page = await open(RESTORE);
  for (const input of ["not explained", dwindle("gen restore -n 2000")]) {
    await paste(page, input);
    if (input.startsWith("2000")) await submit(page, "Explain");
    await page.goto(page.url());
    await settled(page);
    assert.deepEqual(await values(page, "problem", "input"), ["restore", input]);
    await reload(page);
    assert.deepEqual(await values(page, "problem", "input"), ["restore", input]);
  }
});

test("queue's greatest value outlasts a reload under restore", async () => {
  const page = await open();
  await page.getByText("Generate an input").click();
  await page.locator("#max").fill("777");
  await page.getByLabel("Problem").selectOption("restore");
  await submit(page, "Generate");
  assert.doesNotMatch(page.url(), /max/);
  await reload(page);
  await page.getByLabel("Problem").selectOption("queue");
  assert.deepEqual(await values(page, "max"), ["777"]);
});
