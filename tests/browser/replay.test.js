import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  MARKUP, assertAddressed, assertDark, assertNoSidewaysScroll, colourOnGrid, distance, folder, ninefold, smallestText, visit,
} from "./harness.js";

const PUZZLE = ".43.8.25.6.............1.949....4.7....6.8....1.2....382.5.............5.34.9.71.";
const STRATEGIES = ["naive", "min-box"];
const BOTH = STRATEGIES.flatMap((name) => ["-s", name]);

ninefold("trace", PUZZLE, ...BOTH, "--html", "replay.html");
const lines = ninefold("trace", PUZZLE, ...BOTH, "--format", "jsonl").trim().split("\n").map((line) => JSON.parse(line));
const stepsOf = (strategy) => lines.filter((line) => line.strategy === strategy && "step" in line);
const LONGEST = stepsOf("naive").length;

const position = async (page) => Number(await page.locator("#scrubber").inputValue());
const lane = (page, index) => page.locator(".lane").nth(index);
const grid = async (panel) => (await panel.locator(".digit").allTextContents()).map((digit) => digit || ".").join("");

/** Checks each panel against what the JSON Lines say of its first `count` steps. */
async function assertShows(page, count) {
  assert.equal(await position(page), count);
  for (const [index, strategy] of STRATEGIES.entries()) {
    const steps = stepsOf(strategy).slice(0, count);
    const cells = [...PUZZLE];
    for (const { row, column, digit } of steps.filter((step) => step.row)) cells[row * 9 + column - 10] = digit ?? ".";
    const panel = lane(page, index);
    assert.equal(await grid(panel), cells.join(""));
    const total = (event) => steps.filter((step) => step.event === event).length.toLocaleString("en");
    assert.deepEqual(await panel.locator("dd").allTextContents(), ["guess", "place", "dead_end", "clear"].map(total));
    const depth = steps.at(-1)?.depth ?? 0;
    assert.equal(await panel.locator(".depth").textContent(), String(depth));
    assert.equal(await panel.locator('[data-kind="guess"]').count(), depth);
  }
}

test("the buttons step and jump", () =>
  visit("replay.html", async (page) => {
    await assertShows(page, 0);
    const presses = [["Back", 0], ["Step", 1], ["Step", 2], ["Back", 1], ["End", LONGEST], ["Step", LONGEST], ["Start", 0]];
    for (const [name, step] of presses) {
      await page.getByRole("button", { name }).click();
      await assertShows(page, step);
    }
  }));

test("it plays, pauses, and stops at the end", () =>
  visit("replay.html", async (page) => {
    await page.getByRole("button", { name: "Play" }).click();
    await page.waitForFunction(() => document.querySelector("#scrubber").valueAsNumber >= 3);
    await page.getByRole("button", { name: "Pause" }).click();
    const paused = await position(page);
    await page.waitForTimeout(500);
    await assertShows(page, paused);

    await page.getByLabel("Speed").selectOption("10000");
    await page.getByRole("button", { name: "Play" }).click();
    await page.getByRole("button", { name: "Play" }).waitFor();
    await assertShows(page, LONGEST);
  }));

test("the scrubber, the depth chart and a link seek both ways", () =>
  visit("replay.html", async (page) => {
    for (const step of [5000, 200, 1234]) {
      await page.locator("#scrubber").fill(String(step));
      await assertShows(page, step);
    }
    await lane(page, 0).locator(".chart").click();
    assert.ok(Math.abs((await position(page)) / LONGEST - 0.5) < 0.01);
    await page.goto(`${page.url()}#step=77`);
    await page.getByText("step 77 of").waitFor();
    await assertShows(page, 77);
  }));

test("the keyboard does it all, wherever the focus is", () =>
  visit("replay.html", async (page) => {
    const presses = [["ArrowRight", 1], ["Shift+ArrowRight", 101], ["ArrowLeft", 100], ["End", LONGEST], ["Home", 0]];
    for (const focus of ["body", "#scrubber", "#play", "#end", "#speed", "#link"]) {
      await page.locator(focus).focus();
      for (const [key, step] of presses) {
        await page.keyboard.press(key);
        assert.equal(await position(page), step, `${key} on ${focus}`);
      }
      for (const label of ["Pause", "Play"]) {
        await page.keyboard.press("Space");
        assert.equal(await page.locator("#play").textContent(), label, `Space on ${focus}`);
      }
      await page.keyboard.press("Home");
    }
    assert.equal(await page.inputValue("#speed"), "0");
  }));

test("Space plays after a click, the arrows step after a choice of speed, and both controls still take keys", () =>
  visit("replay.html", async (page) => {
    await page.getByLabel("Speed").focus();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    assert.deepEqual([await page.inputValue("#speed"), await position(page)], ["2", 1]);
    await page.getByRole("button", { name: "Step" }).click();
    await page.keyboard.press("Enter");
    assert.equal(await position(page), 3);
    await page.getByRole("button", { name: "Start" }).click();
    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.querySelector("#scrubber").valueAsNumber >= 1);
    assert.equal(await page.textContent("#play"), "Pause");
  }));

