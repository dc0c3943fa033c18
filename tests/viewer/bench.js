// Times a frame of the million-step page beside stroking the whole path on the same canvas.

import { launch, open, walkplot } from "./browser.js";

walkplot("--steps", "1M", "million.html");
const browser = await launch();
const page = await open(browser, "million.html");

const measure = async (scale) => {
  const running = await viewer;
  const { camera, context, walk } = running;
  const timed = (work) => {
    const start = performance.now();
    work();
    // Reading a pixel makes the canvas finish its drawing.
    context.getImageData(0, 0, 1, 1);
    return performance.now() - start;
  };
  const median = (count, work) => Array.from({ length: count }, (_, index) => timed(() => work(index))).sort((a, b) => a - b)[count >> 1];
  const frames = (change) => {
    camera.point({ x: 0, y: 0, scale });
    running.steps = walk.steps;
    return median(15, (index) => running.draw(change(index)));
  };
  const times = [
    frames(() => camera.pan(7, 3)),
    frames((index) => camera.zoom(index % 2 ? 1.02 : 1 / 1.02)),
    frames((index) => (running.steps = walk.steps - 9000 * index)),
  ];
  const stroke = median(3, () => {
    const { x, y } = camera.frame();
    const run = Math.ceil(walk.steps / walk.scene.ramp.length);
    context.lineWidth = running.painter.lineWidth(scale, false);
    context.lineJoin = "round";
    walk.scene.ramp.forEach((colour, level) => {
      context.beginPath();
      for (let step = level * run; step <= Math.min((level + 1) * run, walk.steps); step++) context.lineTo(x + scale * walk.xs[step], y - scale * walk.ys[step]);
      context.strokeStyle = `rgb(${colour})`;
      context.stroke();
    });
  });
  return [...times, stroke];
};

console.log("| px a square | Pan, ms | Zoom, ms | Scrub, ms | Stroking all, ms | Worst share |\n|---|---|---|---|---|---|");
for (const scale of [0.2, 0.7, 1.05, 1.5, 2.2, 3.5, 6, 8, 16, 45, 80, 200]) {
  const times = await page.evaluate(measure, scale);
  const share = Math.max(...times.slice(0, 3)) / times[3];
  console.log(`| ${[scale, ...times.map((time) => time.toFixed(1)), share.toFixed(3)].join(" | ")} |`);
}
await browser.close();
