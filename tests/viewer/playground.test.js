import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";
import { PHONE, binary, folder, launch, open, playgroundFile, settle, walkplot } from "./browser.js";
import { click, drop, saved, state, type } from "./playground-user.js";

const browser = await launch();
after(() => browser.close());

const picture = (page) => page.getAttribute("#picture", "src");
const opened = (hash, options) => open(browser, playgroundFile, { hash, ...options });

async function goBack(page) {
  const command = await page.textContent("#command");
  await page.goBack();
  await page.waitForFunction((command) => document.querySelector("#command").textContent !== command, command);
}

/** Runs the command that the page shows with more words, as a user would paste it. */
function run(command, more) {
  const env = { PATH: dirname(binary) + delimiter + process.env.PATH };
  return execFileSync("sh", ["-c", `${command} --quiet --force ${more}`], { cwd: folder, env, encoding: "utf8" });
}

async function checkAgainstTheCommand(page, ...extensions) {
  const outputs = extensions.map((extension) => `made.${extension}`).join(" ");
  run(await page.textContent("#command"), outputs);
  for (const extension of extensions) {
    assert.ok((await saved(page, extension)).equals(readFileSync(join(folder, `made.${extension}`))), extension);
  }
  assert.deepEqual(page.troubles, []);
}

test("it shows the licence notices that it was built with", async () => {
  const page = await opened("");
  assert.match(await page.textContent("#notices pre"), /Permission is hereby granted/);
});

test("it is small, asks for nothing, and draws a million steps", async () => {
  assert.ok(statSync(playgroundFile).size < 4_500_000);
  const page = await opened("#walk=A346429&steps=1M");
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
  assert.ok((await page.isVisible("#outdated")) && (await page.isDisabled("#saves [value=png]")));
  assert.doesNotMatch(await page.textContent("#mistake"), /--|walkplot/);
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
  assert.ok((await page.isVisible("#outdated")) && (await page.isDisabled("#saves [value=txt]")));
  await begin("1e12");
  await type(page, "steps", "7");
  assert.match(await page.textContent("#facts"), /7 steps/);
  while (page.workers().length > 2) await page.waitForTimeout(50);
});

test("what comes from the address stays text, and a huge job waits for a click", async () => {
  const hostile = '</script><img src=x onerror="throw 1">';
  const page = await opened(`#${new URLSearchParams({ where: hostile, description: hostile, title: hostile, __proto__: "x", steps: "9" })}`);
  assert.equal(await page.inputValue("#key-where"), hostile);
  assert.equal(await page.textContent("#mistake code"), hostile);
  await type(page, "where", "");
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
  assert.ok((await phone.locator("#saves [value=toml]").boundingBox()).y < y + height + 20);

  const page = await opened("#steps=9");
  await page.focus("#catalogue summary");
  for (const key of ["Enter", "Tab", "5", "1", "3", "2", "Tab", "Enter"]) await page.keyboard.press(key);
  await settle(page);
  assert.match(await page.textContent("#command"), /--walk A\d{6}/);
});

test("for every thumbnail the command that is shown gives the same terms and the same caption", async () => {
  const page = await opened("#steps=9");
  await page.click("#catalogue summary");
  const thumbnails = await page.locator("#thumbnails button").all();
  assert.ok(thumbnails.length > 100);
  for (const thumbnail of thumbnails) {
    await thumbnail.evaluate((button) => button.click());
    await settle(page);
    const [command, terms, caption] = await Promise.all(["#command", "#terms", "#caption"].map((id) => page.textContent(id)));
    assert.equal(await state(page), "ready", await page.textContent("#status"));
    const withoutItsFile = command.replace(/ \S+$/, "");
    run(command, "facts.json");
    assert.equal(JSON.parse(readFileSync(join(folder, "facts.json"))).caption, caption, command);
    // A board has no terms to print, and a graph has those of its walk.
    if (!command.startsWith("walkplot board")) {
      const walk = withoutItsFile.replace(/^walkplot graph/, "walkplot").replace(/ --(draw|mark) .*/, "");
      assert.equal(run(walk, "").trim(), terms, command);
    }
  }
});

