// What both pages share: the player, the themes, the fit, and the user's own text.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dwindle, explain, press, stepThrough, text } from "./support.js";

const LINE = "5  2 2 6 4 5";
const PHONE = { viewport: { width: 360, height: 740 } };
const A_LONG_WHILE = 60_000;

test("Space plays, pauses, stops at the end and starts over", async () => {
  const page = await explain("queue", LINE);
  const counterAfter = async (/** @type {number} */ milliseconds) => {
    await page.clock.runFor(milliseconds);
    return text(page, "#counter");
  };
  await press(page, "Space");
  assert.equal(await counterAfter(3000), "3 / 12");
  await press(page, "Space");
  assert.equal(await counterAfter(A_LONG_WHILE), "3 / 12");
  await press(page, "Space");
  assert.equal(await counterAfter(A_LONG_WHILE), "12 / 12");
  await press(page, "Space");
  assert.equal(await counterAfter(0), "0 / 12");
});

test("the buttons, the slider and the keys move the same counter", async () => {
  const page = await explain("queue", LINE);
  await page.getByRole("slider").fill("7");
  await press(page, "ArrowRight");
  assert.equal(await text(page, "#counter"), "8 / 12");
  await page.getByLabel("Step back").click();
  assert.equal(await page.getByRole("slider").inputValue(), "7");
  await press(page, "Home", "ArrowLeft");
  await page.getByLabel("Step forward").click();
  assert.equal(await text(page, "#counter"), "1 / 12");
});

test("the theme follows the system until it is switched", async () => {
  const page = await explain("queue", LINE, { colorScheme: "dark" });
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await paper();
  await page.emulateMedia({ colorScheme: "light" });
  assert.notEqual(await paper(), dark);
  await press(page, "Tab", "Space");
  assert.equal(await paper(), dark);
});

test("a file name stays text", async () => {
  const name = `<img src=x onerror="console.log(1)"><!-- &amp; {{ script }}.txt`;
  const page = await explain("queue", LINE, { name });
  assert.equal(await text(page, "#source"), name);
  assert.ok((await page.title()).endsWith(name));
});

for (const command of ["queue", "restore", "restore --method range-min"]) {
  const [problem] = command.split(" ");

  test(`${command} fits the width of a phone`, async () => {
    for (const length of [5, 8, 60]) {
      const page = await explain(command, dwindle(`gen ${problem} -n ${length}`), PHONE);
      for (const key of ["ArrowRight", "Shift+ArrowRight", "End"]) {
        await press(page, key);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.equal(width, PHONE.viewport.width, `${length} values, after ${key}`);
      }
    }
  });

  test(`${command} says what a limit leaves out`, async () => {
    const page = await explain(`${command} --limit 3`, dwindle(`gen ${problem} -n 1000`));
    assert.match(await page.locator("#omission").innerText(), /first 3 of 1000 .* --limit N/);
    const captions = await stepThrough(page, () => text(page, "#caption"));
    assert.match(captions.at(-1) ?? "", /^\d+ \d+ \d+ \.\.\.$/);
  });

  test(`${command} copes with no values`, async () => {
    const page = await explain(command, "0");
    await press(page, "ArrowDown", "End");
    assert.equal(await text(page, "#counter"), "1 / 1");
  });
}
