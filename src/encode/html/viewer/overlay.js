// Draws what lies over the path: the grid, highlights, marks, labels and the chosen square.

/** Labels appear once they are this many CSS pixels high. */
const LEGIBLE = 9;

/** The width of a digit, as a share of the font's size. */
const DIGIT = 0.62;

/** From the bottom up. */
const DOTS = ["blockers", "unvisited", "start", "end"];

class Overlay {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Walk} walk
   * @param {Camera} camera
   */
  constructor(context, walk, camera) {
    this.context = context;
    this.walk = walk;
    this.camera = camera;
  }

  /**
   * @param {number} strength From 0, the paper, to 1, the ink.
   * @returns {number[]}
   */
  grey(strength) {
    const { paper, ink } = this.walk.scene;
    return paper.map((channel, index) => Math.round(channel + (ink[index] - channel) * strength));
  }

  /** @returns {Square[]} The squares that show, for when they are few. */
  squares() {
    const [left, bottom, right, top] = this.camera.visible();
    /** @type {Square[]} */
    const squares = [];
    for (let y = bottom + 1; y < top; y++) for (let x = left + 1; x < right; x++) squares.push([x, y]);
    return squares;
  }

  /**
   * @param {number} letters
   * @returns {number} The font's size for labels of this length, as a share of the scale.
   */
  static share(letters) {
    return Math.min(0.3, 0.72 / (DIGIT * letters));
  }

  /** @returns {{size: number, list: [Square, string][]} | null} The labels, if they fit. */
  labels() {
    const { scale } = this.camera.aim;
    if (scale * Overlay.share(1) < LEGIBLE) return null;
    const list = this.squares().map((square) => /** @type {[Square, string]} */ ([square, this.walk.label(square)]));
    const size = scale * Overlay.share(list.reduce((most, [, label]) => Math.max(most, label.length), 1));
    return size < LEGIBLE ? null : { size: Math.round(size * this.camera.density), list: list.filter(([, label]) => label) };
  }

  /**
   * @param {Square} square
   * @param {number} radius
   * @param {Square[] | null} corners For a radius of 1, unless it is a disc.
   */
  outline(square, radius, corners = null) {
    const [x, y] = this.camera.pixel(square);
    this.context.beginPath();
    if (corners) corners.forEach(([across, down]) => this.context.lineTo(x + radius * across, y + radius * down));
    else this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.context.closePath();
  }

  /**
   * @param {Square} from
   * @param {Square} to
   */
  line(from, to) {
    this.context.moveTo(...this.camera.pixel(from));
    this.context.lineTo(...this.camera.pixel(to));
  }

  /**
   * @param {number} width
   * @param {string} colour
   */
  stroke(width, colour) {
    Object.assign(this.context, { lineWidth: width, strokeStyle: colour, lineCap: "round" });
    this.context.stroke();
  }

  /** The numbering's own line, once the labels show. */
  grid() {
    const { board, scene } = this.walk;
    this.context.beginPath();
    for (const square of this.squares()) {
      const number = board.number(square);
      const next = number === null ? null : board.square(number + BigInt(scene.arms));
      if (next && Math.max(Math.abs(next[0] - square[0]), Math.abs(next[1] - square[1])) === 1) this.line(square, next);
    }
    this.stroke(1, `rgba(${scene.ink},0.3)`);
  }

  /**
   * They may be millions, so they go straight into the pixels.
   * @param {PathPainter} painter
   * @param {number} steps
   */
  highlights(painter, steps) {
    const [visits, xs, ys] = this.walk.highlights;
    const [[left, bottom, right, top], { scale, x, y }, { slant, row }] = [this.camera.visible(), this.camera.frame(), this.camera];
    const [dim, bright] = [0.43, 0.92].map((strength) => pixelOf(this.grey(strength)));
    for (let index = 0; index < visits.length; index++) {
      if (xs[index] < left || xs[index] > right || ys[index] < bottom || ys[index] > top) continue;
      const across = x + scale * (xs[index] + slant * ys[index]);
      const down = y - scale * row * ys[index];
      const ink = visits[index] > 0 && visits[index] - 1 <= steps ? bright : dim;
      if (scale >= SMOOTH_SCALE) painter.smoothLine(across, down, across, down, 0.6 * scale, ink);
      else painter.hardLine(across, down, across, down, Math.max(1, Math.round(0.55 * scale)), ink);
    }
  }

  /**
   * @param {number} steps
   * @param {number} lineWidth
   * @param {string} headColour
   * @param {boolean} labelled
   * @returns {Square[]} The squares that have a dot.
   */
  marks(steps, lineWidth, headColour, labelled) {
    const { walk, context, camera } = this;
    const { marks, blockers, packed } = walk.scene;
    const [scale, side, finished] = [camera.frame().scale, Math.min(camera.width, camera.height), steps === walk.steps];
    const radius = labelled ? 0.4 * scale : Math.max(5 * camera.density, Math.min(0.66 * scale, side / 60), 0.75 * lineWidth);
    const edge = Math.max(1, radius * (labelled ? 0.1 : 0.24));

    for (const kind of /** @type {const} */ (["change", "longest"])) {
      const step = walk.record(kind, steps);
      if (!marks[kind] || !step || (kind === "longest" && steps < (packed.unevenFrom ?? Infinity))) continue;
      const width = Math.max(1.2 * lineWidth, 2.5 * camera.density) * (kind === "change" ? 1.6 : 1);
      context.beginPath();
      this.line(walk.at(step - 1), walk.at(step));
      this.stroke(width + 2 * Math.min(edge, 0.35 * width), "#000");
      this.stroke(width, marks[kind].colour);
    }

    const unvisited = walk.smallestUnvisited(steps);
    /** @type {Record<string, Square[]>} */
    const places = { blockers: finished ? blockers : [], unvisited: unvisited ? [unvisited] : [], start: [walk.at(0)], end: [walk.at(steps)] };
    const hasHead = !finished && steps > 0;
    const kinds = DOTS.filter((kind) => (kind === "end" && !finished ? hasHead : marks[kind]));
    kinds.forEach((kind, layer) => {
      const above = kinds.slice(layer + 1).flatMap((other) => places[other]).map((square) => camera.pixel(square));
      const mark = marks[kind];
      for (const square of places[kind]) {
        // A dot that another would hide grows until a rim of it shows.
        const [x, y] = camera.pixel(square);
        const size = above.reduce((size, [overX, overY]) => Math.max(size, 1.45 * radius + edge - Math.hypot(overX - x, overY - y)), radius);
        this.outline(square, size, mark?.corners);
        this.stroke(2 * edge, kind === "end" && hasHead ? `rgb(${walk.scene.ink})` : "#000");
        context.fillStyle = kind === "end" && hasHead ? headColour : finished ? mark.lastColour : mark.colour;
        context.fill();
      }
    });
    return kinds.flatMap((kind) => places[kind]);
  }

  /**
   * Clears a patch of ground for each label, so that the lines keep off its digits.
   * @param {PathPainter} painter
   * @param {{size: number, list: [Square, string][]}} labels
   */
  clearFor(painter, { size, list }) {
    for (const [square, label] of list) {
      const [[x, y], half] = [this.camera.pixel(square), size * (DIGIT * label.length + 0.2) / 2];
      painter.fill(Math.round(x - half), Math.round(y - 0.55 * size), Math.round(x + half), Math.round(y + 0.55 * size), painter.paper);
    }
  }

  /**
   * @param {{size: number, list: [Square, string][]}} labels
   * @param {Square[]} dotted
   */
  write({ size, list }, dotted) {
    const { context, walk } = this;
    const [left, bottom, right, top] = this.camera.visible();
    const [, xs, ys] = walk.highlights;
    const onDot = new Set(dotted.map(String));
    const onHighlight = new Set();
    xs.forEach((x, index) => x >= left && x <= right && ys[index] >= bottom && ys[index] <= top && onHighlight.add(`${x},${ys[index]}`));
    Object.assign(context, { font: `${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    for (const [square, label] of list) {
      context.fillStyle = onDot.has(String(square)) ? "#000" : `rgb(${this.grey(onHighlight.has(String(square)) ? 0 : 0.92)})`;
      const [x, y] = this.camera.pixel(square);
      context.fillText(label, Math.round(x), Math.round(y));
    }
  }

  /** @param {Square} square */
  ring(square) {
    const { density } = this.camera;
    this.outline(square, Math.max(9 * density, 0.52 * this.camera.frame().scale));
    this.stroke(4 * density, `rgb(${this.walk.scene.paper})`);
    this.stroke(2 * density, `rgb(${this.walk.scene.ink})`);
  }
}
