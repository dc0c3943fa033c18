// Turns drags, pinches, the wheel and keys into moves of the camera.

/** A pointer that moves less than this many CSS pixels has tapped, not dragged. */
const TAP = 6;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, _: 1 / 1.5 };

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {{moved: () => void, pointed: (square: Square, chosen: boolean) => void}} listener
 */
function followGestures(canvas, camera, listener) {
  /** @type {Map<number, [number, number]>} Each pointer that is down, as an offset from the middle. */
  const pointers = new Map();
  let travelled = 0;

  /** @type {(event: MouseEvent) => [number, number]} */
  const offset = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
  };
  /** @type {(offset: [number, number]) => Square} */
  const squareAt = ([x, y]) => camera.square(camera.width / 2 + x * camera.density, camera.height / 2 + y * camera.density);
  const grip = () => {
    const [a, b = a] = [...pointers.values()];
    return { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2, spread: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, offset(event));
    travelled = pointers.size > 1 ? Infinity : 0;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return listener.pointed(squareAt(offset(event)), false);
    const before = grip();
    pointers.set(event.pointerId, offset(event));
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    camera.pan(after.x - before.x, after.y - before.y);
    if (before.spread > 0 && after.spread > 0) camera.zoom(after.spread / before.spread, after.x, after.y);
    listener.moved();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled < TAP) listener.pointed(squareAt(offset(event)), true);
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("dblclick", (event) => {
    camera.zoom(2, ...offset(event));
    listener.moved();
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A wheel counts in pixels or in lines, and a pinch on a touchpad comes as a slow wheel with Ctrl.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    camera.zoom(Math.exp(-Math.max(-400, Math.min(400, pixels)) / 400), ...offset(event));
    listener.moved();
  }, { passive: false });
  document.addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
    const stride = event.shiftKey ? camera.aim.scale : 80;
    if (event.key in ARROWS) camera.pan(ARROWS[event.key][0] * stride, ARROWS[event.key][1] * stride);
    else if (event.key in ZOOM_KEYS) camera.zoom(ZOOM_KEYS[event.key]);
    else if (event.key === "Enter" && event.target === canvas) listener.pointed(squareAt([0, 0]), true);
    else return;
    event.preventDefault();
    listener.moved();
  });
}
