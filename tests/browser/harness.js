// What the tests of both pages share: the binary, a folder, and a browser that notes whatever goes wrong.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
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

/** Calls `check` with a file of the folder open. Fails if the page reports an error or asks for anything else. */
export async function visit(file, check, width = 1280) {
  const url = pathToFileURL(join(folder, file)).href;
  const page = await browser.newPage({ viewport: { width, height: 900 }, offline: true });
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
