import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { misplacedText } from "./charts.js";
import { MARKUP, assertDark, assertNoSidewaysScroll, colourAt, folder, study, visit } from "./harness.js";

const STRATEGIES = ["naive", "min-box", "dlx", "propagate:infer=singles,branch=min-any,order=rising", "sat", "simd"];
const TITLE = `${MARKUP} ${"W".repeat(120)}`;
const PAGE = "results/report.html";

writeFileSync(join(folder, MARKUP), ".4.3.....3..2...\n");
study(
  "results",
  `name = ${JSON.stringify(TITLE)}
  repeats = 2
  max_guesses = 5000
  strategies = ${JSON.stringify(STRATEGIES)}
  corpus = [{ path = ${JSON.stringify(MARKUP)} }, { builtin = "hard", sample = 12 }]`,
);

for (const width of [320, 768, 1400]) {
  test(`the page fits a window ${width} pixels wide`, () => {
    const check = async (page) => {
      for (const summary of await page.locator("summary").all()) await summary.click();
      await assertNoSidewaysScroll(page);
      const charts = await page.locator("figure > svg:visible").all();
      assert.equal(charts.length, 1 + 2 * 5);
      for (const chart of charts) assert.deepEqual(await chart.evaluate(misplacedText), []);
    };
    return visit(PAGE, check, width);
  });
}

for (const width of [360, 1280]) {
  test(`at ${width} pixels, the page and its charts have a dark theme`, () => {
    const check = async (page) => {
      await assertDark(page);
      for (const chart of await page.locator("figure > svg:visible").all()) {
        const { x, y, width } = await chart.boundingBox();
        assert.ok(Math.max(...(await colourAt(page, x + width - 12, y + 4))) < 40);
      }
    };
    return visit(PAGE, check, width, "dark");
  });
}

test("at 1280 pixels, a table has room for all its columns", () =>
  visit(PAGE, async (page) => {
    const hidden = await page.locator(".scroller").evaluateAll((all) => all.map((one) => one.scrollWidth - one.clientWidth));
    assert.deepEqual(hidden, [0, 0]);
  }));

test("names stay text", () =>
  visit(PAGE, async (page) => {
    assert.equal(await page.locator(".kicker").textContent(), `ninefold study · ${TITLE}`);
    assert.equal(await page.locator("h2").first().textContent(), MARKUP);
    assert.equal(await page.locator("img, script").count(), 0);
  }));

test("a strategy has one colour and one marker throughout, and shares neither", () =>
  visit(PAGE, async (page) => {
    // In tables and in keys alike, a strategy's marker comes just before its name.
    const looks = await page.locator("tbody .name, .charts text").evaluateAll((labels) =>
      labels.flatMap((label) => {
        const marker = label.querySelector("path") ?? label.previousElementSibling;
        const shape = marker.getAttribute("d")?.match(/^M[\d. ]+(m[^M]+)$/)?.[1];
        const isKey = label.querySelector("path") || !label.closest("svg").textContent.match(/Distribution|Box plot/);
        return shape && isKey ? [[label.textContent, marker.getAttribute("fill"), shape]] : [];
      }),
    );
    for (const name of ["min-box", "dlx", "sat", "simd"]) {
      const own = looks.filter(([label]) => label === name).map(String);
      assert.equal(own.length, 2 * 4, `${name} is in a table and three keys for each corpus`);
      assert.equal(new Set(own).size, 1, name);
    }
    for (const part of [1, 2]) assert.equal(new Set(looks.map((look) => look[part])).size, STRATEGIES.length);
  }));

test("each chart stands alone", async () => {
  const files = readdirSync(join(folder, "results")).filter((file) => file.endsWith(".svg"));
  assert.equal(files.length, 1 + 2 * 5);
  for (const file of files) {
    await visit(`results/${file}`, async (page) => {
      assert.equal(await page.locator("parsererror, img, script").count(), 0, file);
      assert.equal(await page.locator("rect").first().getAttribute("fill"), "#fff");
      const texts = await page.locator("text").allTextContents();
      assert.ok(texts.includes("dlx") && texts.some((text) => text.includes("(log scale)")), file);
      assert.notEqual(await page.title(), "");
    });
  }
});
