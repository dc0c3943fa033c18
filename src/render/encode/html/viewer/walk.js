// Holds the unpacked walk, and looks up its steps, marks and labels.

/** @typedef {{step: number, from: Square, to: Square}} Figure A marked step or square. For a square, `step` is 0 and `from` equals `to`. */

/** The number of steps in a block, and of blocks in a group. The bounds of each are stored, to speed up searches. */
const BLOCK = 64;

/** The code that precedes a long move's dx and dy. Any other code, plus `SHORT_BIAS`, holds those in four bits each. */
const LONG = 127;
const SHORT_REACH = 7;
const SHORT_BIAS = 17 * SHORT_REACH;

/** The side of a patch of labels, in squares. */
const PATCH = 16;

class Walk {
  /**
   * @param {Scene} scene
   * @param {Lists} lists
   */
  constructor(scene, lists) {
    this.scene = scene;
    this.lists = lists;
    this.steps = scene.steps;
    this.board = new Board(scene);
    /** For each step of a team, the earlier step whose square it leaves. It is null for a single walker. */
    this.sources = lists.walkers && Walk.sources(lists.walkers, scene.walkers);
    /** The square that each step reaches, from step 0. */
    this.xs = new Int32Array(this.steps + 1);
    this.ys = new Int32Array(this.steps + 1);
    this.follow(lists.moves);
    this.blocks = this.bounds(BLOCK);
    this.groups = this.bounds(BLOCK * BLOCK);
    this.topLevel = Math.max(...scene.ramps.map((ramp) => ramp.colours.length)) - 1;
    this.levels = lists.levels ?? this.risingLevels();
    /** For each step, the step after which another covers its cell, or 0. It is empty if no cell is ever covered. */
    this.hiddenSince = new Int32Array(lists.hidden[0].length ? this.steps + 1 : 0);
    lists.hidden[0].forEach((step, row) => (this.hiddenSince[step] = lists.hidden[1][row]));
  }

  /**
   * @param {Int32Array} walkers
   * @param {number} count
   * @returns {Int32Array}
   */
  static sources(walkers, count) {
    const latest = new Int32Array(count + 1);
    return walkers.map((walker, step) => {
      const source = latest[walker];
      latest[walker] = step;
      return source;
    });
  }

  /** @param {Numbers} moves */
  follow(moves) {
    const { xs, ys } = this;
    [xs[0], ys[0]] = this.scene.start;
    for (let step = 1; step <= this.steps; step++) {
      const code = moves.next();
      const source = step < this.scene.firstMove ? 0 : this.source(step);
      xs[step] = xs[source] + (code === LONG ? moves.next() : ((code + SHORT_BIAS) & 15) - SHORT_REACH);
      ys[step] = ys[source] + (code === LONG ? moves.next() : ((code + SHORT_BIAS) >> 4) - SHORT_REACH);
    }
  }

  /** @returns {Uint8Array} */
  risingLevels() {
    const levels = new Uint8Array(this.steps + 1);
    const perStep = this.topLevel / Math.max(this.steps - 1, 1);
    for (let step = 1; step <= this.steps; step++) levels[step] = (step - 1) * perStep + 0.5;
    return levels;
  }

  /**
   * @param {number} step
   * @returns {number} The earlier step whose square `step` leaves.
   */
  source(step) {
    if (step < this.scene.firstMove) return step;
    return this.sources ? this.sources[step] : step - 1;
  }

  /**
   * @param {number} step
   * @returns {number} The 1-based walker that makes `step`, or 0 for the shared start of a team.
   */
  walker(step) {
    return this.lists.walkers ? this.lists.walkers[step] : (step % this.scene.walkers) + 1;
  }

  /**
   * @param {number} length
   * @returns {Int32Array} The least x and y and the greatest x and y of each run of this many steps.
   */
  bounds(length) {
    const { xs, ys, steps } = this;
    const hasLines = this.scene.looks.still.layers.some(({ stroke }) => stroke !== "cells" && stroke !== "dots");
    const bounds = new Int32Array(4 * Math.ceil(steps / length));
    for (let first = 1; first <= steps; first += length) {
      let left = Infinity;
      let bottom = Infinity;
      let right = -Infinity;
      let top = -Infinity;
      for (let step = Math.min(first + length - 1, steps); step >= first; step--) {
        const source = hasLines ? this.source(step) : step;
        left = Math.min(left, xs[step], xs[source]);
        right = Math.max(right, xs[step], xs[source]);
        bottom = Math.min(bottom, ys[step], ys[source]);
        top = Math.max(top, ys[step], ys[source]);
      }
      bounds.set([left, bottom, right, top], (4 * (first - 1)) / length);
    }
    return bounds;
  }

