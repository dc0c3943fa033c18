// Takes the gallery's pictures of the viewer, at the sizes of a desktop and a phone.

import { fileURLToPath } from "node:url";
import { launch, open, walkplot } from "./browser.js";

walkplot("--steps", "1M", "million.html");
const browser = await launch();
const views = {
  desktop: { hash: "#x=-20&y=-4&scale=9&square=44", viewport: { width: 1280, height: 760 } },
  phone: { hash: "#x=-2&y=-3&scale=48&square=44", viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, isMobile: true },
};
for (const [name, options] of Object.entries(views)) {
  const page = await open(browser, "million.html", options);
  await page.screenshot({ path: fileURLToPath(new URL(`../../output/viewer-${name}.png`, import.meta.url)) });
}
await browser.close();