test("the address follows the step, however fast it changes, and fills no history", () =>
  visit("replay.html", async (page) => {
    const entries = await page.evaluate(() => history.length);
    await page.evaluate(() => Array.from({ length: 300 }, () => document.querySelector("#forward").click()));
    await assertAddressed(page, 300);
    await page.keyboard.press("Space");
    await page.waitForFunction(() => Number(location.hash.slice(6)) > 300);
    await page.keyboard.press("Space");
    await assertAddressed(page, await position(page));
    assert.equal(await page.evaluate(() => history.length), entries);
  }));

test("the first screen and the last step say how each search ended", async () => {
  const endings = [
    [[PUZZLE, "-s", "naive", "-s", "dlx", "--max-guesses", "5"], /naive stopped without an answer: the guess limit/, /stopped: the guess limit/],
    [[".".repeat(25), "-s", "simd", "-s", "dlx"], /simd cannot take this puzzle: \w+/, /unsupported: \w+/],
    [[PUZZLE.replace(".", "7"), "-s", "naive"], /There is no solution: naive takes/, /no solution$/],
  ];
  for (const [args, told, last] of endings) {
    assert.throws(() => ninefold("trace", ...args, "--html", "ending.html"), { status: 1 });
    await visit("ending.html", async (page) => {
      assert.match(await page.innerText("header"), told);
      await page.keyboard.press("End");
      assert.match(await lane(page, 0).locator(".action").innerText(), last);
      assert.equal(await lane(page, 0).getAttribute("data-state"), "unsolved");
    });
  }
});

test("panels wrap, and then scroll, to keep the digits of a large board legible", async () => {
  for (const [layout, width, columns] of [["5x5", 1280, 2], ["5x5", 360, 1], ["6x7", 1280, 1], ["3x3", 1280, 4]]) {
    const board = ninefold("generate", "--seed=1", "--kind=blanked", "--clues=90%", "--layout", layout).trim();
    writeFileSync(join(folder, "large.txt"), board);
    ninefold("trace", "large.txt", ...["dlx", "min-box", "propagate", "auto"].flatMap((name) => ["-s", name]), "--html", "large.html");
    const check = async (page) => {
      assert.ok((await smallestText(page, ".digit")) >= 10, layout);
      const lefts = await page.locator(".lane").evaluateAll((all) => all.map((one) => one.offsetLeft));
      assert.equal(new Set(lefts).size, columns, layout);
      await assertNoSidewaysScroll(page);
    };
    await visit("large.html", check, width);
  }
});

test("every strategy ends on the solution, on every kind of layout", async () => {
  const names = ["naive", "min-box", "dlx", "propagate", "sat", "simd", "auto"];
  const boards = [
    [names, PUZZLE],
    [["dlx"], ".".repeat(16), "--layout", "2x2+x"],
    [["dlx"], ".".repeat(16), "--layout", "jigsaw:AAABCABBCCDBCDDD"],
    [["dlx"], ".".repeat(256)],
  ];
  for (const [strategies, ...board] of boards) {
    ninefold("trace", ...board, ...strategies.flatMap((name) => ["-s", name]), "--html", "end.html");
    await visit("end.html", async (page) => {
      await page.keyboard.press("End");
      for (const [index, name] of strategies.entries()) {
        assert.equal(await grid(lane(page, index)), ninefold("solve", ...board, "-s", name).trim(), name);
        assert.equal(await lane(page, index).getAttribute("data-state"), "solution");
      }
      assert.equal(await page.locator("main .notice").count(), 0);
    });
  }
});

test("a long search is cut, and the page says so", () => {
  ninefold("trace", PUZZLE, ...BOTH, "--max-steps", "1000", "--html", "cut.html");
  return visit("cut.html", async (page) => {
    const notice = await lane(page, 0).locator(".notice").innerText();
    assert.ok(notice.includes(`first 1,000 of ${LONGEST.toLocaleString("en")} steps`), notice);
    assert.equal(await lane(page, 1).locator(".notice").count(), 0);
    await page.keyboard.press("End");
    await assertShows(page, 1000);
    assert.match(await lane(page, 0).locator(".action").innerText(), /cut here/);
  });
});

