// What the page of restore shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  dwindle,
  explain,
  isInSight,
  PHONE,
  PHONE_ON_ITS_SIDE,
  press,
  stepThrough,
  text,
  texts,
} from "./support.js";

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
  await press(page, "Shift+ArrowRight");
  assert.equal(await text(page, "#working li:first-child"), "1 + 2 + 3 + 4 = 10");
  assert.equal(await text(page, "#values .term .element"), "1 2 3 4");

  const rows = await stepThrough(page, () => row(page, "element"));
  const filling = ["_ _ _ _ 5", "_ _ _ 2 5", "_ _ 3 2 5", "_ 4 3 2 5", "1 4 3 2 5"];
  assert.deepEqual([...new Set(rows)], filling);
  assert.equal(await text(page, "#caption"), "1 4 3 2 5");
  await press(page, "ArrowLeft");
  assert.equal(await text(page, "#working"), "s5 = 1 + 4 + 3 + 2 = 10");
});

test("range-min takes the rightmost zero, and then subtracts", async () => {
  const page = await explain("restore --method range-min", SAMPLE);
  const rows = await stepThrough(page, () => row(page, "remainder"));
  const remainders = ["0 1 1 1 10", "_ 0 0 0 9", "_ 0 0 _ 7", "_ 0 _ _ 4", "_ _ _ _ 0"];
  assert.deepEqual([...new Set(rows)], [...remainders, "_ _ _ _ _"]);
  assert.equal(await row(page, "element"), "1 4 3 2 5");
});

test("the segment tree leaves a lazy tag, and pushes it down on the next descent", async () => {
  const page = await explain("restore --method range-min", SAMPLE);
  const tree = () => Promise.all([text(page, ".node .value"), text(page, ".tag:not(:empty)")]);
  assert.match(await text(page, "#working"), /The remainder ri is/);
  await press(page, "Shift+ArrowRight", "ArrowRight");
  assert.match(
    await text(page, "#working"),
    /\[2, 5\] is covered exactly by \[2, 2\] \[3, 3\] \[4, 5\]/,
  );
  assert.deepEqual(await tree(), ["0 0 0 0 0 1 10 ∞ 0", "−1"]);
  await press(page, "ArrowRight", "ArrowRight");
  assert.equal(await text(page, ".node.current .label"), "[4, 5]");
  await press(page, "ArrowRight");
  assert.match(await text(page, "#caption"), /push its lazy tag −1 down/);
  assert.deepEqual(await tree(), ["0 0 0 0 0 0 9 ∞ 0", ""]);
});

test("the Fenwick tree descends by halves, and removes upwards", async () => {
  const page = await explain("restore", "4  0 0 0 0");
  const scene = () => text(page, ".node:is(.current, .changed) :is(.label, .value)");
  assert.deepEqual((await stepThrough(page, scene)).slice(1, 8), [
    "t4 [1, 4] 10",
    "t2 [1, 2] 3",
    "t1 1",
    "",
    "t1 0",
    "t1 0 t2 [1, 2] 2",
    "t1 0 t2 [1, 2] 2 t4 [1, 4] 9",
  ]);
});

test("a tree is drawn for sixteen sums, and the page says why not for more", async () => {
  const sixteen = await explain("restore --method range-min", dwindle("gen restore -n 16"));
  assert.equal(await sixteen.locator(".node").count(), 31);
  const more = await explain("restore --method range-min", dwindle("gen restore -n 17"));
  assert.ok(await more.locator("#tree-panel").isHidden());
  assert.match(await text(more, "#working"), /at most 16 sums/);
});

for (const method of ["fast", "range-min"]) {
  const command = `restore --method ${method}`;

  test(`${method} ends at the step where nothing fits, with its sum exact`, async () => {
    const page = await explain(command, "2  0 18446744073709551615", { status: 1 });
    await press(page, "End");
    assert.match(await text(page, "#caption"), /nothing fits.*no permutation has these sums/);
    assert.match(await text(page, "#working"), /the mistake may be elsewhere/);
    assert.equal(await text(page, ".stuck .sum"), "18446744073709551615");
  });

  test(`${method} restores the sixty values that solve prints`, async () => {
    const input = dwindle("gen restore -n 60");
    const page = await explain(command, input);
    for (let step = 1; step <= 60; step++) {
      await press(page, "Shift+ArrowRight");
      assert.match(await text(page, "#heading"), new RegExp(`^Step ${step}:`));
    }
    assert.equal(await row(page, "element"), dwindle("solve restore", input));
  });
}

test("a sum that the limit cuts short marks no placed value as a term", async () => {
  const page = await explain("restore --limit 3", "7  0 2 5 9 14 20 0");
  await press(page, "ArrowRight", "ArrowRight");
  assert.equal(await text(page, "#working"), "2 + 3 + ... + 6 = 20");
  assert.equal(await text(page, "#values .term .element"), "5 6");
  assert.deepEqual(await texts(page, "#slots .term"), []);
});

test("the rightmost zero is still a zero when the caption names it", async () => {
  const page = await explain("restore --method range-min", SAMPLE);
  await press(page, "Shift+ArrowRight");
  assert.match(await text(page, "#caption"), /^The rightmost zero/);
  assert.equal(await text(page, ".node.current .value"), "0");
  assert.match(await text(page, "#tree-hint"), /ancestors' lazy tags/);
});

test("a sum that no value fits falls between two sums", async () => {
  const page = await explain("restore", "3  0 1 2", { status: 1 });
  await press(page, "End");
  assert.match(await text(page, "#caption"), /2 falls between the sums that two neighbouring/);
});

test("a lazy tag scrolls under the pinned caption", async () => {
  const page = await explain("restore --method range-min", SAMPLE, PHONE);
  await press(page, "Shift+ArrowRight", "ArrowRight");
  const isCovered = await page.locator(".tag:not(:empty)").evaluate((tag) => {
    scrollBy(0, tag.getBoundingClientRect().top - 20);
    const { x, y, width, height } = tag.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2)?.closest("#narration") !== null;
  });
  assert.ok(isCovered);
});

test("on a phone, a tree of sixteen scrolls to each node that a removal changes", async () => {
  const page = await explain("restore", dwindle("gen restore -n 16 --shape reversed"), PHONE);
  await press(page, "Shift+ArrowRight");
  for (const node of [1, 2, 4, 8, 16]) {
    await press(page, "ArrowRight");
    assert.ok(
      await isInSight(page, `.node.changed:has(sub:text-is("${node}")) .value`),
      `t${node}`,
    );
  }
});

test("a sum that is too large is called that, with the greatest values in sight", async () => {
  const page = await explain("restore", `150 ${"0 ".repeat(149)}99999`, { status: 1 });
  await press(page, "End");
  assert.match(await text(page, "#caption"), /the sum 99999 is too large.*at most 11175 here/);
  assert.ok(await isInSight(page, "#values li:last-child"));
});

test("on a phone, the working stays in sight at every step", async () => {
  for (const method of ["fast", "range-min"]) {
    for (const device of [PHONE, PHONE_ON_ITS_SIDE]) {
      for (const length of [5, 20]) {
        const input = dwindle(`gen restore -n ${length}`);
        const page = await explain(`restore --method ${method}`, input, device);
        for (let scene = 0; scene < 10; scene++) {
          const where = `${method}, ${device.viewport.width} wide, ${length} values, scene ${scene}`;
          assert.ok(!(await text(page, "#working")) || (await isInSight(page, "#working")), where);
          await press(page, "ArrowRight");
        }
      }
    }
  }
});
