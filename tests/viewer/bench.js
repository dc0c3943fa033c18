// Times the playground beside the command, and a frame of the viewer beside stroking the whole path on its canvas.

import { launch, open, playgroundFile, walkplot } from "./browser.js";

const ROUNDS = 11;
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
const browser = await launch();

async function timePlayground() {
  const page = await open(browser, playgroundFile, { hash: "#walk=A346429&steps=1M" });
  const inThePage = [];
  const ofTheCommand = [];
  for (let round = 0; round < ROUNDS; round++) {
    inThePage.push(await page.evaluate(async () => {
      const start = performance.now();
      await (await playground).draw(false);
      await document.querySelector("#picture").decode();
      return performance.now() - start;
    }));
    const start = performance.now();
    walkplot("--steps", "1M", "million.png");
    ofTheCommand.push(performance.now() - start);
  }
  const [ours, command] = [inThePage, ofTheCommand].map(median);
  console.log(`The playground shows a million steps in ${ours.toFixed(0)} ms, ${(ours / command).toFixed(1)} times the command's ${command.toFixed(0)} ms.`);
  await page.close();
}

async function timeFrames(scale) {
  const running = await viewer;
  const { camera, context, walk, player } = running;
  const timed = (work) => {
    const start = performance.now();
    work();
    // Reading a pixel makes the canvas finish its drawing.
    context.getImageData(0, 0, 1, 1);
    return performance.now() - start;
  };
  const medianOf = (count, work) => Array.from({ length: count }, (_, index) => timed(() => work(index))).sort((a, b) => a - b)[count >> 1];
  const frames = (change) => {
    camera.point({ x: 0, y: 0, scale });
    player.steps = walk.steps;
    return medianOf(15, (index) => running.draw(change(index)));
  };
  const times = [
    frames(() => camera.pan(7, 3)),
    frames((index) => camera.zoom(index % 2 ? 1.02 : 1 / 1.02)),
    frames((index) => (player.steps = walk.steps - 9000 * index)),
  ];
  const stroke = () => {
    const { x, y } = camera.frame();
    const { colours } = walk.scene.ramps[0];
    const run = Math.ceil(walk.steps / colours.length);
    Object.assign(context, { lineWidth: Math.max(1, Math.min(scale / 2, 6)), lineJoin: "round" });
    colours.forEach((colour, level) => {
      context.beginPath();
      for (let step = level * run; step <= Math.min((level + 1) * run, walk.steps); step++) context.lineTo(x + scale * walk.xs[step], y - scale * walk.ys[step]);
      context.strokeStyle = `rgb(${colour})`;
      context.stroke();
    });
  };
  return [...times, walk.steps > 1e6 ? NaN : medianOf(3, stroke)];
}

await timePlayground();
console.log("\n| Steps | px a square | Pan, ms | Zoom, ms | Scrub, ms | Stroking all, ms | Worst share |\n|---|---|---|---|---|---|---|");
for (const [steps, scales] of [["1M", [0.2, 0.7, 1.05, 1.5, 2.2, 3.5, 6, 8, 16, 45, 80, 200]], ["10M", [0.2, 0.6, 1.5, 2.2]]]) {
  walkplot("--steps", steps, "walk.html");
  const page = await open(browser, "walk.html");
  for (const scale of scales) {
    const times = await page.evaluate(timeFrames, scale);
    const share = Math.max(...times.slice(0, 3)) / times[3];
    const cells = [steps, scale, ...times.map((time) => time.toFixed(1)), share.toFixed(3)];
    console.log(`| ${cells.join(" | ").replaceAll("NaN", "")} |`);
  }
}
await browser.close();
