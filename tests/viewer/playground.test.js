import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";
import { PHONE, binary, folder, launch, open, playgroundFile, settle, walkplot } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const state = (page) => page.getAttribute("body", "data-state");
const picture = (page) => page.getAttribute("#picture", "src");
const opened = (hash, options) => open(browser, playgroundFile, { hash, ...options });

async function type(page, key, text) {
  await page.fill(`#key-${key}`, text);
  await settle(page);
}

async function saved(page, extension) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(`#saves [value=${extension}]`)]);
  return readFileSync(await download.path());
}

async function drop(page, name) {
  const dataTransfer = await page.evaluateHandle(([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(bytes)], name));
    return transfer;
  }, [name, [...readFileSync(join(folder, name))]]);
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
  await settle(page);
}

/** Runs the command that the page shows, as a user would paste it. */
async function checkAgainstTheCommand(page, ...extensions) {
  const outputs = extensions.map((extension) => `made.${extension}`).join(" ");
  const env = { PATH: dirname(binary) + delimiter + process.env.PATH };
  execFileSync("sh", ["-c", `${await page.textContent("#command")} --quiet --force ${outputs}`], { cwd: folder, env });
  for (const extension of extensions) {
    assert.ok((await saved(page, extension)).equals(readFileSync(join(folder, `made.${extension}`))), extension);
  }
  assert.deepEqual(page.troubles, []);
}

test("it is small, asks for nothing, and opens on the million steps", async () => {
  assert.ok(statSync(playgroundFile).size < 4_000_000);
  const page = await opened("");
  assert.equal(await page.textContent("#command"), "walkplot --walk A346429 --steps 1M a346429.png");
  assert.match(await page.textContent("#terms"), /^1, 2, 9, 8, 7, /);
  assert.match(await page.textContent("#facts"), /smallest unvisited: 159/);
  assert.match(await page.textContent("#caption"), /43\.8 units/);
  await checkAgainstTheCommand(page, "png", "txt");
});

test("a team, picked from the thumbnails, saves what the command writes", async () => {
  const page = await opened("#steps=9");
  await page.click("#catalogue summary");
  await page.click("#A395439");
  await settle(page);
  assert.equal(await page.inputValue("#key-walkers"), "3");
  await checkAgainstTheCommand(page, "png", "txt", "gif", "svg", "gp", "toml");
});

test("a typed rule loses its credit, and can be sent as a link", async () => {
  const page = await opened("#walk=A316667");
  await page.check("#key-legend");
  await type(page, "where", "gcd(n, cur) == 1 || n % 7 == 0");
  assert.equal(await page.textContent("#about"), "A rule of your own");
  await checkAgainstTheCommand(page, "png", "txt");
  await page.waitForURL(/where=/);
  const again = await opened(new URL(page.url()).hash);
  assert.equal(await again.textContent("#command"), await page.textContent("#command"));
});

test("a dropped b-file, recipe or picture opens", async () => {
  walkplot("--walk", "A306527", "--colors", "magma", "knight.png", "knight.toml", "b306527.txt");
  const page = await opened("#steps=9");
  for (const name of ["knight.png", "knight.toml"]) {
    await drop(page, name);
    assert.ok((await saved(page, "png")).equals(readFileSync(join(folder, "knight.png"))), name);
  }
  await drop(page, "b306527.txt");
  assert.equal(await page.textContent("#command"), "walkplot --from b306527.txt --board open-rectangle walk.png");
  await checkAgainstTheCommand(page, "png", "txt");
  writeFileSync(join(folder, "other.png"), "\x89PNG", "latin1");
  await drop(page, "other.png");
  assert.match(await page.textContent("#status"), /holds no recipe/);
});

test("a mistake is marked in its field, and the last good picture stays", async () => {
  const page = await opened("#walk=A346429");
  const good = await picture(page);
  await type(page, "where", "n > 1 && isprim(n)");
  assert.equal(await page.getAttribute("#key-where", "aria-invalid"), "true");
  assert.equal(await page.textContent("#mistake mark"), "isprim");
  assert.match(await page.textContent("#mistake"), /did you mean `isprime`/);
  assert.equal(await picture(page), good);
  await type(page, "where", "isprime(n)");
  assert.deepEqual([await page.locator("#mistake").count(), await state(page)], [0, "ready"]);
  assert.notEqual(await picture(page), good);
});

test("an endless rule shows its progress, and Stop or an edit ends it", async () => {
  const page = await opened("#walk=A346429");
  const begin = async (steps) => {
    await page.fill("#key-steps", steps);
    await page.waitForFunction(() => /\d steps/.test(document.querySelector("#status").textContent));
  };
  await begin("all");
  await page.click("#stop");
  assert.equal(await state(page), "stopped");
  await begin("1e12");
  await type(page, "steps", "7");
  assert.match(await page.textContent("#facts"), /7 steps/);
  while (page.workers().length > 1) await page.workers()[0].waitForEvent("close");
});

test("what comes from the address stays text, and a huge job waits for a click", async () => {
  const hostile = '</script><img src=x onerror="throw 1">';
  const page = await opened(`#${new URLSearchParams({ where: hostile, description: hostile, title: hostile, __proto__: "x", steps: "9" })}`);
  assert.equal(await page.inputValue("#key-where"), hostile);
  assert.equal(await page.textContent("#mistake code"), hostile);
  await type(page, "where", "");
  await page.click("#more summary");
  await type(page, "title", hostile);
  await page.click("#zoom");
  assert.equal(await page.frameLocator("#viewer").locator("h1").textContent(), hostile);
  assert.deepEqual([await page.locator("img[src=x]").count(), page.troubles], [0, []]);

  const huge = await opened("#walk=A346429&steps=6M&size=300");
  assert.deepEqual([await state(huge), await picture(huge)], ["stopped", null]);
  await huge.click("#draw");
  await settle(huge);
  assert.match(await huge.textContent("#facts"), /6,000,000 steps/);
});

test("it zooms, and the zoomed picture follows an edit", async () => {
  const page = await opened("#walk=A346429");
  await page.click("#picture");
  const viewer = page.frameLocator("#viewer");
  await viewer.locator("#unvisited").click();
  await viewer.locator("#info", { hasText: "Square 44" }).waitFor();
  await type(page, "steps", "77");
  await viewer.locator("#total", { hasText: "of 77" }).waitFor();
  assert.deepEqual(page.troubles, []);
});

test("it fits a phone, where the picture stays in view of a field, and works from the keyboard", async () => {
  const phone = await opened("#walk=A316667", PHONE);
  await phone.tap("#key-colors");
  const { y, height } = await phone.locator("#picture").boundingBox();
  assert.ok(y >= 0 && y + height < (await phone.locator("#key-colors").boundingBox()).y);
  assert.ok(await phone.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  const page = await opened("#steps=9");
  await page.focus("#catalogue summary");
  for (const key of ["Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await settle(page);
  assert.match(await page.textContent("#command"), /--walk A\d{6}/);
});
