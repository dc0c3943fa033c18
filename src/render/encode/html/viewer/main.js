// Joins the parts to the page, and draws each frame.

const FLIGHT_MS = 700;
const BUTTON_ZOOM = 2;
/** Past this, more pixels cost time and show nothing. */
const MAX_DENSITY = 2;
/** A flight to a step ends with it across this share of the window, or at this scale. */
const STEP_SHARE = 0.6;
const STEP_SCALE = 60;
/** A window on the smallest numbers still shows some that are this long. */
const LETTERS_NEAR_THE_ORIGIN = 4;

class Viewer {
  /** @param {Walk} walk */
  constructor(walk) {
    const { scene } = walk;
    this.walk = walk;
    this.canvas = element("picture", HTMLCanvasElement);
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
    this.camera = new Camera(scene);
    this.raster = new Raster(1, 1);
    this.layers = new Layers(walk, this.camera);
    this.marks = new Marks(this.context, this.layers);
    this.squares = new Squares(this.context, this.layers);
    this.words = new Words(walk);
    const topRamp = scene.ramps[scene.looks.still.layers.at(-1)?.ramp ?? 0].colours;
    this.player = new Player(walk.steps, walk.lists.levels ? null : topRamp, () => this.changed());
    this.address = new Address(() => this.bookmark());
    /** @type {Square | null} The one with a ring. */
    this.chosen = null;
    /** @type {Square | null} */
    this.hovered = null;
    /** @type {(steps: number) => string} The answer to the latest question, after so many steps. */
    this.answer = () => "";
    /** @type {{since: number, to: Aim, at: (part: number) => Aim} | null} */
    this.flight = null;
    this.frameRequest = 0;

    this.listen();
    this.resize();
    this.readAddress();
    new ResizeObserver(() => this.resize() && this.draw()).observe(this.canvas);
  }

