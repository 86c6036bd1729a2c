// The page of `ninefold explain --html`, against the steps that the same command prints as data.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { MARKUP, assertAddressed, assertDark, assertNoSidewaysScroll, folder, ninefold, smallestText, visit } from "./harness.js";

const PUZZLE = ninefold("generate", "--seed=1", "--rating=8.3", "--timeout=1h").trim();
const { steps } = JSON.parse(ninefold("explain", PUZZLE, "--format=jsonl"));
ninefold("explain", PUZZLE, "--html", "steps.html");

/** As the page's `data-mark` has it. */
const mark = ({ cell, digit }) => `${(cell[1] - 1) * 9 + (cell[3] - 1)},${digit}`;
const marked = (page, role) => page.locator(`.grid .mark.${role}`).evaluateAll((all) => all.map((one) => one.dataset.mark));
const grid = (page) => page.locator(".digit").evaluateAll((all) => all.map((one) => one.textContent || ".").join(""));

/** A long step opens at its first branch. */
async function showWhole(page) {
  const button = page.getByRole("button", { name: "all together" });
  if ((await button.count()) > 0) await button.click();
}

test("each step shows its sentence and what it places and removes, and the last leaves the solution", () =>
  visit("steps.html", async (page) => {
    assert.equal(await grid(page), PUZZLE);
    for (const step of steps) {
      await showWhole(page);
      assert.equal(await page.textContent("#now p"), step.sentence);
      assert.deepEqual((await marked(page, "removed")).sort(), step.removals.map(mark).sort());
      assert.deepEqual(await marked(page, "placed"), step.placement ? [mark(step.placement)] : []);
      await page.keyboard.press("ArrowRight");
    }
    assert.equal(await grid(page), ninefold("solve", PUZZLE).trim());
    assert.equal(await page.locator(".grid .mark").count(), 0);
  }));

test("the hardest step is a click away, with an arrow for each link of its chains", () =>
  visit("steps.html", async (page) => {
    const index = steps.findIndex((step, at) => at > 0 && step.rating === 8.3);
    await page.click("#hardest");
    assert.equal(await page.textContent("#position"), `step ${index + 1} of ${steps.length}`);
    await showWhole(page);
    assert.equal(await page.locator(".link").count(), steps[index].chains.flat().flatMap((link) => link.causes).length);
    await page.click("#steps li:first-child a");
    assert.equal(await grid(page), PUZZLE);
  }));

test("the address follows the step", () =>
  visit("steps.html", async (page) => {
    await page.keyboard.press("Shift+ArrowRight");
    await assertAddressed(page, 11);
    await page.keyboard.press("End");
    await assertAddressed(page, steps.length + 1);
  }));

test("a large board keeps its pencilmarks legible, and scrolls to what each step changes", () => {
  writeFileSync(join(folder, "large.txt"), ninefold("generate", "--seed=1", "--layout=5x5", "--difficulty=singles", "--clues=80%"));
  ninefold("explain", "large.txt", "--html", "large.html");
  return visit("large.html", async (page) => {
    assert.ok((await smallestText(page, ".grid .mark")) >= 8);
    await assertNoSidewaysScroll(page);
    for (let jump = 0; jump < 5; jump += 1) {
      await page.keyboard.press("Shift+ArrowRight");
      const [mark, view] = [await page.locator("circle.placed").boundingBox(), await page.locator(".window").boundingBox()];
      assert.ok(mark.x >= view.x && mark.x < view.x + view.width && mark.y >= view.y && mark.y < view.y + view.height);
    }
  });
});

test("it fits a phone, and has a dark theme", () => {
  const check = async (page) => {
    await page.click("#hardest");
    await assertNoSidewaysScroll(page);
    await assertDark(page);
    assert.ok((await page.locator(".controls").boundingBox()).height < 90);
  };
  return visit("steps.html", check, 360, "dark");
});

test("a nested step opens one branch or inner chain at a time, and marks its contradiction", async () => {
  // Arto Inkala's "AI Escargot".
  const puzzle = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
  const all = JSON.parse(ninefold("explain", puzzle, "--format=jsonl")).steps;
  ninefold("explain", puzzle, "--html", "nested.html");
  const index = all.findIndex((step) => step.rating >= 9.7 && /-chain\).*a contradiction/s.test(step.sentence));
  const check = async (page) => {
    await page.locator("#scrubber").fill(String(index));
    const { chains, sentence } = all[index];
    assert.equal(await page.getAttribute("circle.clash", "data-mark"), mark(chains[0].at(-1)));
    assert.match(await page.textContent("#outline"), /both is and is not/);
    let opened = 0;
    for (const [branch, chain] of chains.entries()) {
      await page.locator("#branches button").nth(branch).click();
      const text = await page.textContent("#now p");
      assert.ok(text.length < sentence.length);
      assert.equal(await page.locator(".link").count(), chain.flatMap((link) => link.causes).length);
      const cited = [...text.matchAll(/(r\dc\d) is not (\d) \(by ([a-z-]+)\)/g)];
      const titles = cited.map(([, cell, digit, technique]) => `why ${cell} is not ${digit}: ${technique}`);
      assert.deepEqual(await page.locator("#inner button").allTextContents(), titles);
      for (const [at, [, cell, digit, technique]] of cited.entries()) {
        await page.locator("#inner button").nth(at).click();
        assert.ok((await page.textContent("#now h2")).endsWith(`› ${technique}`));
        const [removed, placed] = [await marked(page, "removed"), await marked(page, "placed")];
        assert.ok(removed.includes(mark({ cell, digit })), `${cell} ${digit}: ${removed} ${placed}`);
        opened += Number((await page.locator(".link").count()) > 0);
        await assertNoSidewaysScroll(page);
        await page.getByRole("button", { name: "the chain around it" }).click();
        assert.equal(await page.textContent("#now p"), text);
      }
    }
    assert.ok(opened > 0);
  };
  await visit("nested.html", check, 360);
  await visit("nested.html", async (page) => {
    await page.setViewportSize({ width: 800, height: 500 });
    await page.locator("#scrubber").fill(String(index));
    await showWhole(page);
    assert.ok((await page.locator("#now").evaluate((now) => (now.scrollTo(0, 99), now.scrollTop))) > 0);
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.locator("#now").evaluate((now) => now.scrollTop), 0);
  });
});

test("a name stays text, and a mistake is marked", async () => {
  const solution = ninefold("solve", PUZZLE).trim();
  // Renaming two digits makes a grid without a clash in which 18 cells are wrong.
  writeFileSync(join(folder, MARKUP), solution.replace(/[12]/g, (digit) => `${3 - digit}`));
  assert.throws(() => ninefold("explain", MARKUP, "--givens", PUZZLE, "--html", "mistake.html"), { status: 1 });
  await visit("mistake.html", async (page) => {
    assert.equal(await page.textContent("#title"), `${MARKUP}:1`);
    assert.equal(await page.locator('[data-role="mistake"]').count(), 18);
  });
});
