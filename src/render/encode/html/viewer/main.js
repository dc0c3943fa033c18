// Connects the viewer's parts to the page, and draws each frame.

const FLIGHT_MS = 700;
const BUTTON_ZOOM = 2;
/** The most canvas pixels to a CSS pixel. More would cost time and add no visible detail. */
const MAX_DENSITY = 2;
/** A step is shown in one view if it spans at most this share of the window at a scale where its numbers can be read. */
const STEP_SHARE = 0.85;

/** If a frame takes longer than this, quick drafts are drawn until the view has been still for `DRAFT_MS`. */
const SLOW_FRAME_MS = 30;
const DRAFT_MS = 120;
/** Even a view of the origin shows numbers with this many digits. */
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
    this.marks = new Marks(this.layers);
    this.squares = new Squares(this.context, this.layers);
    this.words = new Words(walk);
    const topRamp = scene.ramps[scene.looks.still.layers.at(-1)?.ramp ?? 0].colours;
    /** The error message about the step that was typed last, or an empty string. */
    this.complaint = "";
    this.player = new Player(walk.steps, walk.lists.levels ? null : topRamp, (isAtRest) => this.changed(isAtRest), (text) => (this.complaint = text));
    this.address = new Address(() => this.bookmark());
    /** @type {Square | null} The selected square, which has a ring around it. */
    this.chosen = null;
    /** @type {(() => Square) | null} Returns the square under the pointer. */
    this.hovered = null;
    /** @type {(steps: number) => string} Returns the answer to the latest question, as it stands after `steps` steps. */
    this.answer = () => "";
    /** @type {{since: number, to: Aim, at: (part: number) => Aim} | null} */
    this.flight = null;
    this.frameRequest = 0;
    this.isSlow = false;
    /** Whether the last frame had labels, and with them the line along the numbering. */
    this.hasLabels = false;
    /** The timer that replaces a draft with a finished frame. */
    this.draftTimer = 0;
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
      hovered: (under) => {
        this.hovered = under;
        this.tell();
      },
    });
    const buttons = {
      whole: () => this.flyToWhole(),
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
      this.find(element("square", HTMLInputElement).value);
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

  /** @returns {Aim} The aim at which the camera will come to rest. */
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

  /** @param {string} text */
  find(text) {
    const readings = this.words.squaresNamed(text);
    if (readings.length === 1) return this.visit(readings[0].square);
    this.ask(() => (readings.length > 0 ? `Which is “${text.trim()}”?` : this.words.noSuchSquare(text)));
    for (const { name, square } of readings) {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
      button.addEventListener("click", () => this.visit(square));
      element("readings", HTMLElement).append(button);
    }
    this.tell();
  }

  /** @param {(steps: number) => string} answer */
  ask(answer) {
    this.answer = answer;
    this.complaint = "";
    element("readings", HTMLElement).replaceChildren();
  }

  /** @param {Square | null} square */
  choose(square) {
    this.chosen = square && this.walk.board.number(square) !== null ? square : null;
    this.ask((steps) => (square ? this.words.square(square, steps) : ""));
    this.changed(true);
  }

  /**
   * @param {Square} square
   * @returns {number} The least scale at which the square's label shows, allowing one more digit for its neighbours.
   */
  legibleScale(square) {
    return Math.ceil(this.squares.legibleScale(Math.max(LETTERS_NEAR_THE_ORIGIN, this.walk.label(square).length + 1)));
  }

  /** @param {Square} square */
  visit(square) {
    this.fly(this.camera.on(square, Math.max(this.legibleScale(square), this.destination().scale)));
    this.choose(square);
  }

  /**
   * @param {number} steps
   * @returns {Aim[]} One view of the longest step so far, or a view of each end if it is too long to read in one. There are
   *   none if no step is the longest.
   */
  viewsOfLongest(steps) {
    const { camera } = this;
    const [figure] = this.walk.figures("longest", steps);
    if (!figure) return [];
    const scale = Math.max(this.legibleScale(figure.from), this.legibleScale(figure.to));
    const from = camera.on(figure.from, scale);
    const to = camera.on(figure.to, scale);
    const share = (camera.density * scale) * Math.max(Math.abs(to.x - from.x) / camera.width, Math.abs(to.y - from.y) / camera.height);
    return share <= STEP_SHARE ? [{ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, scale }] : [from, to];
  }

  /**
   * @param {Aim[]} views
   * @returns {number} The index of the view that is centred where the camera will come to rest, or -1.
   */
  indexOfDestination(views) {
    const { x, y } = this.destination();
    return views.findIndex((view) => view.x === x && view.y === y);
  }

  /** Flies to the longest step, or from one of its ends to the other. */
  visitLongest() {
    const views = this.viewsOfLongest(this.player.steps);
    this.fly(views[(this.indexOfDestination(views) + 1) % views.length]);
    this.chosen = null;
    this.ask((steps) => {
      const ends = this.viewsOfLongest(steps);
      const isAtOneEnd = ends.length > 1 && this.indexOfDestination(ends) >= 0;
      return this.words.longestStep(steps) + (isAtOneEnd ? ". Press again for its other end." : "");
    });
  }

  flyToWhole() {
    const { camera, walk, player } = this;
    this.fly(player.steps < walk.steps ? camera.around(walk, player.steps) : camera.whole());
  }

  /** @param {Aim} aim */
  fly(aim) {
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const to = this.camera.bounded(aim);
    this.address.depart();
    this.complaint = "";
    this.flight = { since: isCalm ? -Infinity : performance.now(), to, at: this.camera.flight(to) };
    this.changed(true);
  }

  /** Cancels any flight and redraws, after the user has moved the camera. */
  moved() {
    this.flight = null;
    this.changed(false);
  }

  /** @param {boolean} isAtRest Whether no other change is likely to follow at once. */
  changed(isAtRest) {
    this.frameRequest ||= requestAnimationFrame(() => this.tick(performance.now()));
    this.address.changed(isAtRest);
  }

  /** @param {number} now */
  tick(now) {
    this.frameRequest = 0;
    if (this.flight) {
      const part = Math.min(1, (now - this.flight.since) / FLIGHT_MS);
      this.camera.point(this.flight.at(part));
      if (part === 1) this.flight = null;
      else this.changed(false);
    }
    this.player.tick(now);
    this.draw(this.isSlow);
  }

  /** @param {boolean} isDraft */
  draw(isDraft = false) {
    const { camera, raster, squares, marks } = this;
    const { scene } = this.walk;
    const { steps } = this.player;
    const labels = squares.labels();
    // Lines are sized in canvas pixels, and marks in CSS pixels.
    const fine = lookAt(scene, camera.frame().scale, labels !== null);
    const coarse = lookAt(scene, camera.aim.scale, labels !== null);
    const start = performance.now();
    const placed = marks.place(fine, steps);
    const ground = marks.drawGround(raster, fine, placed, steps);
    this.layers.paint(raster, fine, steps, isDraft, ground);
    if (!isDraft) this.isSlow = performance.now() - start > SLOW_FRAME_MS;
    clearTimeout(this.draftTimer);
    this.draftTimer = isDraft ? setTimeout(() => this.draw(), DRAFT_MS) : 0;
    this.hasLabels = labels !== null;
    if (labels) squares.grid(raster, fine, labels);
    marks.draw(raster, fine, coarse, placed, steps);
    if (this.chosen) marks.ringChosen(raster, coarse, this.chosen);
    this.context.putImageData(raster.image, 0, 0);
    squares.frameMarks(coarse);
    if (labels) squares.write(labels, squares.grounds(fine, placed, steps), steps < this.walk.steps);
    this.tell();
  }

  tell() {
    const { walk, words } = this;
    const hovered = this.hovered?.();
    const { steps } = this.player;
    this.player.show();
    say("info", this.complaint || this.answer(steps));
    say("hover", hovered && String(hovered) !== String(this.chosen) ? words.square(hovered, steps) : "");
    say("caption", words.caption(steps, this.hasLabels));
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
