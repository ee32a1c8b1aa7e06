// The playground, from typing an input to reopening a link.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { captionAt, file, open, RESTORE, saved, selection, settled, submit } from "./playground.js";
import { dwindle, isInSight, overhang, PHONE, press, text } from "./support.js";

test("the playground is under 1.5 MB", () => {
  assert.ok(statSync(file).size < 1_500_000);
});

test("a typed input is stepped through, and its link reopens at the same step", async () => {
  const page = await open();
  await page.getByLabel("Problem").selectOption("restore");
  await page.getByLabel("Method").selectOption("range-min");
  await page.locator("#input").fill("[0, 0, 4, 1]");
  await submit(page, "Explain");
  assert.equal(await text(page, "#answer"), "3 1 4 2");
  await captionAt(page, 0);
  await page.waitForFunction(() => document.activeElement?.tagName === "IFRAME");
  await press(page, "Shift+ArrowRight");
  assert.equal(await captionAt(page, 4), "The rightmost zero is at position 2, so p2 = 1.");
  await page.waitForFunction(() => location.hash.endsWith("step=4"));
  await page.getByLabel("Language").selectOption("zh");
  await page.waitForFunction(() => location.hash.includes("lang=zh"));

  const link = await page.evaluate(() => location.hash);
  assert.equal(
    link,
    "#v=1&problem=restore&method=range-min&lang=zh&input=%5B0%2C+0%2C+4%2C+1%5D&step=4",
  );
  const reopened = await open(link);
  assert.equal(await captionAt(reopened, 4), "最右边的零在位置 2，所以 p2 = 1。");
  assert.equal(await reopened.getByLabel("输入：").inputValue(), "[0, 0, 4, 1]");
});

