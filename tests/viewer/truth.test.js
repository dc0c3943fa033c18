// The viewer's words, numbers, controls and address agree with its picture.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, folder, launch, open, settle, walkplot } from "./browser.js";
import { aim, click, colourOn, coloursIn, find, goToStep, info, stepShown } from "./viewer-user.js";

const browser = await launch();
after(() => browser.close());
walkplot("--steps", "1M", "million.html");

function opened(flags, options) {
  walkplot(...flags.split(" "), "a.html");
  return open(browser, "a.html", options);
}

const caption = (page) => page.textContent("#caption");
const brightness = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue;

/** How far the digits on a square stand out from what they lie on, out of 255. */
async function contrastOn(page, square) {
  const levels = (await coloursIn(page, square, [-0.25, -0.07, 0.25, 0.07])).map(brightness);
  return Math.max(...levels) - Math.min(...levels);
}

test("any step can be reached, also on a phone, and played at any speed", async () => {
  const page = await open(browser, "million.html", PHONE);
  await goToStep(page, "4,681");
  await click(page, "#on");
  assert.equal(await stepShown(page), 4682);
  await click(page, "#back");
  await click(page, "#back");
  assert.equal(await stepShown(page), 4680);
  await goToStep(page, "abc");
  assert.deepEqual([await stepShown(page), await info(page)], [4680, "“abc” is not a step. Type a number from 0 to 1000000."]);
  await page.selectOption("#speed", "10");
  await page.click("#play");
  await page.waitForFunction(() => document.querySelector("#step").value === "4683");
});

test("the words follow the timeline", async () => {
  const page = await open(browser, "million.html");
  await goToStep(page, 4681);
  const { caption: ofTheStill } = JSON.parse(walkplot("--steps", "4681", "--format", "json", "-"));
  assert.match(await caption(page), /^The picture shows the walk after step 4681 .*square 44\..* 10\.6 units/);
  assert.ok((await caption(page)).endsWith(ofTheStill.slice(ofTheStill.indexOf("The path"))));
  await click(page, "#longest");
  assert.match(await info(page), /at step 4681/);
  await click(page, "#back");
  assert.doesNotMatch((await info(page)) + (await caption(page)), /4681/);
  assert.match(await find(page, 44), /not visited yet/);
  await goToStep(page, 973644);
  assert.match(await info(page), /: visited at step 973644/);
});

test("a team's words name the walker, and its blockers come when it is trapped", async () => {
  const page = await opened("--walk A395439 --marks all");
  assert.deepEqual(await page.locator("#walkers li").allTextContents(), ["Walker 1", "Walker 2", "Walker 3"]);
  assert.equal(await page.$eval("#walkers li:last-child", (sample) => sample.style.backgroundColor), "rgb(96, 214, 255)");
  assert.match(await find(page, 12), /visited at step 2 by walker 2/);
  await goToStep(page, 2000);
  assert.doesNotMatch(await caption(page), /blue dot/);
  assert.match(await caption(page), /A small square shows where each walker stands.*Walker 1 is orange/);
  await goToStep(page, 3000);
  assert.match(await caption(page), /The 8 blue dots/);
});

test("a number fits its highlight, and is shown where the highlights are unknown too", async () => {
  const page = await opened("--walk A336402 --highlight isprime(n)");
  const squareOf = (number) => page.evaluate(async (number) => (await viewer).walk.board.square(BigInt(number)), number);
  await find(page, 1061);
  for (const edge of [-0.335, 0.335]) {
    const [rim] = await coloursIn(page, await squareOf(1061), [edge, 0, edge, 0]);
    assert.ok(brightness(rim) > 60, `the digits pass the dot: ${rim}`);
  }
  const unknown = await page.evaluate(async () => {
    const { board, scene } = (await viewer).walk;
    return String(board.number([scene.markedRegion.right + 2, 0]));
  });
  assert.match(await find(page, unknown), /does not know if it is marked/);
  assert.ok((await contrastOn(page, await squareOf(unknown))) > 100);
  assert.match(await caption(page), /only inside the dashed frame/);
});

test("a window is where the page opens, and the caption is of all that it holds", async () => {
  const page = await opened("--window 0,0,9,9");
  assert.ok((await aim(page)).scale > 50);
  assert.match(await caption(page), /square 44/);
  assert.doesNotMatch(await caption(page), /Only the squares/);
});

