// Joins the parts to the page: the buttons, the timeline, the search box and the address.

const FLIGHT_MS = 700;

/** Playing takes this long for the whole walk, unless that would be slower than `SLOWEST` steps a second. */
const PLAY_SECONDS = 20;
const SLOWEST = 8;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

class Viewer {
  /** @param {Walk} walk */
  constructor(walk) {
    this.walk = walk;
    this.canvas = element("picture", HTMLCanvasElement);
    this.timeline = element("timeline", HTMLInputElement);
    this.info = element("info", HTMLElement);
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
    this.camera = new Camera(walk.scene, walk.board.hex);
    this.overlay = new Overlay(this.context, walk, this.camera);
    this.painter = new PathPainter(walk, 1, 1);
    this.steps = walk.steps;
    /** @type {Square | null} */
    this.chosen = null;
    /** @type {{since: number, at: (part: number) => Aim} | null} */
    this.flight = null;
    /** @type {{since: number, from: number} | null} */
    this.playing = null;
    this.frameRequest = 0;
    this.addressTimer = 0;

    this.info.textContent = "";
    this.listen();
    this.resize();
    this.readAddress();
    this.draw();
    new ResizeObserver(() => this.resize() && this.draw()).observe(this.canvas);
  }

  listen() {
    const { walk, camera, timeline } = this;
    const moved = () => {
      this.flight = null;
      this.changed();
    };
    followGestures(this.canvas, camera, { moved, pointed: (square, chosen) => this.tell(square, chosen) });
    const actions = {
      whole: () => this.fly(camera.home()),
      origin: () => this.visit([0, 0]),
      unvisited: () => this.visit(walk.smallestUnvisited(this.steps)),
      longest: () => this.visitLongest(),
      end: () => this.visit(walk.at(this.steps)),
      play: () => this.play(!this.playing),
      in: () => this.fly({ ...camera.aim, scale: camera.aim.scale * 2 }),
      out: () => this.fly({ ...camera.aim, scale: camera.aim.scale / 2 }),
    };
    for (const [id, action] of Object.entries(actions)) element(id, HTMLElement).addEventListener("click", action);
    document.addEventListener("keydown", (event) => {
      if (event.target !== this.canvas && event.target !== document.body) return;
      if (event.key === " ") actions.play();
      if (event.key === "Home" || event.key === "0") actions.whole();
    });
    element("find", HTMLElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const text = element("square", HTMLInputElement).value.replace(/[\s,_]/g, "");
      const square = /^-?\d{1,30}$/.test(text) ? walk.board.square(BigInt(text)) : null;
      if (square) this.visit(square);
      else this.info.textContent = `There is no square “${text}”; the numbers start at ${walk.board.first}.`;
    });
    timeline.max = String(walk.steps);
    timeline.style.setProperty("--ramp", `linear-gradient(to right, ${walk.scene.ramp.map((colour) => `rgb(${colour})`)})`);
    timeline.addEventListener("input", () => {
      this.steps = timeline.valueAsNumber;
      this.play(false);
    });
    element("step", HTMLElement).style.minWidth = `${2 * String(walk.steps).length + 7}ch`;
    window.addEventListener("hashchange", () => {
      this.readAddress();
      moved();
    });
  }

  /** @returns {boolean} Whether the size has changed. */
  resize() {
    const { canvas, camera } = this;
    // Past two, more pixels cost time and show nothing.
    const density = Math.min(window.devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(1, Math.round(side * density)));
    if (width === camera.width && height === camera.height) return false;
    const wasHome = camera.aim.scale === camera.home().scale && camera.aim.x === camera.home().x;
    Object.assign(camera, { width, height, density });
    Object.assign(canvas, { width, height });
    if (wasHome) camera.point(camera.home());
    this.painter = new PathPainter(this.walk, width, height);
    return true;
  }

  readAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const [x, y, scale, step] = ["x", "y", "scale", "step"].map((name) => parseFloat(address.get(name) ?? ""));
    this.camera.point([x, y, scale].every(Number.isFinite) ? { x, y, scale } : this.camera.home());
    this.steps = step >= 0 ? Math.min(Math.floor(step), this.walk.steps) : this.walk.steps;
    const number = address.get("square") ?? "";
    this.chosen = /^\d{1,30}$/.test(number) ? this.walk.board.square(BigInt(number)) : null;
    if (this.chosen) this.tell(this.chosen, false);
  }

  writeAddress() {
    const { x, y, scale } = this.camera.aim;
    const square = this.chosen ? `&square=${this.walk.board.number(this.chosen)}` : "";
    history.replaceState(null, "", `#x=${+x.toFixed(3)}&y=${+y.toFixed(3)}&scale=${+scale.toPrecision(6)}&step=${this.steps}${square}`);
  }

  /**
   * @param {Square} square
   * @param {boolean} choose Whether to ring it, too.
   */
  tell(square, choose) {
    const { walk } = this;
    const number = walk.board.number(square);
    const [label, [first, ...later]] = [walk.labels ? walk.label(square) : "", walk.visits(square)];
    const visit = first === undefined ? "not visited" : first === 0 ? "the start, step 0" : `visited at step ${first}`;
    const again = later.length ? `, and again at ${later.slice(0, 4).join(", ")}${later.length > 4 ? ", …" : ""}` : "";
    const place = `(${square[0]}, ${square[1]})`;
    this.info.textContent = number === null ? `${place} is off the board` : `Square ${number} at ${place}${label && `, label ${label}`}: ${visit}${again}`;
    if (choose) {
      this.chosen = number === null ? null : square;
      this.changed();
    }
  }

  /** @param {Square | null} square */
  visit(square) {
    if (!square) return;
    this.tell(square, true);
    const legible = Math.ceil((1.25 * LEGIBLE) / Overlay.share(this.walk.label(square).length + 1));
    this.fly(this.camera.on(square, Math.max(legible, this.camera.aim.scale)));
  }

  visitLongest() {
    const { walk, camera } = this;
    const step = walk.record("longest", this.steps);
    if (!step) return;
    const [from, to] = [walk.at(step - 1), walk.at(step)];
    const [a, b] = [camera.on(from, 1), camera.on(to, 1)];
    const length = Math.hypot(a.x - b.x, a.y - b.y);
    this.chosen = null;
    this.info.textContent = `Longest step: ${+length.toFixed(1)} units at step ${step}, from square ${walk.board.number(from)} to ${walk.board.number(to)}`;
    const room = Math.min(camera.width, camera.height) / camera.density;
    this.fly({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, scale: Math.min(60, (0.6 * room) / length) });
  }

  /** @param {Aim} aim */
  fly(aim) {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.flight = { since: calm ? -Infinity : performance.now(), at: this.camera.flight(aim) };
    this.changed();
  }

  /** @param {boolean} on */
  play(on) {
    this.playing = on ? { since: performance.now(), from: this.steps === this.walk.steps ? 0 : this.steps } : null;
    element("play", HTMLElement).textContent = on ? "Pause" : "Play";
    this.changed();
  }

  /** Asks for a frame. The address follows once things are still, since browsers ration its changes. */
  changed() {
    this.frameRequest ||= requestAnimationFrame(() => this.tick(performance.now()));
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => this.writeAddress(), 150);
  }

  /** @param {number} now */
  tick(now) {
    this.frameRequest = 0;
    if (this.flight) {
      const part = Math.min(1, (now - this.flight.since) / FLIGHT_MS);
      this.camera.point(this.flight.at(part));
      if (part === 1) this.flight = null;
      this.changed();
    }
    if (this.playing) {
      const played = ((now - this.playing.since) / 1000) * Math.max(SLOWEST, this.walk.steps / PLAY_SECONDS);
      this.steps = Math.min(this.walk.steps, this.playing.from + Math.floor(played));
      if (this.steps === this.walk.steps) this.play(false);
      this.changed();
    }
    this.draw();
  }

  draw() {
    const { walk, camera, overlay, painter, steps } = this;
    const labels = overlay.labels();
    const lineWidth = painter.lineWidth(camera.frame().scale, labels !== null);
    const image = painter.paint(camera, steps, lineWidth);
    if (labels) overlay.clearFor(painter, labels);
    overlay.highlights(painter, steps);
    this.context.putImageData(image, 0, 0);
    if (labels && walk.scene.grid) overlay.grid();
    const dotted = overlay.marks(steps, lineWidth, `rgb(${walk.scene.ramp[walk.level(steps)]})`, labels !== null);
    if (labels) overlay.write(labels, dotted);
    if (this.chosen) overlay.ring(this.chosen);

    this.timeline.value = String(steps);
    element("step", HTMLElement).textContent = `step ${steps} of ${walk.steps}`;
    element("unvisited", HTMLButtonElement).disabled = !walk.smallestUnvisited(steps);
    element("longest", HTMLButtonElement).disabled = steps === 0;
  }
}

/** The running viewer, once the walk is unpacked. */
const viewer = Walk.unpack(JSON.parse(element("scene", HTMLElement).textContent ?? "")).then((walk) => new Viewer(walk));

viewer.catch((error) => {
  element("info", HTMLElement).textContent = `This browser could not open the walk: ${error}`;
});
