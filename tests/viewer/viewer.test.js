import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { PHONE, folder, launch, open, settle, walkplot } from "./browser.js";
import { aim, click, colourOn, find, info, scrub, stepShown } from "./viewer-user.js";

const browser = await launch();
after(() => browser.close());
walkplot("--steps", "1M", "million.html");



test("the million-step page is small, loads alone, and finds a square", async () => {
  assert.ok(statSync(join(folder, "million.html")).size < 1_500_000);
  const page = await open(browser, "million.html");
  assert.equal(await find(page, 44), "Square 44 at (-2, -3): visited at step 973644");
  assert.match(await find(page, "no"), /no square/);
  assert.match(await page.textContent("#caption"), /square 159/);
  assert.ok(await page.evaluate(() => document.querySelector("canvas").width <= innerWidth));
  assert.deepEqual(page.troubles, []);
});

test("the buttons fly to the marks, which are live on the timeline", async () => {
  const page = await open(browser, "million.html");
  await click(page, "#unvisited");
  assert.match(await info(page), /^Square 159 .*not visited/);
  assert.deepEqual(await colourOn(page, [-4, -6]), [255, 255, 0]);
  await click(page, "#longest");
  assert.match(await info(page), /43.8 units at step 973504, from square 145277 to 116338/);
  await click(page, "#end");
  assert.deepEqual([(await aim(page)).x, (await aim(page)).y], [181, 514]);
  await click(page, "#origin");
  assert.deepEqual(await colourOn(page, [0, 0]), [255, 255, 255]);

  await scrub(page, 5000);
  await click(page, "#longest");
  assert.match(await info(page), /at step 4681/);
  await click(page, "#unvisited");
  assert.deepEqual(await colourOn(page, [-2, -3]), [255, 255, 0]);
  assert.notDeepEqual(await colourOn(page, [-4, -6]), [255, 255, 0]);
  await page.click("#play");
  await page.waitForFunction(() => document.querySelector("#timeline").valueAsNumber > 6000);
  await click(page, "#play");
  assert.equal(await page.textContent("#play"), "Play");
  assert.deepEqual(page.troubles, []);
});

test("a link brings back the view", async () => {
  const page = await open(browser, "million.html");
  await find(page, 777);
  await scrub(page, 4321);
  await page.waitForURL(/step=4321&square=777/);
  const again = await open(browser, "million.html", { hash: new URL(page.url()).hash });
  assert.equal(await stepShown(again), 4321);
  const picture = (page) => page.evaluate(() => document.querySelector("canvas").toDataURL());
  assert.ok((await picture(again)) === (await picture(page)));
  const garbled = await open(browser, "million.html", { hash: "#x=1e999&y=a&scale=-3&step=-1&square=x" });
  assert.deepEqual([garbled.troubles, await stepShown(garbled)], [[], 1000000]);
});

test("drag, wheel and keys move the view, and pointing tells the square", async () => {
  const page = await open(browser, "million.html", { hash: "#x=0&y=0&scale=40" });
  const box = await page.locator("canvas").boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x + 40, y - 40);
  assert.equal(await page.textContent("#hover"), "Square 3 at (1, 1): visited at step 8");
  await page.mouse.down();
  await page.mouse.move(x + 120, y - 40);
  await page.mouse.up();
  assert.deepEqual(await aim(page), { x: -2, y: 0, scale: 40 });
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("+");
  assert.deepEqual(await aim(page), { x: -2, y: 2, scale: 60 });
  await page.keyboard.press("Enter");
  await settle(page);
  assert.match(await info(page), /^Square 17 /);
  await page.mouse.wheel(0, 300);
  await page.waitForFunction(() => /scale=2\d\./.test(location.hash));
});