test("after a close-up, Whole shows all of the walk, and one can zoom out further", async () => {
  for (const closeUp of ["--window 0,0,9,9", "--focus end"]) {
    const page = await opened(`--steps 1M ${closeUp}`);
    await click(page, "#whole");
    const [visible, extent] = await page.evaluate(async () => [(await viewer).camera.visible(), (await viewer).walk.extent()]);
    assert.ok(visible.left <= extent.left && visible.right >= extent.right && visible.bottom <= extent.bottom && visible.top >= extent.top);
    assert.ok(visible.top - visible.bottom < 1.2 * (extent.top - extent.bottom));
    await click(page, "#out");
    assert.ok((await aim(page)).scale < 0.5, closeUp);
  }
});

test("a text is called by its expression, in the answer and in the caption", async () => {
  const page = await opened("--steps 50 --text numdiv(n)");
  assert.match(await find(page, 12), /^Square 12 at \(2, 1\), numdiv\(n\) = 6: /);
  assert.match(await caption(page), /numbers on the squares.* are the values of numdiv\(n\)\./);
  assert.equal(await find(await opened("board --squares 49 --text n*n"), 3), "Square 3 at (1, 1): n*n = 9");
  assert.equal(await find(await opened("--walk A274640 --squares 49 --text x+7"), 2), "Square 2 at (1, 0): x+7 = 8");
  assert.doesNotMatch(await caption(await opened("--steps 50")), /values of/);
});

test("a complaint about a step goes once the timeline or the view moves on", async () => {
  const page = await opened("--steps 500");
  for (const button of ["#back", "#whole", "#play"]) {
    await goToStep(page, "abc");
    assert.match(await info(page), /“abc” is not a step/);
    await page.click(button);
    await page.waitForFunction(() => document.querySelector("#info").textContent === "");
  }
});

test("the hint about the longest step's other end stays only while the view is on one end", async () => {
  const page = await open(browser, "million.html");
  for (const leave of [() => click(page, "#whole"), () => goToStep(page, 100)]) {
    await click(page, "#longest");
    assert.match(await info(page), /Press again/);
    await leave();
    assert.match(await info(page), /^Longest step(?!.*Press again)/);
  }
});

test("the caption has the grid's line and the head only while they are drawn", async () => {
  const page = await opened("--steps 300 --grid", { hash: "#x=0&y=0&scale=5&step=0" });
  assert.doesNotMatch(await caption(page), /gray line|small square/);
  await click(page, "#on");
  assert.match(await caption(page), /A small square shows where it stands/);
  await click(page, "#origin");
  assert.match(await caption(page), /The gray line follows the numbering/);
});

test("numbers can be read on the head, on the longest step and on blockers", async () => {
  const head = await opened("--style print", { hash: "#x=6&y=41&scale=70&step=4999" });
  assert.ok((await contrastOn(head, await head.evaluate(async () => (await viewer).walk.at(4999)))) > 100);
  const line = await open(browser, "million.html", { hash: "#x=17&y=-12&scale=70&step=4681" });
  const white = (await coloursIn(line, [13, -9], [-0.25, -0.07, 0.25, 0.07])).filter((colour) => brightness(colour) > 250);
  assert.ok(white.length < 80 && (await contrastOn(line, [13, -9])) > 150, String(white.length));
  const trap = await opened("--walk trapped-knight", { hash: "#x=10&y=23&scale=70" });
  assert.ok((await contrastOn(trap, [11, 25])) > 130);
});

test("a button that would point at nothing is off, and hovering keeps an answer", async () => {
  const page = await opened("--walk trapped-knight");
  assert.ok(await page.isDisabled("#longest"));
  const answer = await find(page, 961);
  await page.mouse.move(200, 300);
  assert.match(await page.textContent("#hover"), /^Square/);
  assert.equal(await info(page), answer);
});

test("neither the title nor the caption is cut off", async () => {
  for (const options of [{}, PHONE, { ...PHONE, viewport: { width: 760, height: 360 } }]) {
    const page = await open(browser, "million.html", options);
    const isWhole = (text) => text.scrollHeight <= text.clientHeight && text.scrollWidth <= text.clientWidth && text.getBoundingClientRect().bottom <= document.documentElement.scrollHeight;
    assert.deepEqual([await page.$eval("h1", isWhole), await page.$eval("#caption", isWhole)], [true, true]);
  }
});