  listen() {
    const { walk, player } = this;
    followKeys(this);
    followGestures(this.canvas, this.camera, {
      moved: () => this.moved(),
      tapped: (square) => this.choose(square),
      hovered: (square) => {
        this.hovered = square;
        this.tell();
      },
    });
    const buttons = {
      whole: () => this.flyHome(),
      origin: () => this.visit([0, 0]),
      unvisited: () => this.visit(walk.figures("unvisited", player.steps)[0].to),
      longest: () => this.visitLongest(),
      end: () => this.visit(walk.at(player.steps)),
      in: () => this.fly({ ...this.destination(), scale: this.destination().scale * BUTTON_ZOOM }),
      out: () => this.fly({ ...this.destination(), scale: this.destination().scale / BUTTON_ZOOM }),
    };
    for (const [id, action] of Object.entries(buttons)) element(id, HTMLElement).addEventListener("click", action);
    element("find", HTMLElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const found = this.words.squareNamed(element("square", HTMLInputElement).value);
      if (typeof found !== "string") return this.visit(found);
      this.answer = () => found;
      this.tell();
    });
    window.addEventListener("hashchange", () => this.readAddress());
  }

  /** @returns {boolean} Whether the size has changed. */
  resize() {
    const { canvas, camera } = this;
    const density = Math.min(window.devicePixelRatio, MAX_DENSITY);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(1, Math.round(side * density)));
    if (width === camera.width && height === camera.height) return false;
    const wasHome = camera.isHome(this.destination());
    Object.assign(camera, { width, height, density });
    Object.assign(canvas, { width, height });
    this.raster = new Raster(width, height);
    if (wasHome) {
      this.flight = null;
      camera.point(camera.home());
    }
    return true;
  }

  /** @returns {Aim} Where the camera will be once it is still. */
  destination() {
    return this.flight?.to ?? this.camera.aim;
  }

  /** @returns {Bookmark} */
  bookmark() {
    const aim = this.destination();
    return { aim: this.camera.isHome(aim) ? null : aim, steps: this.player.steps, square: this.chosen && this.walk.board.number(this.chosen) };
  }

  readAddress() {
    const { aim, steps, square } = this.address.read(this.walk.steps);
    this.flight = null;
    this.camera.point(aim ?? this.camera.home());
    this.player.goTo(steps);
    this.choose(square === null ? null : this.walk.board.square(square));
    this.draw();
  }

  /** @param {Square | null} square */
  choose(square) {
    this.chosen = square && this.walk.board.number(square) !== null ? square : null;
    this.answer = (steps) => (square ? this.words.square(square, steps) : "");
    this.changed();
  }

  /** @param {Square} square */
  visit(square) {
    // The squares round it may have a digit more.
    const legible = Math.ceil(this.squares.legibleScale(Math.max(LETTERS_NEAR_THE_ORIGIN, this.walk.label(square).length + 1)));
    this.fly(this.camera.on(square, Math.max(legible, this.destination().scale)));
    this.choose(square);
  }

  visitLongest() {
    const { camera } = this;
    const [figure] = this.walk.figures("longest", this.player.steps);
    const from = camera.on(figure.from, 1);
    const to = camera.on(figure.to, 1);
    const room = Math.min(camera.width, camera.height) / camera.density;
    const scale = Math.min(STEP_SCALE, (STEP_SHARE * room) / Math.hypot(to.x - from.x, to.y - from.y));
    this.fly({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, scale });
    this.chosen = null;
    this.answer = (steps) => this.words.longestStep(steps);
  }

  flyHome() {
    this.fly(this.camera.home());
  }

  /** @param {Aim} aim */
  fly(aim) {
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const to = this.camera.bounded(aim);
    this.address.depart();
    this.flight = { since: isCalm ? -Infinity : performance.now(), to, at: this.camera.flight(to) };
    this.changed();
  }

  /** The user has moved the camera. */
  moved() {
    this.flight = null;
    this.changed();
  }

  changed() {
    this.frameRequest ||= requestAnimationFrame(() => this.tick(performance.now()));
    this.address.changed();
  }

  /** @param {number} now */
  tick(now) {
    this.frameRequest = 0;
    if (this.flight) {
      const part = Math.min(1, (now - this.flight.since) / FLIGHT_MS);
      this.camera.point(this.flight.at(part));
      if (part === 1) this.flight = null;
      else this.changed();
    }
    this.player.tick(now);
    this.draw();
  }

  draw() {
    const { camera, raster, squares, marks } = this;
    const { scene } = this.walk;
    const { steps } = this.player;
    const labels = squares.labels();
    // Lines are fitted to the screen's own pixels, and marks to the eye.
    const fine = lookAt(scene, camera.frame().scale, labels !== null);
    const coarse = lookAt(scene, camera.aim.scale, labels !== null);
    this.layers.paint(raster, fine, steps);
    squares.paintHighlights(raster, fine, steps);
    this.context.putImageData(raster.image, 0, 0);
    squares.frameHighlights(coarse);
    if (labels) squares.grid(fine, labels);
    const placed = marks.place(fine, steps);
    marks.draw(coarse, placed);
    if (labels) squares.write(labels, squares.grounds(fine, placed, steps));
    if (this.chosen) marks.ringChosen(coarse, this.chosen);
    this.tell();
  }

  tell() {
    const { walk, words, hovered } = this;
    const { steps } = this.player;
    this.player.show();
    say("info", this.answer(steps));
    say("hover", hovered && String(hovered) !== String(this.chosen) ? words.square(hovered, steps) : "");
    say("caption", words.caption(steps));
    for (const name of ["unvisited", "longest"]) element(name, HTMLButtonElement).disabled = walk.figures(name, steps).length === 0;
  }
}

/** @returns {Promise<Viewer>} */
async function start() {
  /** @type {Scene} */
  const scene = JSON.parse(element("scene", HTMLElement).textContent ?? "");
  return new Viewer(new Walk(scene, await unpack(scene)));
}

/** The running viewer, once the walk is unpacked. */
const viewer = start();

viewer.catch((error) => say("info", `This browser could not open the walk: ${error}`));
