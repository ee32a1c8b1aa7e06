// What the page of queue shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dwindle, explain, isInSight, PHONE, press, stepThrough, text, texts } from "./support.js";

const SAMPLE = "5  2 2 6 4 5";
const WAITING = ".person:not(.gone)";

test("the sample's line passes through every state, and back", async () => {
  const page = await explain("queue", SAMPLE);
  const line = () => text(page, `${WAITING} .patience`);
  const states = [
    ["2 2 6 4 5"],
    ["1 2 6 4 5", "1 6 4 5", "1 4 4 5", "1 4 1 5", "1 4 1 1"],
    ["4 1 1", "3 1 1", "3 1", "3"],
    ["1", "", ""],
  ].flat();
  assert.deepEqual(await stepThrough(page, line), states);
  assert.equal(await text(page, "#narration p"), "Order of leaving 2 1 4 5 3");

  for (const state of states.toReversed()) {
    assert.equal(await line(), state);
    await press(page, "ArrowLeft");
  }
});

test("a departure is told in words, and moves up those behind", async () => {
  const page = await explain("queue", SAMPLE);
  await press(page, "Shift+ArrowRight");
  assert.equal(await text(page, "#caption"), "Person 2 at rank 2 loses 2 (2 → 0) and leaves.");
  assert.deepEqual(await texts(page, ".status"), [
    "rank 1",
    "leaves",
    "rank 2",
    "rank 3",
    "rank 4",
  ]);
  assert.deepEqual(await texts(page, "#timeline .round"), ["Round 1", "Round 2", "Round 5"]);
  assert.equal(await text(page, "#timeline button.past"), "2");
});

test("the arrow keys, the line and the timeline each pick a loss curve", async () => {
  const page = await explain("queue", SAMPLE);
  const curve = () => texts(page, "#curve-title, #curve .key");
  assert.deepEqual(await curve(), ["Loss curve of person 3", "patience 6", "leaves in round 5"]);
  await press(page, "ArrowDown");
  assert.deepEqual(await curve(), ["Loss curve of person 4", "patience 4", "leaves in round 2"]);
  await page.getByRole("button", { name: "Person 2, patience" }).click();
  assert.deepEqual(await curve(), ["Loss curve of person 2", "patience 2", "leaves in round 1"]);
  await page.getByTitle("Person 5 leaves in round 2").click();
  assert.deepEqual(await curve(), ["Loss curve of person 5", "patience 5", "leaves in round 2"]);
  assert.equal(await text(page, ".person.active .status"), "leaves");
});

test("the focus follows the chosen person, and Space then plays", async () => {
  const page = await explain("queue", SAMPLE);
  await press(page, "ArrowDown");
  assert.match((await page.locator(":focus").getAttribute("aria-label")) ?? "", /^Person 4,/);
  await press(page, "Space");
  assert.equal(await text(page, "#counter, #curve-title"), "1 / 12 Loss curve of person 4");
});

test("Tab reaches each departure", async () => {
  const page = await explain("queue", SAMPLE);
  await press(page, "ArrowDown", "Tab", "Tab", "Enter");
  assert.equal(await text(page, "#caption"), "Person 1 at rank 1 loses 1 (1 → 0) and leaves.");
});

test("a curve says why it bends, and why it ends", async () => {
  const page = await explain("queue", "5  0 3 6 6 30");
  assert.equal(await text(page, "#curve-title"), "Loss curve of person 5");
  assert.deepEqual((await texts(page, "#bends li")).slice(1, -1), [
    "Before this person's first turn, person 1 leaves, so the slope starts at 4.",
    "Bend at 1: person 4 leaves in round 2, which then costs 3.",
    "Bend at 2: person 2 leaves in round 3, which then costs 2.",
    "Bend at 3: person 3 leaves in round 4, which then costs 1.",
  ]);
  assert.match(await text(page, "#curve-note"), /round 23 .* lost 29, .* Round 24 brings it to 30/);
  assert.equal(await text(page, "#curve .last"), "last slope: 1 a round");
});

test("on a phone, picking a person brings their curve on screen", async () => {
  const page = await explain("queue", SAMPLE, { viewport: { width: 320, height: 568 } });
  assert.ok(!(await isInSight(page, "#plot")));
  await page.getByRole("button", { name: "Person 1, patience" }).click();
  assert.ok(await isInSight(page, "#plot"));
});

test("any scene looks the same however it is reached", async () => {
  const page = await explain("queue", "6  40 0 9 31 9 70");
  const look = () => text(page, ".patience, .status, #timeline .past");
  const scenes = await stepThrough(page, look);
  for (const scene of [3, 17, 1, 12, 8, 20]) {
    await page.getByRole("slider").fill(`${scene}`);
    assert.equal(await look(), scenes[scene]);
  }
});

test("numbers above 2^53 are exact", async () => {
  const page = await explain("queue", "2  9007199254740993 9223372036854775807");
  assert.equal(await text(page, ".patience"), "9007199254740993 9223372036854775807");
  await press(page, "ArrowRight");
  assert.equal(await text(page, "#heading"), "Rounds 1 to 9007199254740992");
  assert.equal(await text(page, ".patience"), `1 ${2n ** 63n - 1n - 2n * 2n ** 53n}`);
  assert.equal(
    await text(page, "#timeline li:last-child .round"),
    `Round ${2n ** 63n - 1n - 2n ** 53n}`,
  );
});

test("someone with no patience leaves in round 0", async () => {
  const page = await explain("queue", "2  0 1");
  await press(page, "ArrowUp", "ArrowRight");
  assert.equal(
    await text(page, "#narration p"),
    "Round 0 Person 1 has no patience, and leaves at once.",
  );
  assert.match(await text(page, "#curve-note"), /before the first round/);
});

test("sixty people leave in the order that solve prints", async () => {
  const input = dwindle("gen queue -n 60 --max 5000");
  const page = await explain("queue", input);
  await press(page, "End");
  const order = dwindle("solve queue", input);
  assert.equal(await text(page, "#timeline button.past"), order);
  assert.equal(await text(page, "#caption"), order);
});

test("a turn that costs more than is left says so", async () => {
  const page = await explain("queue", "3  9 9 2");
  await press(page, "Shift+ArrowRight");
  assert.equal(await text(page, "#caption"), "Person 3 at rank 3 has only 2 to lose, and leaves.");
});

test("on a phone, no number breaks across lines", async () => {
  for (const language of ["en", "zh"]) {
    const input = "2  123456789012345678 987654321098765432";
    const page = await explain(`queue --lang ${language}`, input, PHONE);
    const lines = () =>
      page.locator("b").evaluateAll((all) => all.map((it) => it.getClientRects().length));
    assert.deepEqual([...new Set((await stepThrough(page, lines)).flat())], [1]);
  }
});

test("picking a person leaves a long line where it is", async () => {
  const page = await explain("queue", dwindle("gen queue -n 60 --max 5000"), PHONE);
  await press(page, "ArrowRight", "ArrowRight");
  const scrolled = () => page.locator("#line").evaluate((line) => line.scrollTop);
  const person = page.getByRole("button", { name: "Person 48, patience" });
  await person.evaluate((card) => card.scrollIntoView({ block: "center" }));
  const before = await scrolled();
  await person.click();
  // The plot is drawn again when its size changes.
  await page.setViewportSize({ ...PHONE.viewport, width: 324 });
  await page.screenshot();
  assert.ok(before > 0 && Math.abs((await scrolled()) - before) < 50);
});
