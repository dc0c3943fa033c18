// The playground as a newcomer meets it: the pieces, the sentences, the tabs, files that fail, and a small phone.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { PHONE, folder, launch, open, playgroundFile, settle, walkplot } from "./browser.js";
import { click, drop, saved, state, type } from "./playground-user.js";

const browser = await launch();
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => browser.close());

const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 680 } };
const opened = (hash, options) => open(browser, playgroundFile, { hash, ...options });
const command = (page) => page.textContent("#command");
const sentences = (page) => page.textContent("#sentences");

async function zoomed(page) {
  await click(page, "#zoom");
  const viewer = page.frameLocator("#viewer");
  await viewer.locator("#caption", { hasText: "step" }).waitFor();
  await page.waitForFunction(() => document.querySelector("#viewer").contentDocument.readyState === "complete");
  return viewer;
}

test("it opens on the trapped knight, and another piece leaves no condition behind", async () => {
  const page = await opened("");
  assert.equal(await page.textContent("#about"), "The trapped knight");
  // A316667 has 2016 terms, and the last is 2084.
  assert.match(await sentences(page), /^A chess knight .*\. After 2,015 steps it is trapped on square 2084, with no move left\.$/);
  await type(page, "moves", "zebra");
  assert.deepEqual([await command(page), await page.textContent("#note")], ["walkplot --moves zebra walk.png", ""]);

  const published = await opened("#walk=A346429");
  await type(published, "colors", "magma");
  await click(published, "#piece-camel");
  assert.equal(await command(published), "walkplot --moves camel --colors magma walk.png");
  assert.equal(await published.textContent("#about"), "The camel");
  assert.match(await sentences(published), /^Move as a camel to the lowest unvisited square\. After 3,722 steps it is trapped on square 7081/);
  await type(published, "where", "n != 27");
  await click(published, "#piece-zebra");
  assert.match(await sentences(published), /^Move as a zebra to the lowest unvisited square where n != 27\./);
});

test("each piece's diagram lights just the moves that the command makes with that piece", async () => {
  const page = await opened("");
  for (const piece of ["knight", "camel", "zebra", "giraffe", "antelope", "king", "rook", "bishop", "queen"]) {
    const lit = await page.$eval(`#piece-${piece} canvas`, (canvas) => {
      const squares = Array.from({ length: 81 }, (_, index) => [index % 9, Math.floor(index / 9)]);
      const isLit = (square) => {
        const [red, , blue] = canvas.getContext("2d").getImageData(...square.map((at) => ((at + 0.5) * canvas.width) / 9), 1, 1).data;
        return red > 200 && blue < 100;
      };
      return squares.filter(isLit).map(([x, y]) => `${x - 4},${y - 4}`);
    });
    const moves = [];
    while (moves.length < lit.length) {
      const untried = moves.map((move) => `!(x == ${move.replace(",", " && y == ")})`);
      const where = ["abs(x) <= 4", "abs(y) <= 4", ...untried].join(" && ");
      const { last } = JSON.parse(walkplot("--moves", piece, "--where", where, "--steps", "1", "--format", "json", "-"));
      moves.push(`${last.x},${last.y}`);
    }
    assert.equal(lit.length, { rook: 16, bishop: 16, queen: 32 }[piece] ?? 8, piece);
    assert.deepEqual(lit.sort(), moves.sort(), piece);
  }
});

test("the king, the rook and the queen are said to follow the spiral, and an unknown piece lists the known ones", async () => {
  const page = await opened("");
  await type(page, "steps", "500");
  for (const piece of ["king", "rook", "queen"]) {
    await click(page, `#piece-${piece}`);
    assert.equal(await page.getAttribute(`#piece-${piece}`, "aria-pressed"), "true");
    assert.match(await sentences(page), new RegExp(`^Move as a ${piece} .* just follows the spiral`));
  }
  await click(page, "#piece-bishop");
  assert.match(await sentences(page), /It is not trapped in the 500 steps shown\.$/);
  await type(page, "moves", "horse");
  assert.match(await page.textContent("#mistake"), /knight, .*camel, zebra, giraffe, .*antelope, king, rook, bishop, queen/);
});

test("“Surprise me” draws a new rule each time, which walks far and does not just follow the spiral", async () => {
  const page = await opened("");
  await page.evaluate(() => {
    let seed = 1;
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  });
  for (let round = 0; round < 6; round++) {
    const before = await command(page);
    await click(page, "#surprise");
    assert.deepEqual([await state(page), await page.textContent("#about")], ["ready", "A surprise"]);
    assert.notEqual(await command(page), before);
    assert.match(await sentences(page), /^(Move|Step) .* \d+,\d{3} steps/);
    assert.doesNotMatch(await sentences(page), /follows the spiral|gives up/);
  }
});

