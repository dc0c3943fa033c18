// Turns drags, pinches and the wheel into moves of the camera.

/** A pointer that stays within this many CSS pixels of where it came down has tapped, not dragged. */
const TAP = 8;
const MAIN_BUTTON = 0;

/** Scrolling by this many pixels zooms by a factor of e, which is also the most that one wheel event can zoom. */
const WHEEL_PIXELS = 400;
const PIXELS_PER_LINE = 30;
/** A touchpad reports a pinch as a wheel event with Ctrl, whose distance is multiplied by this. */
const PINCH_GAIN = 4;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {{moved: () => void, hovered: (under: (() => Square) | null) => void, tapped: (square: Square) => void}} listener
 */
function followGestures(canvas, camera, listener) {
  /** @type {Map<number, [number, number]>} The offset from the canvas's centre of each pointer that is down. */
  const pointers = new Map();
  let isDragging = false;

  /** @type {(event: MouseEvent) => [number, number]} */
  const offset = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
  };
  /** @type {(offset: [number, number]) => Square} */
  const squareAt = ([x, y]) => camera.square(camera.width / 2 + x * camera.density, camera.height / 2 + y * camera.density);
  /** @type {() => {x: number, y: number, spread: number}} */
  const grip = () => {
    const [a, b = a] = [...pointers.values()];
    return { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2, spread: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== MAIN_BUTTON) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, offset(event));
    isDragging = pointers.size > 1;
  });
  canvas.addEventListener("pointermove", (event) => {
    const [x, y] = offset(event);
    if (event.pointerType !== "touch") listener.hovered(() => squareAt([x, y]));
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    isDragging ||= Math.hypot(x - before.x, y - before.y) >= TAP;
    if (!isDragging) return;
    pointers.set(event.pointerId, [x, y]);
    const after = grip();
    camera.pan(after.x - before.x, after.y - before.y);
    if (before.spread > 0 && after.spread > 0) camera.zoom(after.spread / before.spread, after.x, after.y);
    listener.moved();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && !isDragging) listener.tapped(squareAt(offset(event)));
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => listener.hovered(null));
  canvas.addEventListener("dblclick", (event) => {
    camera.zoom(2, ...offset(event));
    listener.moved();
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_PER_LINE : 1) * (event.ctrlKey ? PINCH_GAIN : 1);
    camera.zoom(Math.exp(-Math.max(-1, Math.min(1, pixels / WHEEL_PIXELS))), ...offset(event));
    listener.moved();
  }, { passive: false });
}
