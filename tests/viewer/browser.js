// Makes pages with the release build, and opens them in the Chromium on the PATH.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const binary = process.env.WALKPLOT ?? fileURLToPath(new URL("../../target/release/walkplot", import.meta.url));

export const folder = mkdtempSync(join(tmpdir(), "walkplot-viewer-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function walkplot(...flags) {
  return execFileSync(binary, ["--quiet", ...flags], { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
}

export function launch() {
  const folders = process.env.PATH.split(delimiter);
  const found = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((path) => join(path, name))).find(existsSync);
  if (!found) throw new Error("there is no chromium on the PATH");
  return chromium.launch({ executablePath: found, args: ["--disable-gpu", "--disable-quic"] });
}

/** Opens a page. Its `troubles` collects console errors, and requests for anything but itself. */
export async function open(browser, name, { hash = "", ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const address = pathToFileURL(join(folder, name)).href;
  page.troubles = [];
  page.on("console", (message) => message.type() === "error" && page.troubles.push(message.text()));
  page.on("pageerror", (error) => page.troubles.push(String(error)));
  page.on("request", (request) => request.url().startsWith(address) || page.troubles.push(request.url()));
  await page.goto(address + hash);
  await settle(page);
  return page;
}

/** Waits until the viewer has drawn all that it was asked to. */
export function settle(page) {
  return page.evaluate(async () => {
    const running = await viewer;
    do await new Promise(requestAnimationFrame);
    while (running.frameRequest);
  });
}
