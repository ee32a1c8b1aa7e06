// Long inputs in the playground: in the browser's own box, and past that as a file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, paste, RESTORE, saved, selection, submit } from "./playground.js";
import { dwindle, press, text } from "./support.js";

/** @import { Page } from "playwright-core" */

const CARD = "#explainer .file";

/**
 * @param {Page} page
 * @param {string} command
 * @param {string} input
 */
async function assertSolved(page, command, input) {
  await submit(page, "Explain");
  assert.equal(await saved(page, "answer"), dwindle(command, input));
}

test("a missing last value can be typed or pasted at the end", async () => {
  const page = await open();
  const input = dwindle("gen queue -n 2000");
  const cut = input.lastIndexOf(" ");
  await paste(page, input.slice(0, cut));
  await submit(page, "Explain");
  assert.match(await text(page, "#messages"), /2000 announced, 1999 found/);
  await press(page, "ControlOrMeta+End");
  await page.keyboard.type(input.slice(cut));
  await assertSolved(page, "solve queue", input);

  await paste(page, input.slice(0, cut));
  await paste(page, input.slice(cut), { isAll: false });
  assert.equal(await page.locator("#input").inputValue(), input);
});

test("after undo and redo, what the box shows is solved", async () => {
  const page = await open();
  const input = dwindle("gen queue -n 2000");
  await paste(page, input);
  await paste(page, "3 0 0 0");
  await press(page, "ControlOrMeta+z");
  assert.equal(await page.locator("#input").inputValue(), input);
  await press(page, "ControlOrMeta+Shift+z");
  assert.equal(await page.locator("#input").inputValue(), "3 0 0 0");
  await assertSolved(page, "solve queue", "3 0 0 0");
});

test("undo does not reach behind a text that the page has put in the box", async () => {
  const page = await open();
  await page.locator("#input").press("ControlOrMeta+a");
  await page.keyboard.type("3 1 2 3");
  await page.getByText("Generate an input").click();
  await submit(page, "Generate");
  const generated = await page.locator("#input").inputValue();
  for (const _ of [1, 2, 3]) await page.locator("#input").press("ControlOrMeta+z");
  assert.equal(await page.locator("#input").inputValue(), generated);
  assert.equal(await page.locator("iframe").count(), 1);
});

test("a typo far down the box is selected, and can be typed over", async () => {
  const page = await open(RESTORE);
  const input = dwindle("gen restore -n 5000");
  await paste(page, input.split(" ").with(2500, "oops").join(" "));
  await submit(page, "Explain");
  assert.deepEqual(await selection(page), ["input", "oops"]);
  await page.keyboard.type(input.split(" ")[2500]);
  await assertSolved(page, "solve restore", input);
});

test("a contest-size input is a file, which a paste replaces and an error quotes", async () => {
  const page = await open(RESTORE);
  const input = dwindle("gen restore -n 2e5");
  await paste(page, input);
  assert.ok(await page.locator("#input").isHidden());
  assert.equal(await text(page, `${CARD} b`), `${Math.round(input.length / 1000)} kB`);
  assert.ok(input.startsWith((await page.locator(`${CARD} pre`).textContent()) || "?"));
  await page.keyboard.type("7");
  await assertSolved(page, "solve restore", input);
  assert.match(await text(page, "#sharing"), /too long/);

  await paste(page, `${input}x`);
  await submit(page, "Explain");
  assert.match(await text(page, "#messages pre"), new RegExp(` ${input.split(" ").at(-1)}x \\^+$`));
  assert.equal(await page.locator("#messages button").count(), 0);

  await paste(page, input.replace("200000", "200001").concat(" 0"));
  await submit(page, "Explain");
  assert.match(await text(page, "#messages"), /above the limit of 200000/);

  await paste(page, "2 0");
  await page.keyboard.type(" 0");
  await assertSolved(page, "solve restore", "2 0 0");
});

test("a file is opened in UTF-8 or UTF-16, unless it is far too large", async () => {
  const page = await open(RESTORE);
  const choose = async (/** @type {Buffer} */ buffer) => {
    const chooser = page.waitForEvent("filechooser");
    await submit(page, "Open a file");
    await (await chooser).setFiles({ name: "<b>.txt", mimeType: "text/plain", buffer });
  };
  const input = dwindle("gen restore -n 2e4");
  await choose(Buffer.from(`\ufeff${input.replace("\n", "\r\n")}`, "utf16le"));
  await page.locator(CARD).waitFor();
  await assertSolved(page, "solve restore", input);

  await choose(Buffer.alloc(16_000_001, "0"));
  await page.getByText("<b>.txt is larger than the limit of 16 MB.").waitFor();
  assert.ok(await page.locator(CARD).isVisible());

  await choose(Buffer.from("\ufeff输入\n2\n0 1"));
  await page.locator("#input").waitFor();
  assert.equal(await page.locator("#input").inputValue(), "输入\n2\n0 1");
});

test("a file dropped on the marker is the answer, and on the lesson the input", async () => {
  const page = await open(RESTORE);
  await page.getByText("Check your own answer").click();
  const input = dwindle("gen restore -n 3e4");
  for (const [target, form, content] of /** @type {const} */ ([
    [page.frameLocator("iframe").locator("h1"), "#explainer", input],
    [page.locator("#attempt"), "#marker", dwindle("solve restore", input)],
  ])) {
    await target.evaluate((element, dropped) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([dropped], "dropped.txt"));
      element.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    }, content);
    await page.locator(`${form} .file`).waitFor();
  }
  await submit(page, "Check");
  assert.match(await text(page, "#verdict"), /^Accepted/);
});

test("a generated file can be saved whole, and cleared", async () => {
  const page = await open(RESTORE.replace("input=1+0", "shape=random&n=2e4&seed=1"));
  assert.equal(await saved(page, "input"), dwindle("gen restore -n 2e4"));
  await submit(page, "Clear");
  await page.keyboard.type("1 0");
  await assertSolved(page, "solve restore", "1 0");
});
