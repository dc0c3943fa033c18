// Playwright drives only its own build of WebKit, so this test speaks the WebDriver protocol to WebKitGTK's driver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { folder, onThePath, playgroundFile, walkplot } from "./browser.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const port = await freePort();
// The driver, its browser and their display share a process group, so that one signal ends them all.
const driver = spawn(onThePath("xvfb-run"), ["--auto-servernum", onThePath("WebKitWebDriver"), `--port=${port}`], { detached: true, stdio: "ignore" });
after(() => process.kill(-driver.pid));

async function send(path, body) {
  const response = await fetch(`http://127.0.0.1:${port}${path}`, body && { method: "POST", body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
  return value;
}

/** Repeats `check` until it no longer throws, and gives up after about 90 seconds. */
async function eventually(check) {
  for (let tries = 0; tries < 450; tries++) {
    try {
      return await check();
    } catch {
      await sleep(200);
    }
  }
  return check();
}

test("in WebKit a page on disk opens a file of terms and a picture, and keeps a file that then changes", async () => {
  await eventually(() => send("/status"));
  const session = `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
  const evaluate = (expression) => send(`${session}/execute/sync`, { script: `return ${expression}`, args: [] });
  const shows = (id, pattern) => eventually(async () => assert.match(await evaluate(`document.getElementById("${id}").textContent`), pattern));
  const type = async (selector, text) => {
    const [element] = Object.values(await send(`${session}/element`, { using: "css selector", value: selector }));
    await send(`${session}/element/${element}/value`, { text });
  };

  await send(`${session}/url`, { url: pathToFileURL(playgroundFile).href });
  await shows("sentences", /trapped on square 2084/);
  writeFileSync(join(folder, "squares.txt"), "1, 10, 3, 6");
  await type("#file", join(folder, "squares.txt"));
  await shows("terms", /^1, 10, 3, 6$/);
  writeFileSync(join(folder, "squares.txt"), "1, 2, 3, 4, 5, 6, 7");
  await type("#key-terms", "3");
  await shows("terms", /^1, 10, 3$/);
  walkplot("--moves", "camel", "camel.png");
  await type("#file", join(folder, "camel.png"));
  await shows("sentences", /trapped on square 7081/);
  await eventually(async () => assert.ok(await evaluate('document.getElementById("picture").naturalWidth > 100')));
});