test("keys work after a button and on the slider, and are listed", async () => {
  const page = await open(browser, "million.html");
  const whole = await aim(page);
  for (const control of ["#origin", "#timeline"]) {
    await click(page, control);
    const { scale } = await aim(page);
    await page.keyboard.press("+");
    assert.equal((await aim(page)).scale, 1.5 * scale);
    await page.keyboard.press("0");
    await settle(page);
    assert.equal((await aim(page)).scale === whole.scale, control === "#origin");
  }
  await page.keyboard.press("Space");
  assert.equal(await page.textContent("#play"), "Pause");
  await page.keyboard.press("Space");
  const steps = await page.evaluate(async () => (await viewer).player.steps);
  await page.focus("#on");
  await page.keyboard.press("Space");
  await settle(page);
  assert.deepEqual([await page.textContent("#play"), await stepShown(page)], ["Play", steps + 1]);
  await page.keyboard.press("?");
  assert.ok(await page.isVisible("text=Play or pause"));
});

test("Shift and an arrow go to the next hexagon", async () => {
  const page = await opened("--walk A327131 --steps 99", { hash: "#x=0&y=0&scale=40" });
  await page.focus("canvas");
  for (let row = 1; row <= 9; row++) {
    await page.keyboard.press("Shift+ArrowUp");
    await page.keyboard.press("Enter");
    await settle(page);
    assert.match(await info(page), new RegExp(`at \\(0, ${row}\\)`));
  }
});

test("quick clicks add up, and only the main button drags", async () => {
  const page = await open(browser, "million.html", { hash: "#x=0&y=0&scale=5", reducedMotion: "no-preference" });
  await page.click("#in", { clickCount: 3 });
  await settle(page);
  assert.equal((await aim(page)).scale, 40);
  await page.mouse.move(300, 300);
  await page.mouse.down({ button: "middle" });
  await page.mouse.move(400, 400);
  assert.deepEqual(await aim(page), { x: 0, y: 0, scale: 40 });
});

test("Find takes points, and numbers as people write them", async () => {
  const page = await open(browser, "million.html");
  for (const text of ["2,3", "(2, 3)"]) assert.match(await find(page, text), /^Square 32 at \(2, 3\)/);
  for (const text of ["1e6", "1M", "1,000,000"]) assert.match(await find(page, text), /^Square 1000000 /);
  for (const text of ["1.000", "0", "2,3,4"]) assert.match(await find(page, text), /no square/);
});

test("the address keeps up with play, within Safari's ration", async () => {
  const page = await open(browser, "million.html", { hash: "#step=0" });
  await page.clock.install();
  await page.evaluate(() => {
    window.changes = 0;
    for (const name of ["pushState", "replaceState"]) {
      const change = history[name].bind(history);
      history[name] = (...state) => change(...state, window.changes++);
    }
  });
  await page.selectOption("#speed", "10");
  await page.click("#play");
  await page.clock.pauseAt(Date.now() + 5000);
  await page.evaluate(() => (window.changes = 0));
  for (let flight = 0; flight < 150; flight++) {
    await page.$eval(flight % 2 ? "#in" : "#end", (button) => button.click());
    await page.clock.fastForward(200);
  }
  assert.ok((await page.evaluate(() => window.changes)) < 100);
  const written = Number(/step=(\d+)/.exec(await page.evaluate(() => location.hash))[1]);
  assert.ok((await stepShown(page)) - written <= 10, `the address has step ${written} of ${await stepShown(page)}`);
});