test("each example has its own name and sentence, and everyday words find some", async () => {
  const page = await opened("");
  await page.click("#catalogue summary");
  const said = new Set();
  const examples = await page.locator("#thumbnails section:first-of-type button").all();
  for (const example of examples) {
    await example.click();
    await settle(page);
    assert.equal(await page.textContent("#about"), await example.locator("b").textContent());
    assert.ok((await sentences(page)).startsWith(await example.locator("span").textContent()));
    said.add(await sentences(page));
  }
  assert.ok(examples.length > 10 && said.size === examples.length);
  for (const word of ["chess", "Numberphile", "stuck"]) {
    await page.fill("#search", word);
    const found = await page.locator("#thumbnails b:visible").allTextContents();
    assert.ok(found.includes("The trapped knight") && !found.includes("Prime sums"), word);
  }
});

test("a file that changes on disk after it is opened can still be drawn and saved", async () => {
  const path = join(folder, "changing.txt");
  writeFileSync(path, "1, 10, 3, 6");
  const page = await opened("");
  await page.setInputFiles("#file", path);
  await settle(page);
  writeFileSync(path, "1, 2, 3, 4, 5, 6, 7");
  await type(page, "colors", "magma");
  assert.deepEqual([await state(page), await page.textContent("#terms")], ["ready", "1, 10, 3, 6"]);
  assert.match(String(await saved(page, "txt")), /^1 1\n2 10\n3 3\n4 6\n/m);
});

test("memory is blamed only when it ran out", async () => {
  const page = await opened("");
  const failWith = async (body) => {
    for (const worker of page.workers()) await worker.evaluate(`WebAssembly.instantiate = async () => { ${body} }; 0`);
    await click(page, "#new");
    return page.textContent("#status");
  };
  assert.equal(await failWith("throw new TypeError('no engine')"), "The job failed: TypeError: no engine");
  assert.match(await failWith("throw new WebAssembly.RuntimeError('unreachable')"), /ran out of memory/);
  await page.evaluate(() => (File.prototype.arrayBuffer = () => Promise.reject(new Error("it is gone"))));
  writeFileSync(join(folder, "gone.txt"), "1, 2");
  await drop(page, "gone.txt");
  assert.equal(await page.textContent("#status"), "gone.txt: the browser could not read it (Error: it is gone)");
  assert.ok(await page.isHidden("#opened"));
});

test("a file that fails cannot be saved as the previous walk, and stays open for the error's advice", async () => {
  const fibonacci = [1n, 2n];
  while (fibonacci.length < 120) fibonacci.push(fibonacci.at(-1) + fibonacci.at(-2));
  writeFileSync(join(folder, "fibonacci.txt"), fibonacci.map((term, index) => `${index + 1} ${term}\n`).join(""));
  const page = await opened("");
  await drop(page, "fibonacci.txt");
  assert.deepEqual([await state(page), await page.textContent("#opened-name")], ["failed", "fibonacci.txt"]);
  assert.equal(await page.locator("#saves button:enabled").count(), 0);
  const [, terms] = /terms = (\d+)/.exec(await page.textContent("#status"));
  await type(page, "terms", terms);
  assert.equal(await command(page), `walkplot --from fibonacci.txt --terms ${terms} walk.png`);
  assert.match(await page.textContent("#terms"), /^1, 2, 3, 5, 8, /);
});

test("a board that is typed before a file is opened is kept", async () => {
  writeFileSync(join(folder, "few.txt"), "1, 10, 3, 6");
  const page = await opened("");
  await type(page, "board", "diamond");
  await drop(page, "few.txt");
  assert.equal(await command(page), "walkplot --from few.txt --board diamond walk.png");
});

test("each tab keeps its rule, its marks and its colours, and a new rule follows to the graph and back", async () => {
  const page = await opened("");
  for (const [key, text] of Object.entries({ where: "n != 10", mark: "isprime(n); cyan", colors: "magma" })) await type(page, key, text);
  const walk = await command(page);
  for (const tabs of [["turtle"], ["graph"], ["graph", "board", "team"]]) {
    for (const tab of [...tabs, "walk"]) await click(page, `#subject-${tab}`);
    assert.equal(await command(page), walk, String(tabs));
  }
  await click(page, "#subject-graph");
  await type(page, "log", "y");
  await type(page, "moves", "camel");
  await click(page, "#subject-walk");
  assert.equal(await command(page), walk.replace("knight", "camel"));
  await click(page, "#piece-zebra");
  await click(page, "#subject-graph");
  assert.equal(await command(page), "walkplot graph --moves zebra --where 'n != 10' --log y graph.png");
});