test("each rule is drawn in every panel, in its place, with a title and a key", () => {
  const rules = ["cage:r1c1,r1c2=10", "thermo:r3c1,r4c2", "ratio:r5c5,r5c6", "x-sum:r9c9-r9c1=20", "skyscraper:r9c9-r9c1=3"];
  const layout = ["3x3", ...rules, "anti-king"].join("+");
  ninefold("trace", ".".repeat(81), "--layout", layout, "-s", "auto", "-s", "propagate", "--html", "rules.html");
  const check = async (page) => {
    const names = await page.locator(".rules b").allTextContents();
    assert.deepEqual(names, ["cage.", "thermo.", "ratio.", "x-sum.", "skyscraper.", "anti-king."]);
    assert.ok((await smallestText(page, ".grid .small")) >= 8.9);
    for (const panel of await page.locator(".lane").all()) {
      assert.deepEqual([...new Set(await panel.locator("[data-rule] title").allTextContents())].sort(), rules.toSorted());
      const box = (selector) => panel.locator(selector).first().boundingBox();
      const [frame, whole] = [await box(".frame"), await box(".grid")];
      /** The middle of a shape, in cells from the top left, to the nearest half. */
      const middle = async (selector) => {
        const { x, y, width, height } = await box(selector);
        assert.ok(x + width <= whole.x + whole.width, selector);
        return [y + height / 2 - frame.y, x + width / 2 - frame.x].map((pixels) => Math.round((18 * pixels) / frame.width) / 2);
      };
      assert.deepEqual(await middle('[data-rule="cage"] .outline'), [0.5, 1]);
      assert.deepEqual(await middle('[data-rule="thermo"] circle'), [2.5, 0.5]);
      assert.deepEqual(await middle('[data-rule="ratio"] circle'), [4.5, 5]);
      assert.deepEqual(await middle('[data-rule="x-sum"] text'), [8.5, 9.5]);
      assert.ok((await middle('[data-rule="skyscraper"] text'))[1] >= 10);
    }
    await assertNoSidewaysScroll(page);
  };
  return visit("rules.html", check, 360);
});

test("a file's name stays text, and the page fits a phone", () => {
  writeFileSync(join(folder, MARKUP), `${PUZZLE}\n`);
  ninefold("trace", MARKUP, ...BOTH, "--html", "named.html");
  const check = async (page) => {
    assert.ok((await page.locator("#title").innerText()).includes(MARKUP));
    assert.ok((await page.title()).includes(MARKUP));
    assert.equal(await page.locator("img").count(), 0);
    await assertShows(page, 0);
    await assertNoSidewaysScroll(page);
  };
  return visit("named.html", check, 320);
});

test("a search that is stopped after a solution says so, and marks its step", async () => {
  const args = ["trace", ".".repeat(16), "-s", "dlx", "--limit", "9", "--max-guesses", "7"];
  assert.throws(() => ninefold(...args, "--html", "found.html"), { status: 1 });
  await visit("found.html", async (page) => {
    assert.match(await page.innerText("header"), /dlx found 3 solutions, and then stopped: the guess limit/);
    assert.equal((await page.getAttribute(".found", "d")).match(/M/g).length, 3);
    await page.locator(".solutions a").last().click();
    await page.locator(".action", { hasText: "solution" }).waitFor();
    assert.match(await grid(lane(page, 0)), /^\d{16}$/);
  });
});

const OVERLAPS = [
  "3x3+x+windoku",
  "quadruple:r4c1,r4c2,r5c1,r5c2=1,2",
  "cage:r5c2,r5c3=12",
  "renban:r9c3-r9c5",
  "whisper:r9c4,r9c5",
  "thermo:r1c3-r1c5",
];

for (const scheme of ["light", "dark"]) {
  test(`in the ${scheme} theme, no rule hides another, and each stands out`, async () => {
    // Whether it has a solution does not matter.
    const args = ["trace", ".".repeat(81), "--layout", OVERLAPS.join("+"), "-s", "naive", "--max-guesses", "1", "--html", "drawn.html"];
    assert.throws(() => ninefold(...args), { status: 1 });
    const check = async (page) => {
      const at = (row, column) => colourOnGrid(page, row, column);
      const [paper, shade, renban] = [await at(0.5, 6.5), await at(2.5, 1.5), await at(8.5, 2.8)];
      const differs = async (one, other, least, what) => assert.ok(distance(await one, other) > least, what);
      await differs(shade, paper, 12, "a window");
      await differs(at(2.5, 2.5), shade, 30, "a diagonal in a window");
      await differs(at(0.5, 3.5), paper, 40, "a thermometer");
      await differs(at(3, 0.5), paper, 100, "a box's line");
      await differs(renban, paper, 40, "a renban");
      assert.ok(distance(await at(8.5, 3.8), renban) < 5, "a renban on a whisper");
      for (const other of [paper, renban]) await differs(at(8.68, 3.8), other, 30, "a whisper round a renban");
      const box = (selector) => lane(page, 0).locator(selector).boundingBox();
      const [sum, circle] = [await box('[data-rule="cage"] text'), await box('[data-rule="quadruple"] circle')];
      assert.ok(sum.x >= circle.x + circle.width - 1);
      if (scheme === "dark") await assertDark(page);
    };
    await visit("drawn.html", check, 1280, scheme);
  });
}

test("at 360 pixels, a 9x9 with clues all round is whole, and the controls take two rows", async () => {
  const clues = ["cage:r1c1,r1c2=3", "sandwich:r2c1-r2c9=0", "skyscraper:r2c1-r2c9=3", "x-sum:r9c9-r9c1=20"];
  ninefold("trace", ".".repeat(81), "--layout", ["3x3", ...clues].join("+"), "-s", "auto", "--html", "clues.html");
  const check = async (page) => {
    assert.equal(await page.locator(".window").evaluate((view) => view.scrollWidth - view.clientWidth), 0);
    await assertNoSidewaysScroll(page);
    await page.keyboard.press("End");
    assert.ok((await page.locator(".controls").boundingBox()).height < 90);
  };
  await visit("clues.html", check, 360, "dark");
});
