// What a user does to the viewer, and what they see.

import { settle } from "./browser.js";

export const info = (page) => page.textContent("#info");
export const aim = (page) => page.evaluate(async () => (await viewer).camera.aim);
export const stepShown = async (page) => Number(await page.inputValue("#step"));

export async function click(page, id) {
  await page.click(id);
  await settle(page);
}

async function enter(page, id, text) {
  await page.fill(id, String(text));
  await page.press(id, "Enter");
  await settle(page);
}

export async function find(page, text) {
  await enter(page, "#square", text);
  return info(page);
}

export function goToStep(page, step) {
  return enter(page, "#step", step);
}

export async function scrub(page, steps) {
  await page.fill("#timeline", String(steps));
  await settle(page);
}

/** The colours in a box round a square's centre. Its edges are shares of a square: left, top, right and bottom. */
export function coloursIn(page, square, box) {
  return page.evaluate(async ([square, [left, top, right, bottom]]) => {
    const { camera, context } = await viewer;
    const [x, y] = camera.pixel(square);
    const { scale } = camera.frame();
    const { data } = context.getImageData(x + left * scale, y + top * scale, (right - left) * scale || 1, (bottom - top) * scale || 1);
    return Array.from({ length: data.length / 4 }, (_, pixel) => [...data.slice(4 * pixel, 4 * pixel + 3)]);
  }, [square, box]);
}

/** Near a square's centre, clear of its label. */
export async function colourOn(page, square) {
  return (await coloursIn(page, square, [0, -0.28, 0, -0.28]))[0];
}
