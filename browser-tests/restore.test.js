// What the page of restore shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dwindle, explain, press, stepThrough, text, texts } from "./support.js";

const SAMPLE = "5  0 1 1 1 10";
const SLOT = "#slots li:not(.labels)";

/**
 * One row of the positions, with `_` for a blank.
 * @param {import("playwright-core").Page} page
 * @param {string} part
 */
async function row(page, part) {
  return (await texts(page, `${SLOT} .${part}`)).map((cell) => cell || "_").join(" ");
}

test("the fast method fills the sample from the right, and checks it", async () => {
  const page = await explain("restore", SAMPLE);
  await press(page, "ArrowRight");
  assert.equal(await text(page, "#working"), "Unused below 5: 1 + 2 + 3 + 4 = 10");
  assert.equal(await text(page, "#values .term .element"), "1 2 3 4");

  const rows = await stepThrough(page, () => row(page, "element"));
  const filling = ["_ _ _ _ 5", "_ _ _ 2 5", "_ _ 3 2 5", "_ 4 3 2 5", "1 4 3 2 5"];
  assert.deepEqual([...new Set(rows)], filling);
  assert.equal(await text(page, "#working li:last-child"), "s5 = 1 + 4 + 3 + 2 = 10 ✓");
  assert.equal(await text(page, "#caption"), "1 4 3 2 5");
});

test("range-min takes the rightmost zero, and then subtracts", async () => {
  const page = await explain("restore --method range-min", SAMPLE);
  const rows = await stepThrough(page, () => row(page, "remainder"));
  const remainders = ["0 1 1 1 10", "_ 0 0 0 9", "_ 0 0 _ 7", "_ 0 _ _ 4", "_ _ _ _ 0"];
  assert.deepEqual([...new Set(rows)], [...remainders, "_ _ _ _ _"]);
  assert.equal(await row(page, "element"), "1 4 3 2 5");
});

for (const method of ["fast", "range-min"]) {
  const command = `restore --method ${method}`;

  test(`${method} ends at the step where nothing fits, with its sum exact`, async () => {
    const page = await explain(command, "2  0 18446744073709551615", { status: 1 });
    await press(page, "End");
    assert.match(await text(page, "#heading"), /nothing fits/);
    assert.match(await text(page, "#caption"), /no permutation has these sums/);
    assert.equal(await text(page, ".stuck .sum"), "18446744073709551615");
  });

  test(`${method} restores the sixty values that solve prints`, async () => {
    const input = dwindle("gen restore -n 60");
    const page = await explain(command, input);
    await press(page, "Shift+ArrowRight");
    assert.equal(await text(page, "#heading"), "Step 60 of 60");
    assert.equal(await row(page, "element"), dwindle("solve restore", input));
  });
}

test("a sum that the limit cuts short marks no placed value as a term", async () => {
  const page = await explain("restore --limit 3", "7  0 2 5 9 14 20 0");
  await press(page, "ArrowRight", "ArrowRight");
  assert.equal(await text(page, "#working"), "Unused below 7: 2 + 3 + … + 6 = 20");
  assert.equal(await text(page, "#values .term .element"), "5 6");
  assert.deepEqual(await texts(page, "#slots .term"), []);
});