test("on a phone a tap tells the square and a pinch zooms", async () => {
  const page = await open(browser, "million.html", { hash: "#x=0&y=0&scale=40", ...PHONE });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await page.tap("canvas");
  await settle(page);
  assert.match(await info(page), /^Square 1 .*the start/);
  const session = await page.context().newCDPSession(page);
  for (const [type, spread] of [["touchStart", 40], ["touchMove", 60], ["touchMove", 80]]) {
    const touchPoints = [-1, 1].map((side) => ({ x: 195 + side * spread, y: 400, id: side + 1 }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await page.waitForFunction(() => /scale=80&/.test(location.hash));
});

test("a screenshot agrees with the PNG", async () => {
  const looks = [
    "--steps 5000 --scale 8",
    "--steps 25000 --scale 4",
    "--steps 400k --scale 1",
    "--steps 1M --scale 0.5",
    "--walk A327131 --steps 900 --scale 16",
    "--walk A348022 --steps 900 --draw cells --scale 8",
    "--walk A377015 --steps 900 --draw path,dots --color-by visits --scale 16",
    "--steps 5000 --spotlight dx==0 --scale 8",
    "--walk A347358 --steps 200 --on-top early --scale 16",
    "--walk A395439 --scale 8",
    "--walk A392177 --scale 1",
    "--walk A392177 --squares 1M --scale 0.45",
    "board --where isprime(n) --squares 400k --scale 0.75",
    "board --board hex --where n%7<3 --squares 1M --scale 0.3",
    "--walk A274640 --squares 200k --scale 0.6",
    "--walk A377015 --steps 400k --draw cells --color-by visits --marks none --scale 0.4",
    "--steps 90k --draw cells --spotlight dx==0 --mark isprime(n);white;cell --marks none --scale 0.7",
    "--board hex --place knight --walkers 3 --steps 500 --scale 16",
    "--walk A347358 --steps 900 --scale 6",
    "board --board triangle --where n%3 --squares 500 --rotate 120 --scale 16",
    "--board 9x6 --moves knight --rank exits --flip x --rotate 90 --marks none --scale 24",
  ];
  for (const flags of looks.map((look) => look.split(" "))) {
    const [{ width, height, scale, origin_px: [x, y] }] = JSON.parse(walkplot(...flags, "a.png", "a.html", "--format", "json", "-")).pictures;
    const page = await open(browser, "a.html", { viewport: { width: 1280, height: 1100 } });
    const box = await page.locator("canvas").boundingBox();
    await page.evaluate(async (aim) => {
      const running = await viewer;
      running.camera.point({ x: (running.camera.width / 2 - aim.x) / aim.scale, y: (aim.y - running.camera.height / 2) / aim.scale, scale: aim.scale });
      running.draw();
    }, { x, y, scale });
    const shot = PNG.sync.read(await page.screenshot({ clip: { x: box.x, y: Math.round(box.y), width, height } }));
    const still = PNG.sync.read(readFileSync(join(folder, "a.png")));
    const mean = still.data.reduce((sum, channel, at) => sum + Math.abs(channel - shot.data[at]), 0) / (3 * width * height);
    assert.ok(mean < 4, `${flags}: a channel differs by ${mean} on average`);
  }
});

/** The mean colour of each block of an image. */
function blocks({ data, width, height }, side) {
  const columns = Math.floor(width / side);
  const means = new Float64Array(3 * columns * Math.floor(height / side));
  for (let y = 0; y < height - (height % side); y++) {
    for (let x = 0; x < columns * side; x++) {
      for (let channel = 0; channel < 3; channel++) {
        means[3 * (Math.floor(y / side) * columns + Math.floor(x / side)) + channel] += data[4 * (y * width + x) + channel] / side ** 2;
      }
    }
  }
  return means;
}

test("one page agrees with the still at every scale", async () => {
  const subjects = [
    "--steps 60k",
    "--walk A347358",
    "--walk A395439",
    "--board hex --steps 30k --flip y --rotate 60",
    "--walk A274640 --squares 40401",
    "--board 40x40 --moves knight --rank exits",
    "--moves knight --stuck back --steps 60k --mark (x+y)%2;tan;cell",
    "--steps 30k --colors grey --mark isprime(n);red;cell --mark n%7==0&&visits;cyan --mark n%11==0;yellow;cross --mark n%13==0;lime;ring",
  ];
  const faults = [];
  for (const flags of subjects.map((subject) => [...subject.split(" "), "--marks", "none"])) {
    walkplot(...flags, "a.html");
    const page = await open(browser, "a.html", { viewport: { width: 1000, height: 1000 } });
    for (const scale of [0.5, 1.5, 3, 8, 40]) {
      // The numbers, which the page writes wherever they fit, would differ by their font.
      await page.evaluate(async () => ((await viewer).squares.labels = () => null));
      const reach = Math.min(90, Math.floor(220 / scale));
      const facts = walkplot(...flags, "--scale", String(scale), "--window", [-reach, -reach, reach, reach].join(), "a.png", "--format", "json", "-");
      const [{ width, height, origin_px: [x, y] }] = JSON.parse(facts).pictures;
      const data = await page.evaluate(async ({ x, y, scale, width, height }) => {
        const running = await viewer;
        running.camera.aim = { x: (running.camera.width / 2 - x) / scale, y: (y - running.camera.height / 2) / scale, scale };
        running.draw();
        return running.context.getImageData(0, 0, width, height).data;
      }, { x, y, scale, width, height });
      const [ours, still] = [{ data, width, height }, PNG.sync.read(readFileSync(join(folder, "a.png")))].map((image) => blocks(image, 12));
      const mean = still.reduce((sum, channel, at) => sum + Math.abs(channel - ours[at]), 0) / still.length;
      if (process.env.SHOW) console.log(flags.join(" "), scale, mean);
      if (!(mean < 10)) faults.push(`${flags.join(" ")} at ${scale} px: ${mean}`);
    }
  }
  assert.deepEqual(faults, []);
});

test("a draft of shrunken cells is close to the finished frame, at any step", async () => {
  walkplot("--walk", "A377015", "--steps", "200k", "--draw", "cells", "a.html");
  const page = await open(browser, "a.html", { hash: "#x=0&y=0&scale=0.2", viewport: { width: 500, height: 600 } });
  for (const steps of [200000, 50000, 120000]) {
    const frames = await page.evaluate(async (steps) => {
      const { layers, raster, walk } = await viewer;
      return [false, true].map((isDraft) => {
        layers.paint(raster, walk.scene.looks.plain.findLast(({ scale }) => scale <= 0.2), steps, isDraft);
        return { data: raster.image.data.slice(), width: raster.width, height: raster.height };
      });
    }, steps);
    const [finished, draft] = frames.map((frame) => blocks(frame, 12));
    assert.ok(Math.max(...finished) > 200 && finished.every((channel, at) => Math.abs(channel - draft[at]) < 6), String(steps));
  }
});

test("the page numbers every board as the engine does", async () => {
  const boards = "spiral diamond double-spiral quadruple-spiral open-rectangle shells antidiagonal zigzag half-zigzag hex triangle 20x30";
  for (const board of boards.split(" ")) {
    const start = [...Array(300).keys(), ...(board === "20x30" ? [599, 333] : ["499999999999999999", "123456789012345678"])].join();
    const rows = walkplot("--board", board, "--first", "0", "--start", start, "--steps", "301", "b.html", "--format", "csv", "-").trim().split("\n").slice(1);
    const page = await open(browser, "b.html");
    const wrong = await page.evaluate(async (rows) => {
      const { board, xs } = (await viewer).walk;
      return rows.map((row) => row.split(",")).filter(([step, n, x, y]) => `${board.square(BigInt(n))} ${board.number([+x, +y])} ${xs[step]}` !== `${x},${y} ${n} ${x}`);
    }, rows);
    assert.deepEqual([wrong, page.troubles], [[], []], board);
  }
});

test("labels, revisits and a hostile title come through", async () => {
  const title = '</script><script>throw 1</script> & "more"';
  writeFileSync(join(folder, "path.csv"), "x,y\n0,0\n40,1\n0,0\n-1,0\n");
  walkplot("--from", "path.csv", "--label", "-n*n", "--mark", `isprime(n);;;${title}`, "--grid", "--title", title, "c.html");
  const page = await open(browser, "c.html");
  assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);
  assert.equal(await find(page, 1), "Square 1 at (0, 0), label -1: the start, step 0, and again at 2");
  assert.deepEqual(page.troubles, []);
  walkplot("--steps", "0", "none.html");
  assert.deepEqual((await open(browser, "none.html")).troubles, []);
});

test("ten million steps open, can be explored, and are drawn from a map when they are crowded", async () => {
  walkplot("--steps", "10M", "ten.html");
  const page = await open(browser, "ten.html");
  assert.match(await find(page, 10218535), /\(-676, -1598\): visited at step 10000000/);
  await click(page, "#longest");
  assert.match(await info(page), /step 8836645/);
  const stepsPainted = await page.evaluate(async () => {
    const running = await viewer;
    let count = 0;
    running.raster.hardLine = () => count++;
    running.camera.point({ x: 0, y: 0, scale: 0.6 });
    running.draw();
    return count;
  });
  assert.ok(stepsPainted < 100_000, String(stepsPainted));
  assert.deepEqual(page.troubles, []);
});
