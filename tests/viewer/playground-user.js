// What a user does in the playground, for the tests that drive Chromium.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folder, settle } from "./browser.js";

export const state = (page) => page.getAttribute("body", "data-state");

export async function type(page, key, text) {
  await page.$eval(`#key-${key}`, (field) => field.closest("details")?.setAttribute("open", ""));
  await page.fill(`#key-${key}`, text);
  await settle(page);
}

export async function click(page, selector) {
  await page.click(selector);
  await settle(page);
}

export async function saved(page, extension) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(`#saves [value=${extension}]`)]);
  return readFileSync(await download.path());
}

/** Drops a file of the tests' folder on `target`. Returns whether the page kept the browser from opening the file itself. */
export async function drop(page, name, target = page.locator("#stage")) {
  const isHandled = await target.evaluate((element, [name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    return ["dragover", "drop"].every((type) => !element.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true })));
  }, [name, [...readFileSync(join(folder, name))]]);
  await settle(page);
  return isHandled;
}