  /** @returns {Bounds} The smallest bounds that hold the whole walk. */
  extent() {
    /** @type {(side: number, pick: (a: number, b: number) => number) => number} */
    const extreme = (side, pick) => this.groups.filter((_, at) => at % 4 === side).reduce((a, b) => pick(a, b), this.at(0)[side % 2]);
    return { left: extreme(0, Math.min), bottom: extreme(1, Math.min), right: extreme(2, Math.max), top: extreme(3, Math.max) };
  }

  /**
   * @param {number} step
   * @param {number} steps The number of steps that have been made.
   * @returns {boolean} Whether another step's cell covers the cell of `step`.
   */
  isHidden(step, steps) {
    return this.hiddenSince.length > 0 && this.hiddenSince[step] > 0 && this.hiddenSince[step] <= steps;
  }

  /**
   * @param {Bounds} squares
   * @param {number} steps The number of steps that have been made.
   * @returns {number[]} In order, the first step of each block that meets the squares.
   */
  blocksOver({ left, bottom, right, top }, steps) {
    /** @type {(bounds: Int32Array, at: number) => boolean} */
    const meets = (bounds, at) => bounds[at] <= right && bounds[at + 1] <= top && bounds[at + 2] >= left && bounds[at + 3] >= bottom;
    const firsts = [];
    for (let block = 0; block * BLOCK < steps; block++) {
      if (block % BLOCK === 0 && !meets(this.groups, (4 * block) / BLOCK)) block += BLOCK - 1;
      else if (meets(this.blocks, 4 * block)) firsts.push(block * BLOCK + 1);
    }
    return firsts;
  }

  /**
   * @param {Bounds} squares
   * @param {number} steps The number of steps that have been made.
   * @returns {number[]} The steps that reach one of `squares`, in order. Step 0 is the start.
   */
  stepsInto(squares, steps) {
    const found = contains(squares, ...this.at(0)) ? [0] : [];
    for (const first of this.blocksOver(squares, steps)) {
      for (let step = first; step < first + BLOCK && step <= steps; step++) {
        if (contains(squares, this.xs[step], this.ys[step])) found.push(step);
      }
    }
    return found;
  }

  /**
   * @param {number} step
   * @returns {Square}
   */
  at(step) {
    return [this.xs[step], this.ys[step]];
  }

  /**
   * @param {number} steps
   * @returns {number[]} The latest step of each walker that has moved by then.
   */
  heads(steps) {
    /** @type {Map<number, number>} */
    const latest = new Map();
    const count = this.lists.walkers ? this.scene.walkers : 1;
    for (let step = steps; step > 0 && latest.size < count; step--) {
      if (!latest.has(this.walker(step))) latest.set(this.walker(step), step);
    }
    return [...latest.values()];
  }

  /**
   * @param {Mark} mark
   * @param {number} steps
   * @param {(x: number, y: number) => void} visit Is called for each square that has the mark after `steps` steps.
   */
  forEachMarked(mark, steps, visit) {
    const [since, until, , xs, ys] = this.lists.histories[this.scene.marks.indexOf(mark)];
    for (let row = 0; row < since.length; row++) {
      if (since[row] <= steps && (until[row] < 0 || until[row] > steps)) visit(xs[row], ys[row]);
    }
  }

  /**
   * @param {string} name The name of a built-in mark.
   * @param {number} steps
   * @returns {Figure[]} The mark's figures after `steps` steps.
   */
  figures(name, steps) {
    const [since, until, marked, xs, ys] = this.lists.histories[this.scene.marks.findIndex((mark) => mark.name === name)];
    const first = partitionPoint(0, until.length, (index) => until[index] >= 0 && until[index] <= steps);
    const end = partitionPoint(0, since.length, (index) => since[index] <= steps);
    return Array.from(marked.subarray(first, end), (step, place) => {
      /** @type {Square} */
      const square = [xs[first + place], ys[first + place]];
      return step ? { step, from: this.at(this.source(step)), to: this.at(step) } : { step, from: square, to: square };
    });
  }

  /**
   * @param {Square} square
   * @returns {string} The text on the square, or an empty string.
   */
  label(square) {
    const { labels } = this.lists;
    if (!labels) return String(this.board.number(square) ?? "");
    const [x, y] = this.board.coordinates(square);
    const patch = labels.get(`${Math.floor(x / PATCH)},${Math.floor(y / PATCH)}`);
    return patch?.split(",")[(y & (PATCH - 1)) * PATCH + (x & (PATCH - 1))] ?? "";
  }
}