test("Back undoes a flight, and a whole view is whole on any screen", async () => {
  const page = await open(browser, "million.html");
  const whole = await aim(page);
  await click(page, "#end");
  await page.waitForURL(/x=181/);
  await page.goBack();
  await page.waitForURL(/#step=1000000$/);
  await settle(page);
  assert.deepEqual(await aim(page), whole);
  const phone = await open(browser, "million.html", { hash: new URL(page.url()).hash, ...PHONE });
  const { left, right } = await phone.evaluate(async () => (await viewer).camera.visible());
  assert.ok(left < -540 && right > 540);
});

test("Find offers both readings of 250,300", async () => {
  const page = await open(browser, "million.html");
  await find(page, "250,300");
  assert.deepEqual(await page.locator("#readings button").allTextContents(), ["Square 250300", "The point (250, 300)"]);
  await click(page, "#readings button:last-child");
  assert.match(await info(page), /at \(250, 300\)/);
});

test("the step buttons stay put as the caption changes", async () => {
  for (const options of [{}, PHONE]) {
    const page = await opened("--walk A395439 --marks all", options);
    const place = await page.locator("#back").boundingBox();
    for (const step of [0, 7, 3000]) {
      await goToStep(page, step);
      assert.deepEqual(await page.locator("#back").boundingBox(), place);
    }
  }
});

test("the hover line follows a pan, the answer can be selected, and a reload keeps the step", async () => {
  const page = await open(browser, "million.html", { hash: "#x=0&y=0&scale=40&step=500" });
  const box = await page.locator("canvas").boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.keyboard.press("ArrowRight");
  await settle(page);
  assert.match(await page.textContent("#hover"), /^Square 11 at \(2, 0\)/);
  await find(page, 44);
  await page.click("#info", { clickCount: 3 });
  assert.match(await page.evaluate(() => String(getSelection())), /^Square 44 /);
  for (let count = 0; count < 4; count++) await click(page, "#on");
  await page.waitForURL(/step=504/);
  await page.reload();
  await settle(page);
  assert.equal(await stepShown(page), 504);
});

test("a tap may wobble", async () => {
  const page = await open(browser, "million.html", { hash: "#x=0&y=0&scale=40" });
  const box = await page.locator("canvas").boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (const aside of [3, -3, 3, 0]) await page.mouse.move(x + aside, y);
  await page.mouse.up();
  await settle(page);
  assert.match(await info(page), /^Square 1 /);
});

test("the longest step can be read, and the whole is of the steps that are shown", async () => {
  const page = await open(browser, "million.html");
  const shown = () => page.evaluate(async () => (await viewer).squares.labels().list.map(({ text }) => text));
  for (const end of ["145277", "116338"]) {
    await click(page, "#longest");
    assert.ok((await shown()).includes(end));
  }
  await goToStep(page, 100);
  await click(page, "#whole");
  assert.ok((await aim(page)).scale > 30);
});

test("marks, fillings and turned boards follow the timeline", async () => {
  const page = await opened("--fill n%3 --squares 99 --rotate 90 --mark value==0;magenta;cell", { hash: "#x=0&y=0&scale=60" });
  assert.equal(await find(page, "1,1"), "Square 3 at (1, 1): 0");
  assert.deepEqual(await colourOn(page, [-1, 1]), [255, 0, 255]);
  await goToStep(page, 1);
  assert.equal(await info(page), "Square 3 at (1, 1): not filled");
  assert.deepEqual([await colourOn(page, [-1, 1]), await contrastOn(page, [-1, 1]), page.troubles], [[0, 0, 0], 0, []]);
});

test("an entry's preview selects a field that it may not copy", async () => {
  walkplot("page", "--walk", "A306527", "--author", "A", "--frames", "2", "draft");
  const page = await browser.newPage();
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error));
  await page.goto(pathToFileURL(join(folder, "draft/index.html")).href);
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await page.click("section button");
  assert.deepEqual([await page.textContent("section button"), troubles], ["Selected: press Ctrl+C", []]);
});

test("on a phone, an entry's preview scrolls a wide diagram and wraps the sentences", async () => {
  walkplot("page", "--moves", "antelope", "--steps", "50", "--author", "A", "--frames", "2", "wide");
  const page = await (await browser.newContext(PHONE)).newPage();
  await page.goto(pathToFileURL(join(folder, "wide/index.html")).href);
  const lines = await page.$$eval("#EXAMPLE span", (spans) => spans.map((span) => ({ text: span.textContent, rows: new Set([...span.getClientRects()].map((box) => box.top)).size })));
  const diagram = lines.filter(({ text }) => text.includes("--"));
  assert.ok(diagram.length > 8 && diagram.every(({ rows }) => rows === 1) && lines.at(-1).rows > 1);
  assert.ok(await page.$eval("#EXAMPLE", (field) => field.scrollWidth > field.clientWidth));
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.viewport.width);
});
