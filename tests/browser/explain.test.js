// The page of `ninefold explain --html`, against the steps that the same command prints as data.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { MARKUP, assertAddressed, assertNoSidewaysScroll, folder, ninefold, smallestText, visit } from "./harness.js";

const PUZZLE = ninefold("generate", "--seed=1", "--rating=8.3", "--timeout=1h").trim();
const { steps } = JSON.parse(ninefold("explain", PUZZLE, "--format=jsonl"));
ninefold("explain", PUZZLE, "--html", "steps.html");

/** As the page's `data-mark` has it. */
const mark = ({ cell, digit }) => `${(cell[1] - 1) * 9 + (cell[3] - 1)},${digit}`;
const marked = (page, role) => page.locator(`.grid .mark.${role}`).evaluateAll((all) => all.map((one) => one.dataset.mark));
const grid = (page) => page.locator(".digit").evaluateAll((all) => all.map((one) => one.textContent || ".").join(""));

test("each step shows its sentence and what it places and removes, and the last leaves the solution", () =>
  visit("steps.html", async (page) => {
    assert.equal(await grid(page), PUZZLE);
    for (const step of steps) {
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

test("it fits a phone", () => visit("steps.html", assertNoSidewaysScroll, 360));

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
