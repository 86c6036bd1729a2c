// Reports of awkward studies: many strategies with like names, failures, variants, large boards and sweeps.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { misplacedText } from "./charts.js";
import { MARKUP, assertDark, assertNoSidewaysScroll, study as run, visit } from "./harness.js";

const WIDTHS = [360, 1280];
/** A small phone shows less than the window of the harness. */
const FIRST_SCREEN = 640;
const NAMES = ["none", "naked", "singles", "locked"].flatMap((infer) =>
  ["first", "min-cell", "min-any", "wdeg"].map((branch) => `propagate:infer=${infer},branch=${branch}`),
);
const FAILING = NAMES.slice(0, 4);

const study = (name, text, edit) => run(name, `repeats = 1\ntimeout = "60s"\n${text}`, edit);

// The times are made up, so that twelve strategies share the lead on any machine, and four leave puzzles unfinished.
study("many", `strategies = ${JSON.stringify(NAMES)}\nmax_guesses = 50\ncorpus = [{ builtin = "easy", sample = 12 }]`, (record) => {
  const isStopped = FAILING.includes(record.entrant) && record.puzzle < 5;
  Object.assign(record, { ns: 1000 * (record.puzzle + 1) * (FAILING.includes(record.entrant) ? 9 : 1) });
  Object.assign(record, isStopped ? { status: "stopped", solutions: undefined } : { status: "solved", solutions: 1 });
});

/** The words of an element that a line ends in the middle of. A spec may break after `:` and `,`, and a command anywhere. */
function brokenWords(root) {
  const walker = root.ownerDocument.createTreeWalker(root, 4);
  const broken = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement.closest("code")) continue;
    for (const { 0: word, index } of node.data.matchAll(/[^\s:,]+/g)) {
      const range = root.ownerDocument.createRange();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const tops = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
      if (tops.size > 1 && /propagate|=/.test(word)) broken.push(word);
    }
  }
  return broken;
}

for (const width of WIDTHS) {
  const open = (check) => () => visit("many/report.html", check, width);

  test(
    `at ${width} pixels, the first screen has a short headline and says who failed to finish`,
    open(async (page) => {
      assert.equal(await page.locator("h1").textContent(), "12 of the 16 strategies share the lead");
      const items = await page.locator(".shortfalls li").all();
      const texts = await Promise.all(items.map((item) => item.textContent()));
      assert.deepEqual(
        texts,
        FAILING.map((name) => `${name} did not finish 5 of 12 (limit 1m or 50 guesses) on easy`),
      );
      const box = await items.at(-1).boundingBox();
      assert.ok(box.y + box.height < FIRST_SCREEN);
    }),
  );

  test(
    `at ${width} pixels, the ranking chart has every name whole, and how many each solved`,
    open(async (page) => {
      const texts = await page.locator(".ranking:visible text").allTextContents();
      for (const name of NAMES) assert.ok(texts.join("").includes(name), name);
      assert.ok(texts.includes("solved") && !texts.join("").includes("…"));
      const count = (figure) => texts.filter((text) => text === figure).length;
      assert.deepEqual([count("12/12"), count("7/12")], [12, 4]);
    }),
  );

  test(
    `at ${width} pixels, no name breaks within a word, and nothing overlaps`,
    open(async (page) => {
      await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
      assert.deepEqual(await page.locator("body").evaluate(brokenWords), []);
      await assertNoSidewaysScroll(page);
      for (const chart of await page.locator("figure > svg:visible").all()) {
        assert.deepEqual(await chart.evaluate(misplacedText), []);
      }
    }),
  );
}

for (const kind of ["cactus", "profile"]) {
  test(`each of many curves in the ${kind} chart has a place to itself, under its name`, () =>
    visit(`many/${kind}-1-easy.svg`, async (page) => {
      const lines = page.locator("polyline[stroke-dasharray]");
      const boxes = await lines.evaluateAll((all) => all.map((line) => line.getBoundingClientRect().toJSON()));
      const meet = (a, b) => a !== b && a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
      assert.equal(boxes.length, NAMES.length);
      assert.ok(boxes.every((a) => !boxes.some((b) => meet(a, b))));
      const text = (await page.locator("text").allTextContents()).join("");
      for (const name of NAMES) assert.ok(text.includes(name), name);
    }));
}