// Users keep these. If a change moves the scenes, links need a new format, and these must still hold.
test("links of format 1 open at the scenes that they always did, from a static host", async (t) => {
  const server = createServer((_, response) => {
    response.setHeader("content-type", "text/html").end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const page = await open("", {}, `http://127.0.0.1:${port}/`);
  for (const [link, caption] of [
    [
      "v=1&problem=restore&method=range-min&lang=en&input=5%0A0+1+1+1+10&step=9",
      /lazy tag −1 down/,
    ],
    ["v=1&problem=restore&method=fast&lang=zh&shape=zigzag&n=6&seed=1&step=5", /^删除 4/],
    [
      "v=1&problem=queue&method=simulate&lang=en&shape=equal&n=3&seed=7&max=1&step=3",
      /^Person 3 at rank 1/,
    ],
  ]) {
    await page.evaluate((hash) => location.assign(`#${hash}`), link);
    assert.match(await captionAt(page, Number(`${link}`.split("=").at(-1))), new RegExp(caption));
  }
});

test("a broken link says what is wrong with it, as text", async () => {
  const page = await open();
  for (const [link, reason] of [
    [RESTORE.replace("v=1", "v=2"), 'it is in format "2"'],
    [RESTORE.slice(0, -8), 'it has no "step", so it may have been cut short'],
    [RESTORE.replace("fast", "simulate"), 'its "method" cannot be "simulate"'],
    [RESTORE.replace("step=0", "step=-1"), 'its "step" cannot be "-1"'],
    [RESTORE.replace("restore", "<img src=x>"), 'its "problem" cannot be "<img src=x>"'],
    [RESTORE.replace("input=1+0", "shape=random&n=1e9&seed=1"), "from 1 to 200000"],
  ]) {
    await page.evaluate((hash) => location.assign(hash), link);
    await page.locator("#messages .error", { hasText: reason }).waitFor();
    assert.equal(await page.locator("iframe, img").count(), 0);
  }
  await page.evaluate((hash) => location.assign(hash), RESTORE.replace("step=0", "step=99"));
  await page.locator("#notes", { hasText: "asks for step 99, but the last is 5" }).waitFor();
});

test("an error selects its place in the box, and what it quotes stays text", async () => {
  const page = await open(RESTORE);
  await page.locator("#input").fill("题目😀\n3\n0 <img/src=x> 1");
  await submit(page, "Explain");
  assert.match(await text(page, "#messages"), /line 3, column 3.*<img\/src=x>/);
  assert.match((await selection(page)).join(" "), /^input <img/);
  assert.equal(await page.locator("iframe, img").count(), 0);

  await page.locator("#input").fill("3\n0 0 7");
  await submit(page, "Explain");
  assert.match(await text(page, "#messages"), /has no answer.*may be elsewhere/);
  assert.deepEqual(await selection(page), ["input", "7"]);
  assert.match(await captionAt(page, 0), /^Work from the right/);
});

test("a learner's own answer is marked, with the reason", async () => {
  const page = await open();
  await page.getByText("Check your own answer").click();
  const verdictOn = async (/** @type {string} */ attempt) => {
    await page.locator("#attempt").fill(attempt);
    await submit(page, "Check");
    return text(page, "#verdict");
  };
  assert.match(await verdictOn("2 1 4 5 3"), /^Accepted/);
  assert.match(await verdictOn("2 1 5 4 3"), /^Wrong answer.*4 and 5 both leave in round 2/);
  assert.match(await verdictOn("2 1 four 5 3"), /refuse this format/);
  assert.deepEqual(await selection(page), ["attempt", "four"]);
});

test("a generated input is the command's, and its link holds only the recipe", async () => {
  const page = await open();
  await page.getByText("Generate an input").click();
  await page.getByLabel("Shape").selectOption("near-ties");
  await page.locator("#max").fill("1e18");
  await submit(page, "Generate");
  const input = dwindle("gen queue -n 8 --shape near-ties");
  assert.equal((await page.locator("#input").inputValue()).trim(), input);
  assert.equal(await text(page, "#answer"), dwindle("solve queue", input));
  assert.match(
    await page.evaluate(() => location.hash),
    /&shape=near-ties&n=8&seed=1&max=1e18&step=0$/,
  );
});

test("a long line gets the same answer as from the command", async () => {
  const page = await open(
    "#v=1&problem=queue&method=fast&lang=en&shape=mixed&n=2e4&seed=3&max=1e18&step=0",
  );
  const input = dwindle("gen queue -n 2e4 --shape mixed --seed 3");
  assert.equal(await saved(page, "answer"), dwindle("solve queue", input));
});

test("the theme switch reaches the page on the stage", async () => {
  const page = await open("", { colorScheme: null });
  const body = page.frameLocator("iframe").locator("body");
  const paper = (/** @type {Element} */ element) => getComputedStyle(element).backgroundColor;
  const before = await body.evaluate(paper);
  await page.locator("#theme").click();
  const after = await page.locator("body").evaluate(paper);
  assert.notEqual(after, before);
  await page
    .frames()[1]
    .waitForFunction((due) => getComputedStyle(document.body).backgroundColor === due, after);
});

test("a change of problem keeps what was typed, and fits a phone", async () => {
  const page = await open("", { viewport: { width: 320, height: 640 }, locale: "zh-CN" });
  await page.locator("#input").fill("2  0 1");
  await page.getByLabel("题目").selectOption("restore");
  await page.locator("#answer", { hasText: /^1 2$/ }).waitFor();
  assert.equal(await overhang(page), 0);
});

test("a link keeps the chosen person, and may end a sentence", async () => {
  const page = await open();
  await page.frameLocator("iframe").getByRole("button", { name: "Person 2, patience" }).click();
  await press(page, "ArrowRight");
  await page.waitForFunction(() => location.hash.endsWith("&person=2&step=1"));
  const link = await page.evaluate(() => location.hash);
  for (const ending of [".", ")。请看"]) {
    const reopened = await open(link + ending);
    await captionAt(reopened, 1);
    assert.equal(
      await text(reopened.frameLocator("iframe"), "#curve-title"),
      "Loss curve of person 2",
    );
  }
});

test("the link keeps up with a page that plays at its fastest", async () => {
  const page = await open(
    "#v=1&problem=queue&method=fast&lang=en&shape=random&n=60&seed=1&max=9999&step=0",
  );
  const frame = page.frameLocator("iframe");
  for (const _ of [2, 4, 16]) await frame.locator("#speed").click();
  await frame.locator("#play").click();
  await page.waitForFunction(() => Number(location.hash.split("step=")[1]) >= 60);
  assert.equal(await frame.locator("#play").getAttribute("aria-label"), "Pause");
});

test("an edit removes what is no longer true", async () => {
  const page = await open(RESTORE);
  await page.getByText("Check your own answer").click();
  for (const box of ["#attempt", "#input"]) {
    await page.locator("#attempt").fill("1");
    await submit(page, "Check");
    assert.match(await text(page, "#verdict"), /^Accepted/);
    await page.locator(box).press("7");
    assert.equal(await text(page, "#verdict"), "");
  }
  assert.equal(await page.locator("iframe, #answer:visible").count(), 0);
  assert.equal(await page.evaluate(() => location.hash), "");
});

test("an action waits for a slow Generate, so the form and the link agree", async () => {
  const page = await open();
  await page.getByText("Generate an input").click();
  await page.locator("#n").fill("200,000");
  await page.evaluate(() => {
    for (const form of ["generator", "explainer", "marker"]) {
      document.querySelector(`#${form} .action`)?.dispatchEvent(new MouseEvent("click"));
    }
  });
  await settled(page);
  assert.match(await text(page, "#explainer .file pre"), /^200000 /);
  await page.waitForFunction(() => location.hash.includes("&n=200%2C000&"));
  assert.match(await text(page, "#verdict"), /expected 200000 numbers, found 0/);
});

test("a sample of the other problem is called that", async () => {
  const page = await open();
  await page.locator("#input").fill("Input\n5\n0 1 1 1 10\nOutput\n1 4 3 2 5\n");
  await submit(page, "Explain");
  assert.match(await text(page, "#notes .warning"), /not the answer to queue.*answer to restore/);
  await page.getByLabel("Problem").selectOption("restore");
  await settled(page);
  assert.equal(await text(page, "#notes .warning, #answer"), "1 4 3 2 5");
});

test("in Chinese, mistakes are told in Chinese, and full-width digits work", async () => {
  const page = await open(RESTORE.replace("lang=en", "lang=zh-CN"));
  await page.getByText("检查你的答案").click();
  for (const [input, attempt, place, phrase] of [
    ["标题\n３\u3000０\u3000甲", "", "#messages", "第 2 行第 5 列：甲 不是数"],
    ["３\u3000０ ０ ７", "", "#messages", "不存在满足这些和的排列：从右往左推到位置 3 时"],
    ["２\u3000０ １", "１", "#verdict", "应有 2 个数，只有 1 个"],
    ["２\u3000０ １", "１\u3000２", "#verdict", "答案正确"],
  ]) {
    await page.locator("#input").fill(input);
    await page.locator("#attempt").fill(attempt);
    await submit(page, "检查");
    const told = await text(page, place);
    assert.ok(told.includes(phrase) && !/[a-z]/i.test(told), told);
  }
});

test("on a phone, the notes, the answer and the page come into view together", async () => {
  const page = await open("", PHONE);
  await page.locator("#input").fill("Input\n3\n2 5 6\nOutput\n3 2 1");
  await submit(page, "Explain");
  for (const part of ["#notes", "#answer", "iframe"]) {
    const box = await page.locator(part).boundingBox();
    assert.ok(box && box.y > -1 && box.y + box.height < PHONE.viewport.height + 1, part);
  }
});

test("a message sets its code as code, and names the count in a title", async () => {
  const page = await open(RESTORE);
  const told = async (/** @type {string} */ input) => {
    await page.locator("#input").fill(input);
    await submit(page, "Explain");
    return text(page, "#messages");
  };
  assert.doesNotMatch(await told("3\n0\u00a00\u00a0x"), /[`\\]/);
  assert.equal(await text(page, "#messages code"), "x");
  assert.match(await text(page, "#messages pre"), /^0 0 x/);
  await told("3\n0 a`b 0");
  assert.equal(await text(page, "#messages code"), "a`b");
  assert.match(await told("Input: 5\n0 1 1 1 10"), /the 5 in this title may be the count/);
  assert.doesNotMatch(await told("Input\n3\n0 0 7\nOutput\n2 1 3"), /pasted output/);
});

test("a small laptop shows the departures above the player", async () => {
  const device = { viewport: { width: 1366, height: 625 } };
  for (const link of [
    "",
    "#v=1&problem=queue&method=fast&lang=en&shape=random&n=2e3&seed=1&max=1e9&step=0",
  ]) {
    const page = await open(link, device);
    await captionAt(page, 0);
    assert.ok(await isInSight(page.frameLocator("iframe"), "#timeline button"), link);
  }
});
