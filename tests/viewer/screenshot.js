// Takes the gallery's pictures of the playground, and of the viewer at the sizes of a desktop and a phone.

import { fileURLToPath } from "node:url";
import { launch, open, playgroundFile, walkplot } from "./browser.js";

walkplot("--steps", "1M", "million.html");
const browser = await launch();
const views = [
  ["viewer-desktop", "million.html", { hash: "#x=-20&y=-4&scale=9&square=44", viewport: { width: 1280, height: 760 } }],
  ["viewer-phone", "million.html", { hash: "#x=-2&y=-3&scale=48&square=44", viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, isMobile: true }],
  ["playground", playgroundFile, { viewport: { width: 1280, height: 900 } }],
];
for (const [name, file, options] of views) {
  const page = await open(browser, file, options);
  await page.evaluate(() => Promise.all([...document.images].map((image) => image.decode())));
  await page.screenshot({ path: fileURLToPath(new URL(`../../output/${name}.png`, import.meta.url)) });
}
await browser.close();