test("a worst puzzle, pasted into a shell, is the same puzzle", async () => {
  const jigsaw = "jigsaw:AAABCABBCCDBCDDD";
  const layouts = { "3x3+x": 40, "3x2": 50, [jigsaw]: 30, "4x4": 1, "6x6": 90 };
  const corpus = ([layout, share]) =>
    `[[corpus]]\ngenerate = { count = 1, layout = "${layout}", kind = "blanked", clues = "${share}%" }`;
  const stored = study("worst", `task = "first"\nstrategies = ["auto"]\n${Object.entries(layouts).map(corpus).join("\n")}`);
  await visit("worst/report.html", async (page) => {
    const commands = await page.locator("details li code").allTextContents();
    assert.equal(commands.length, stored.length);
    for (const [index, command] of commands.entries()) {
      const script = `ninefold() { shift 3; "$NINEFOLD" convert --format jsonl "$@"; }; ${command}`;
      const read = JSON.parse(execFileSync("sh", ["-c", script], { encoding: "utf8" }));
      assert.ok(command.startsWith("ninefold solve -s auto "));
      assert.deepEqual([read.layout, read.puzzle], [stored[index].layout, stored[index].board]);
    }
  });
});

const sweep = (strategies) => `task = "first"
  max_guesses = 30
  x_label = ${JSON.stringify(MARKUP)}
  strategies = ${JSON.stringify(strategies)}
  [[corpus]]
  series = ["2x2", "2x3", "3x3"]
  x = { from = 0, to = 100, step = 20 }
  generate = { count = 3, layout = "{series}", kind = "blanked", clues = "{x}%" }`;
study("sweep", sweep(["naive", "min-box", "dlx"]));
study("crowded", sweep(NAMES.slice(0, 9)));

for (const width of WIDTHS) {
  for (const name of ["sweep", "crowded"]) {
    test(`at ${width} pixels, the ${name} report leads with its figure and has no section for each point`, () => {
      const check = async (page) => {
        const charts = await page.locator("figure > svg:visible").all();
        assert.equal(charts.length, width > 720 ? 1 : 3);
        if (name === "sweep") assert.ok((await charts[0].boundingBox()).y < FIRST_SCREEN);
        for (const chart of charts) assert.deepEqual(await chart.evaluate(misplacedText), []);
        assert.equal(await page.locator("section").count(), 3);
        assert.equal(await page.locator("h1").textContent(), `Success rate and time against ${MARKUP}`);
        assert.equal(await page.locator("img, script").count(), 0);
        await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
        await assertNoSidewaysScroll(page);
      };
      return visit(`${name}/report.html`, check, width);
    });
  }
}

/** Scrolls each table to its end, and gives the left and right edges of a column, in shares of the table's window. */
const edgesAtEnd = (page, column) =>
  page.locator(".scroller").evaluateAll((all, column) =>
    all.map((scroller) => {
      scroller.scrollLeft = scroller.scrollWidth;
      const [view, cell] = [scroller.getBoundingClientRect(), scroller.querySelector(column).getBoundingClientRect()];
      return [cell.left, cell.right].map((edge) => (edge - view.left) / view.width);
    }), column);

test("on a phone, a sweep's table keeps its x in view, and has a dark theme", () => {
  const check = async (page) => {
    await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    for (const [left, right] of await edgesAtEnd(page, "tbody .x")) assert.ok(left >= -0.01 && right < 0.5, `${left} ${right}`);
    await assertDark(page);
  };
  return visit("crowded/report.html", check, 360, "dark");
});

test("on a phone, a long name leaves room for the figures, and the winners come before the warnings", () => {
  const external = `[[external]]\nname = "${"W".repeat(40)}"\ncommand = ["sh", "-c", '"$NINEFOLD" solve']`;
  const corpora = ["easy", "minimal", "hard"].map((name) => `[[corpus]]\nbuiltin = "${name}"\nsample = 2`);
  study("long", `task = "first"\nseeds = 2\nmax_guesses = 99\nstrategies = ["dlx", "naive"]\n${[external, ...corpora].join("\n")}`);
  const check = async (page) => {
    for (const [, right] of await edgesAtEnd(page, "tbody .name")) assert.ok(right < 0.55, `${right}`);
    const [winners, warning] = [await page.locator(".winners").boundingBox(), await page.locator(".warning").first().boundingBox()];
    assert.ok(winners.y + winners.height < Math.min(FIRST_SCREEN, warning.y));
  };
  return visit("long/report.html", check, 360);
});
