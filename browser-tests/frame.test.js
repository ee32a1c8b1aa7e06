// What both pages share: the player, the themes, the fit, and the user's own text.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  dwindle,
  explain,
  isFirefox,
  isInSight,
  overhang,
  PHONE,
  PHONE_ON_ITS_SIDE,
  press,
  stepThrough,
  text,
} from "./support.js";

const LINE = "5  2 2 6 4 5";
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

test("Space presses a button that Tab led to, but plays after a click", async () => {
  const page = await explain("queue", LINE);
  await page.getByLabel("Step forward").click();
  assert.equal(await page.locator(":focus").getAttribute("id"), "forward");
  await press(page, "Space");
  assert.equal(await page.locator("#play").getAttribute("aria-label"), "Pause");
  await press(page, "Shift+Tab", "Shift+Tab", "Space");
  assert.equal(await text(page, "#counter"), "1 / 12");
});

const NEEDS_EMULATION = { skip: isFirefox && "Firefox's driver cannot emulate a dark system" };

test("the theme follows the system until it is switched", NEEDS_EMULATION, async () => {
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
        assert.equal(await overhang(page), 0, `${length} values, after ${key}`);
      }
      assert.ok(await page.locator("#slider").evaluate((slider) => slider.clientWidth > 200));
    }
  });

  test(`${command} shows five values whole on a phone's side`, async () => {
    const page = await explain(command, dwindle(`gen ${problem} -n 5`), PHONE_ON_ITS_SIDE);
    await press(page, "ArrowRight");
    assert.ok(await isInSight(page, problem === "queue" ? "#line" : "#figure"));
    assert.equal(await page.locator(".hint:not(:empty):not(:visible)").count(), 0);
  });

  test(`${command} keeps the caption and what it is about in sight on a phone`, async () => {
    const subject = ".person.active, .node.current .value, .node.changed .value, .cells .active";
    for (const device of [PHONE, PHONE_ON_ITS_SIDE]) {
      for (const length of [16, 60]) {
        const page = await explain(command, dwindle(`gen ${problem} -n ${length}`), device);
        for (const key of ["ArrowRight", "ArrowRight", "Shift+ArrowRight"].flatMap((key) => [
          key,
          key,
        ])) {
          await press(page, key);
          const where = `${device.viewport.width} wide, ${length} values, ${await text(page, "#counter")}`;
          const subjects = Array.from({ length: await page.locator(subject).count() }, (_, index) =>
            isInSight(page, `${subject} >> nth=${index}`),
          );
          const seen = await Promise.all(subjects);
          assert.ok(seen.length === 0 || seen.includes(true), where);
          assert.ok(((await page.locator("#heading").boundingBox())?.y ?? -1) >= 0, where);
        }
      }
    }
  });

  test(`${command} overprints no large number on a phone`, async () => {
    const input = "4  0 9223372036854775807 1 9223372036854775806";
    const page = await explain(command, input, { ...PHONE, status: problem === "queue" ? 0 : 1 });
    await press(page, "End");
    const cells = page.locator(".person, .cells li:not(.labels), .node");
    const spills = await cells.evaluateAll(
      (all) =>
        all.filter((cell) => {
          const numbers = [...cell.querySelectorAll(".patience, .sum, .remainder, .value")];
          return numbers.some((number) => number.scrollWidth > cell.clientWidth);
        }).length,
    );
    assert.deepEqual([spills, (await cells.count()) >= 4], [0, true]);
  });

  test(`${command} shows all of a long answer`, async () => {
    const input = dwindle(`gen ${problem} -n 100`);
    const page = await explain(command, input, PHONE);
    await press(page, "ArrowRight");
    await page.evaluate(() => scrollTo(0, 999));
    await press(page, "End");
    assert.ok(((await page.locator("#heading").boundingBox())?.y ?? -1) >= 0);
    assert.equal(await text(page, "#caption"), dwindle(`solve ${problem}`, input));
    assert.ok(
      await page.locator("#caption").evaluate((it) => it.scrollHeight <= it.clientHeight + 1),
    );
  });

  test(`${command} leaves alone the cells that a step does not change`, async () => {
    const shape = problem === "queue" ? "equal" : "reversed";
    const page = await explain(command, dwindle(`gen ${problem} -n 100 --shape ${shape}`));
    await press(page, "ArrowRight", "ArrowRight", "ArrowRight");
    const touched = await page.evaluate(() => {
      const observer = new MutationObserver(() => {});
      const everything = { subtree: true, attributes: true, childList: true, characterData: true };
      for (const list of document.querySelectorAll("#line, #timeline, #slots")) {
        observer.observe(list, everything);
      }
      document.getElementById("forward")?.click();
      const targets = observer.takeRecords().map(({ target }) => /** @type {Element} */ (target));
      return new Set(targets.map((target) => target.closest("li"))).size;
    });
    assert.ok(touched >= 2 && touched <= 4, `${touched} cells`);
  });

  test(`${command} speaks only Chinese when asked to`, async () => {
    const page = await explain(
      `${command} --lang zh`,
      problem === "queue" ? "3  0 9 4" : "3  0 0 3",
    );
    assert.equal(await page.locator("html").getAttribute("lang"), "zh-Hans");
    const scenes = await stepThrough(page, () => page.locator("body").innerText());
    const labels = await page
      .locator("[aria-label]")
      .evaluateAll((all) => all.map((it) => it.ariaLabel));
    const latin = new Set(
      [await page.title(), ...labels, ...scenes].join(" ").match(/[a-z]{3,}/gi),
    );
    for (const word of ["input", "txt", "Shift", "log", "lowbit"]) latin.delete(word);
    assert.deepEqual([...latin], []);
  });

  test(`${command} says what a limit leaves out`, async () => {
    const page = await explain(`${command} --limit 3`, dwindle(`gen ${problem} -n 1000`));
    assert.match(await page.locator("#omission").innerText(), /first 3 of 1000 .* --limit N/);
    const captions = await stepThrough(page, () => text(page, "#caption"));
    assert.match(captions.at(-1) ?? "", /^\d+ \d+ \d+ \.\.\.$/);
  });

  test(`${command} says that an empty input has no steps`, async () => {
    const page = await explain(command, "0");
    await press(page, "ArrowDown", "End");
    assert.match(await page.locator("#caption").innerText(), /no values/);
  });
}
