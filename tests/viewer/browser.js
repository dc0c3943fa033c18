// Makes pages with the release build, and opens them in the browsers on the PATH.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const binary = process.env.WALKPLOT ?? inProject("target/release/walkplot");
export const playgroundFile = process.env.PLAYGROUND ?? inProject("output/playground.html");

export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

export const folder = mkdtempSync(join(tmpdir(), "walkplot-viewer-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function walkplot(...flags) {
  return execFileSync(binary, ["--quiet", ...flags], { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
}

export function onThePath(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((path) => join(path, name))).find(existsSync);
  if (!found) throw new Error(`there is no ${names[0]} on the PATH`);
  return found;
}

export function launch() {
  return chromium.launch({ executablePath: onThePath("chromium", "chromium-browser", "google-chrome"), args: ["--disable-gpu", "--disable-quic"] });
}

/** Opens a page. Its `troubles` collects console errors, and requests for anything but itself. */
export async function open(browser, name, { hash = "", ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const address = pathToFileURL(resolve(folder, name)).href;
  page.troubles = [];
  page.on("console", (message) => message.type() === "error" && page.troubles.push(message.text()));
  page.on("pageerror", (error) => page.troubles.push(String(error)));
  page.on("request", (request) => [address, "blob:", "data:"].some((start) => request.url().startsWith(start)) || page.troubles.push(request.url()));
  await page.goto(address + hash);
  await settle(page);
  return page;
}

/** Waits until the viewer has drawn all that it was asked to, or the playground has no job. */
export async function settle(page) {
  if (await page.evaluate(() => "state" in document.body.dataset)) {
    return page.waitForFunction(() => document.body.dataset.state !== "busy", null, { timeout: 90_000 });
  }
  return page.evaluate(async () => {
    const running = await viewer;
    do await new Promise(requestAnimationFrame);
    while (running.frameRequest || running.draftTimer);
  });
}