test("each subject has just its own keys and buttons, and an example that runs", async () => {
  const page = await opened("#walk=trapped-knight");
  assert.match(await page.textContent("#facts"), /2,015 steps/);
  const has = async (...names) => Promise.all(names.map(async (name) => (await page.locator(`#key-${name}`).count()) === 1));
  const keys = { graph: "moves diagonal", turtle: "moves turn", team: "moves walkers", placement: "place walkers", filling: "fill", board: "" };
  const names = ["moves", "turn", "walkers", "place", "fill", "diagonal"];
  for (const [subject, own] of Object.entries(keys)) {
    await click(page, `#subject-${subject}`);
    const expected = names.map((name) => own.includes(name) || (name === "walkers" && ["graph", "turtle"].includes(subject)));
    assert.deepEqual(await has(...names), expected, subject);
    assert.equal(await page.isDisabled("#saves [value=txt]"), ["graph", "board"].includes(subject));
    assert.equal(await page.isDisabled("#zoom"), subject === "graph");
    await checkAgainstTheCommand(page, "png");
    await click(page, "#new");
    await checkAgainstTheCommand(page, "toml");
  }
  await page.click("#zoom");
  await page.frameLocator("#viewer").locator("#caption", { hasText: "squares of the spiral board" }).waitFor();
  assert.match(await (await opened("#walk=nothing")).textContent("#status"), /no published walk “nothing”/);
});

test("the thumbnails can be searched, and a link says that it is to a local file", async () => {
  const page = await opened("#steps=9");
  await page.click("#catalogue summary");
  await page.fill("#search", "ulam");
  assert.deepEqual(await page.locator("#thumbnails b:visible").allTextContents(), ["Ulam's spiral"]);
  await page.click("#link");
  await page.locator("#note", { hasText: "works only here" }).waitFor();
});

test("Back undoes a pick, an opened file and a run of edits", async () => {
  walkplot("--walk", "A306527", "--force", "b306527.txt");
  const page = await opened("#walk=A316667");
  await type(page, "where", "n % 5");
  await type(page, "where", "n % 7");
  await page.click("#catalogue summary");
  await click(page, "#A395439");
  await drop(page, "b306527.txt");
  await click(page, "#A306527");
  for (const expected of [/--from b306527/, /--walk A395439/, /--where 'n % 7'/, /--walk A316667/]) {
    await goBack(page);
    assert.match(await page.textContent("#command"), expected);
  }
});

test("a file can be closed, gives way to a rule, and loses nothing if it cannot be read", async () => {
  writeFileSync(join(folder, "squares.txt"), "1, 10, 3, 6");
  writeFileSync(join(folder, "empty.txt"), "no terms here\n");
  writeFileSync(join(folder, "turns.txt"), "LLRLRRR\n");
  const page = await opened("#walk=A327131");
  await drop(page, "empty.txt");
  assert.equal(await state(page), "failed");
  await click(page, "#close");
  assert.equal(await page.inputValue("#key-board"), "hex");
  assert.match(await page.textContent("#command"), /--walk A327131/);
  await drop(page, "turns.txt");
  assert.match(await page.textContent("#status"), /read as = directions/);
  await page.selectOption("#format", "directions");
  await settle(page);
  await checkAgainstTheCommand(page, "txt");
  await drop(page, "squares.txt");
  assert.equal(await page.textContent("#command"), "walkplot --from squares.txt walk.png");
  await type(page, "moves", "king");
  assert.equal(await page.textContent("#command"), "walkplot --moves king walk.png");
  await drop(page, "squares.txt");
  await page.reload();
  await settle(page);
  assert.match(await page.textContent("#status"), /draws the file squares.txt/);
  await click(page, "#close");
  assert.equal(await state(page), "ready");
});

test("no key has an effect unseen, a picture's length goes with its rule, and a typed author stays", async () => {
  const page = await opened("#walk=ant");
  for (const name of ["turn", "term", "offset", "rotate"]) assert.ok(await page.isVisible(`#key-${name}`), name);
  walkplot("--moves", "knight", "--steps", "20", "short.png");
  await drop(page, "short.png");
  await type(page, "moves", "zebra");
  assert.match(await page.textContent("#note"), /“steps” of 20 no longer holds/);
  assert.match(await page.textContent("#facts"), /then trapped/);
  const published = await opened("#walk=A316667");
  await published.click("#more summary");
  await type(published, "author", "A. Name");
  await type(published, "moves", "camel");
  assert.equal(await published.textContent("#command"), "walkplot --author 'A. Name' --moves camel walk.png");
});

test("every mistake marks a field, and speaks of no command", async () => {
  for (const [key, text] of [["where", "nosuch(n)"], ["colors", "black"], ["draw", "arcs"], ["mark", "n; blu"], ["start", "0"], ["where", "1 \\ 0"]]) {
    const page = await opened("#walk=A316667");
    if (key === "start") await page.click("#more summary");
    await type(page, key, text);
    assert.equal(await page.getAttribute(`#key-${key}`, "aria-invalid"), "true", text);
    assert.doesNotMatch(await page.textContent("#mistake"), /--|walkplot|shell/);
  }
});

test("an edit does not cancel a film that is being saved", async () => {
  const page = await opened("#walk=A346429&steps=300k");
  const download = page.waitForEvent("download");
  await page.click("#saves [value=gif]");
  await page.fill("#key-steps", "9");
  assert.equal((await download).suggestedFilename(), "a346429.gif");
});
