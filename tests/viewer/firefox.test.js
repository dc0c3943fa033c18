// Playwright drives only its own build of Firefox, so these use Puppeteer.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { folder, onThePath, playgroundFile, settle, walkplot } from "./browser.js";
import { colourOn } from "./viewer-user.js";

const browser = await puppeteer.launch({ browser: "firefox", executablePath: onThePath("firefox-esr", "firefox") });
after(() => browser.close());

async function open(name, hash = "") {
  const page = await browser.newPage();
  page.troubles = [];
  page.on("pageerror", (error) => page.troubles.push(String(error)));
  await page.goto(pathToFileURL(resolve(folder, name)).href + hash);
  return page;
}

const text = (page, id) => page.$eval(id, (element) => element.textContent);

test("Firefox opens the viewer", async () => {
  walkplot("--steps", "1M", "million.html");
  const page = await open("million.html");
  await settle(page);
  await page.click("#unvisited");
  await settle(page);
  assert.match(await text(page, "#info"), /^Square 159 at \(-4, -6\): not visited/);
  assert.deepEqual([await colourOn(page, [-4, -6]), page.troubles], [[255, 255, 0], []]);
});

test("Firefox opens the playground", async () => {
  const page = await open(playgroundFile, "#walk=A346429&steps=1M");
  await page.waitForFunction(() => document.querySelector("#picture").naturalWidth > 4000, { timeout: 90_000 });
  assert.match(await text(page, "#facts"), /smallest unvisited: 159/);
  assert.deepEqual(page.troubles, []);
});

test("in Firefox a typed rule is drawn, and Back undoes it", async () => {
  const page = await open(playgroundFile);
  const shows = (words) => page.waitForFunction((words) => document.querySelector("#facts").textContent.includes(words), { timeout: 90_000 }, words);
  await shows("2,015 steps");
  await page.click("#subject-team");
  await shows("walker 3");
  await page.type("#key-where", "n != 10");
  await page.waitForFunction(() => document.querySelector("#terms").textContent.startsWith("1, 12, 14"));
  await page.evaluate(() => history.back());
  await page.waitForFunction(() => document.querySelector("#terms").textContent.startsWith("1, 10, 12"));
  assert.deepEqual(page.troubles, []);
});

test("in Firefox a page on disk opens a file, and keeps it when it changes", async () => {
  const path = resolve(folder, "squares.txt");
  writeFileSync(path, "1, 10, 3, 6");
  const page = await open(playgroundFile);
  const lists = (terms) => page.waitForFunction((terms) => document.querySelector("#terms").textContent === terms, {}, terms);
  await page.waitForSelector("[data-state=ready]");
  await (await page.$("#file")).uploadFile(path);
  await lists("1, 10, 3, 6");
  writeFileSync(path, "1, 2, 3, 4, 5, 6, 7");
  await page.type("#key-terms", "3");
  await lists("1, 10, 3");
  assert.deepEqual(page.troubles, []);
});
