// What the tests of the pages share: the binary, a folder, and a browser that notes whatever goes wrong.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** A name that would make elements if it were read as markup. It can also name a file. */
export const MARKUP = `<!--<script><img src=x onerror=alert(1)>"'&amp;`;

export const folder = mkdtempSync(join(tmpdir(), "ninefold-browser-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function ninefold(...args) {
  return execFileSync(process.env.NINEFOLD, args, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

/** Runs a study file, and reports on it as if the machine had been quiet. `edit` may change each record. */
export function study(name, text, edit = () => {}) {
  writeFileSync(join(folder, `${name}.toml`), text);
  ninefold("study", "run", `${name}.toml`, "--out", name);
  const path = join(folder, name, "records.jsonl");
  const records = readFileSync(path, "utf8").trim().split("\n").map(JSON.parse);
  for (const record of records) edit(Object.assign(record, { cpu_percent: undefined }));
  writeFileSync(path, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  ninefold("study", "report", name);
  return records;
}

/** Calls `check` with a file of the folder open. Fails if the page reports an error or asks for anything else. */
export async function visit(file, check, width = 1280, colorScheme = "light") {
  const url = pathToFileURL(join(folder, file)).href;
  const page = await browser.newPage({ viewport: { width, height: 900 }, offline: true, colorScheme });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => request.url().split("#")[0] !== url && problems.push(`asked for ${request.url()}`));
  try {
    await page.goto(url);
    await check(page);
    assert.deepEqual(problems, []);
  } finally {
    await page.close();
  }
}

/** The size on the screen, in pixels, of the smallest text of a grid that `selector` finds. */
export function smallestText(page, selector) {
  const size = (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
  return page.evaluate(`Math.min(...[...document.querySelectorAll(${JSON.stringify(selector)})].map(${size}))`);
}

/** Waits until the address ends in `#step=N`, and checks that the link and a reload agree with it. */
export async function assertAddressed(page, step) {
  const shown = await page.textContent("#position");
  await page.waitForFunction((hash) => location.hash === hash, `#step=${step}`);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("link", { name: "Copy link" }).click();
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());
  await page.reload();
  assert.equal(await page.textContent("#position"), shown);
}

export async function assertNoSidewaysScroll(page) {
  const overflow = await page.locator("html").evaluate((html) => html.scrollWidth - html.clientWidth);
  assert.equal(overflow, 0);
}

/** The colour on the screen at a point of the window, as red, green and blue from 0 to 255. */
export async function colourAt(page, x, y) {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 }, fullPage: true });
  return page.evaluate(async (bytes) => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  }, [...png]);
}

/** The colour at a point of the first grid, in cells from its top left corner. */
export async function colourOnGrid(page, row, column) {
  const { x, y } = await page.locator(".grid").first().evaluate((svg, point) => {
    const { x, y } = new DOMPoint(...point).matrixTransform(svg.getScreenCTM());
    return { x: Math.floor(x + scrollX), y: Math.floor(y + scrollY) };
  }, [40 * column, 40 * row]);
  return colourAt(page, x, y);
}

/** How far apart two colours are, in the channel where they differ most. */
export const distance = (one, other) => Math.max(...one.map((channel, index) => Math.abs(channel - other[index])));

/** Checks that the page is dark by its own style, and that each visible text stands out from that. */
export async function assertDark(page) {
  assert.equal(await page.locator("html").evaluate((html) => getComputedStyle(html).colorScheme), "dark");
  assert.ok(Math.max(...(await colourAt(page, 1, 1))) < 40);
  const dim = await page.locator("h1, h2, p, td, th, dd, li, text:not(.placed, .removed, [data-rule=ratio] *)").evaluateAll((all) => {
    const ink = (one) => getComputedStyle(one)[one instanceof SVGElement ? "fill" : "color"];
    return all.filter((one) => one.textContent && Math.max(...ink(one).match(/\d+/g).map(Number)) < 140).map((one) => one.outerHTML);
  });
  assert.deepEqual(dim, []);
}
