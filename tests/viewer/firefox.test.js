import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchFirefox, open, playgroundFile, walkplot } from "./browser.js";
import { colourOn, find } from "./viewer-user.js";

/** Firefox cannot be told to pretend a preference. */
const AS_IT_IS = { reducedMotion: null, colorScheme: null, forcedColors: null, contrast: null };

const browser = await launchFirefox();
after(() => browser.close());

test("Firefox opens the viewer", async () => {
  walkplot("--steps", "1M", "million.html");
  const page = await open(browser, "million.html", AS_IT_IS);
  assert.match(await find(page, 159), /^Square 159 at \(-4, -6\): not visited/);
  assert.deepEqual([await colourOn(page, [-4, -6]), page.troubles], [[255, 255, 0], []]);
});

test("Firefox opens the playground", async () => {
  const page = await open(browser, playgroundFile, AS_IT_IS);
  assert.match(await page.textContent("#facts"), /smallest unvisited: 159/);
  await page.waitForFunction(() => document.querySelector("#picture").naturalWidth > 4000);
  assert.deepEqual(page.troubles, []);
});
