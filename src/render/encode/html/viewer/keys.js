// Handles the keys that `page.html` lists. A key works wherever the focus is, unless the focused control needs it.

/** @type {Record<string, Square>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const PAN_PIXELS = 80;
const KEY_ZOOM = 1.5;

/** @param {Viewer} viewer */
function followKeys(viewer) {
  const { camera, player, canvas } = viewer;
  /** @type {(factor: number) => void} */
  const zoom = (factor) => {
    camera.zoom(factor);
    viewer.moved();
  };
  /** @type {(way: Square, isOneSquare: boolean) => void} */
  const pan = (way, isOneSquare) => {
    const { x, y, scale } = camera.aim;
    const shift = isOneSquare ? camera.on(way, scale) : { x: (way[0] * PAN_PIXELS) / scale, y: (way[1] * PAN_PIXELS) / scale };
    camera.point({ x: x + shift.x, y: y + shift.y, scale });
    viewer.moved();
  };
  /** @type {Record<string, () => void>} */
  const actions = {
    "+": () => zoom(KEY_ZOOM),
    "=": () => zoom(KEY_ZOOM),
    "-": () => zoom(1 / KEY_ZOOM),
    0: () => viewer.flyToWhole(),
    " ": () => player.play(!player.playing),
    ",": () => player.goTo(player.steps - 1),
    ".": () => player.goTo(player.steps + 1),
    "?": () => element("keys", HTMLElement).toggleAttribute("open"),
  };
  /** @type {(event: KeyboardEvent) => boolean} */
    const isForUs = ({ key, target, ctrlKey, metaKey, altKey }) => {
    const needsIt = target instanceof Element && target.matches(key === " " ? "[type=text], button, select, summary" : "[type=text]");
    return !(ctrlKey || metaKey || altKey || needsIt);
  };

  document.addEventListener("keydown", (event) => {
    if (!isForUs(event)) return;
    const { key, target } = event;
    const hasOwnArrows = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (Object.hasOwn(actions, key)) actions[key]();
    else if (Object.hasOwn(ARROWS, key) && !hasOwnArrows) pan(ARROWS[key], event.shiftKey);
    else if (key === "Home" && !hasOwnArrows) viewer.flyToWhole();
    else if (key === "Enter" && target === canvas) viewer.choose(camera.square(camera.width / 2, camera.height / 2));
    else return;
    event.preventDefault();
  });
}