test("the Turtle tab draws a turtle even if “turn” is empty", async () => {
  const page = await opened("#turn=1");
  await type(page, "steps", "3");
  await type(page, "turn", "");
  await type(page, "moves", "king");
  // It goes straight along the x axis. A king that chose its squares would give 1, 2, 3, 4.
  assert.equal(await page.textContent("#terms"), "1, 2, 11, 28");
});

test("the first click on a checkbox counts, even just above the help line", async () => {
  const page = await opened("", SMALL_PHONE);
  const heights = new Set();
  for (const field of await page.locator("#usual input").all()) {
    await field.focus();
    heights.add((await page.locator("#help").boundingBox()).height);
  }
  assert.equal(heights.size, 1);
  await page.focus("#key-draw");
  await page.$eval("#key-legend", (box) => scrollBy(0, box.getBoundingClientRect().bottom - document.querySelector("#help").getBoundingClientRect().top));
  const { x, y, width, height } = await page.locator("#key-legend").boundingBox();
  await page.mouse.click(x + width / 2, y + height - 3, { delay: 50 });
  assert.ok(await page.isChecked("#key-legend"));
});

test("a note covers nothing, goes away, and never passes for one about another rule", async () => {
  const page = await opened("");
  await zoomed(page);
  await page.clock.install();
  await saved(page, "toml");
  assert.equal(await page.textContent("#note"), "Saved walk.toml.");
  const [viewer, note] = await Promise.all(["#viewer", "#note"].map((id) => page.locator(id).boundingBox()));
  assert.ok(viewer.y + viewer.height <= note.y + 0.5);
  await page.clock.fastForward(10_000);
  assert.equal(await page.textContent("#note"), "");
  await saved(page, "toml");
  await type(page, "moves", "camel");
  assert.equal(await page.textContent("#note"), "");

  const download = page.waitForEvent("download");
  await page.evaluate(() => ["#saves [value=gif]", "#piece-zebra"].forEach((button) => document.querySelector(button).click()));
  await download;
  assert.equal(await page.textContent("#note"), "Saved walk.gif, from before your last change.");
});

test("in the zoomed picture a dropped file opens, and Escape stops a job", async () => {
  writeFileSync(join(folder, "dropped.txt"), "1, 10, 3, 6");
  const page = await opened("#walk=A346429");
  const viewer = await zoomed(page);
  await page.fill("#key-steps", "all");
  await page.waitForFunction(() => /\d steps/.test(document.querySelector("#status").textContent));
  await viewer.locator("canvas").first().click();
  await page.keyboard.press("Escape");
  assert.equal(await state(page), "stopped");
  await type(page, "steps", "50");
  await viewer.locator("#total", { hasText: "of 50" }).waitFor();
  assert.ok(await drop(page, "dropped.txt", viewer.locator("body")));
  assert.equal(await page.textContent("#terms"), "1, 10, 3, 6");
});

test("at 360 px nothing overflows, no tab's word breaks, and the sentences stay beside the picture", async () => {
  const page = await opened("", SMALL_PHONE);
  for (const tab of await page.locator("#subjects button").all()) {
    await tab.click();
    await settle(page);
    const lines = await tab.evaluate((button) => {
      const range = document.createRange();
      range.selectNodeContents(button);
      return range.getClientRects().length;
    });
    assert.deepEqual([lines, await page.evaluate(() => document.documentElement.scrollWidth)], [1, 360]);
    await page.locator("#key-colors").scrollIntoViewIfNeeded();
    const [story, picture] = await Promise.all(["#story", "#picture"].map((id) => page.locator(id).boundingBox()));
    assert.ok(story.y >= 0 && story.y + story.height <= picture.y + 0.5 && picture.height > 200);
    assert.ok(await page.$eval("#story", (story) => story.scrollHeight <= story.clientHeight));
  }
});

test("the help line's examples can be copied into their fields", async () => {
  for (const key of ["where", "rank", "mark", "spotlight", "text"]) {
    const page = await opened("");
    await type(page, "steps", "50");
    await page.click("#more summary");
    await page.focus(`#key-${key}`);
    assert.doesNotMatch(await page.textContent("#help"), /['`]/);
    await type(page, key, await page.textContent("#help code"));
    assert.equal(await state(page), "ready", key);
  }
});
