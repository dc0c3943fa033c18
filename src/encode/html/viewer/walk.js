// Unpacks the walk, and answers questions about it.

/**
 * @typedef {object} Scene What walkplot writes into the page.
 * @property {string} board
 * @property {number} first
 * @property {number} arms
 * @property {number} steps
 * @property {Square} start
 * @property {Square[]} blockers
 * @property {number[][]} ramp
 * @property {number[]} paper
 * @property {number[]} ink
 * @property {Record<string, {colour: string, lastColour: string, corners: Square[] | null}>} marks
 * @property {boolean} grid
 * @property {{x: number, y: number, width: number, height: number}} home In squares, as drawn.
 * @property {number} span The walk's longer side, in squares.
 * @property {number} lineShare
 * @property {{pixels: number, scale: number}} lineWidth
 * @property {{moves: string, unvisited: string, longest: string, change: string, highlights: string,
 *   detours: string, labels: string | null, unevenFrom: number | null}} packed
 */

/** Steps in a block. Each block, and each group of as many blocks, knows its bounds. */
const BLOCK = 64;

/** The code of a move that is not short. */
const LONG = 127;

/** The side of a patch of labels. */
const PATCH = 16;

/**
 * @param {string} base64
 * @returns {Promise<Uint8Array>}
 */
async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Reads whole numbers that are zigzag-coded seven bits to a byte. */
class Numbers {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  /** @returns {number} */
  next() {
    let value = 0;
    for (let weight = 1, byte = 128; byte >= 128; weight *= 128) {
      byte = this.bytes[this.at++];
      value += (byte & 127) * weight;
    }
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  /**
   * All the numbers, in rows.
   * @param {boolean[]} summed For each column, whether it holds differences.
   * @returns {Int32Array[]} The columns.
   */
  columns(summed) {
    const rows = this.bytes.reduce((count, byte) => count + Number(byte < 128), 0) / summed.length;
    const columns = summed.map(() => new Int32Array(rows));
    for (let row = 0; row < rows; row++) {
      for (let index = 0; index < columns.length; index++) {
        columns[index][row] = this.next() + (summed[index] && row > 0 ? columns[index][row - 1] : 0);
      }
    }
    return columns;
  }
}

class Walk {
  /**
   * @param {Scene} scene
   * @returns {Promise<Walk>}
   */
  static async unpack(scene) {
    const { moves, unvisited, longest, change, highlights, detours, labels } = scene.packed;
    const lists = await Promise.all([moves, unvisited, longest, change, highlights, detours].map(inflate));
    const text = labels === null ? null : new TextDecoder().decode(await inflate(labels));
    return new Walk(scene, lists.map((bytes) => new Numbers(bytes)), text);
  }

  /**
   * @param {Scene} scene
   * @param {Numbers[]} lists
   * @param {string | null} labels
   */
  constructor(scene, [moves, unvisited, longest, change, highlights, detours], labels) {
    this.scene = scene;
    this.steps = scene.steps;
    this.board = new Board(scene.board, scene.first);
    /** The square after each count of steps. */
    this.xs = new Int32Array(this.steps + 1);
    this.ys = new Int32Array(this.steps + 1);
    [this.xs[0], this.ys[0]] = scene.start;
    for (let step = 1; step <= this.steps; step++) {
      const code = moves.next();
      this.xs[step] = this.xs[step - 1] + (code === LONG ? moves.next() : ((code + 119) & 15) - 7);
      this.ys[step] = this.ys[step - 1] + (code === LONG ? moves.next() : ((code + 119) >> 4) - 7);
    }
    this.blocks = this.bounds(BLOCK);
    this.groups = this.bounds(BLOCK * BLOCK);

    const [gaps, ...places] = unvisited.columns([false, true, true]);
    let step = 0;
    this.unvisited = { gaps, steps: gaps.map((gap) => (step += gap < 0 ? ~gap : gap)), places };
    this.records = { longest: longest.columns([true])[0], change: change.columns([true])[0] };
    this.detours = detours.columns([true])[0];
    /** One more than the step that visits each, or 0; then x and y. */
    this.highlights = highlights.columns([false, true, true]);
    const lines = labels?.split("\n").map((line) => /** @type {[string, string]} */ (line.split(":")));
    this.labels = lines && new Map(lines);
  }

  /**
   * @param {number} length
   * @returns {Int32Array} The least x and y and the greatest x and y of each run of this many steps.
   */
  bounds(length) {
    const { xs, ys, steps } = this;
    const bounds = new Int32Array(4 * Math.ceil(steps / length));
    for (let first = 0, at = 0; first < steps; first += length, at += 4) {
      let left = xs[first], right = left, bottom = ys[first], top = bottom;
      for (let step = Math.min(first + length, steps); step > first; step--) {
        left = Math.min(left, xs[step]);
        right = Math.max(right, xs[step]);
        bottom = Math.min(bottom, ys[step]);
        top = Math.max(top, ys[step]);
      }
      bounds.set([left, bottom, right, top], at);
    }
    return bounds;
  }

  /**
   * Calls `visit` in order with the first and last step of each block that meets some squares.
   * @param {number[]} squares The least x and y, and the greatest.
   * @param {number} steps How many steps count.
   * @param {(first: number, last: number) => void} visit
   */
  forEachBlock([left, bottom, right, top], steps, visit) {
    const meets = (/** @type {Int32Array} */ bounds, /** @type {number} */ at) =>
      bounds[4 * at] <= right && bounds[4 * at + 1] <= top && bounds[4 * at + 2] >= left && bounds[4 * at + 3] >= bottom;
    for (let block = 0; block * BLOCK < steps; block++) {
      if (block % BLOCK === 0 && !meets(this.groups, block / BLOCK)) block += BLOCK - 1;
      else if (meets(this.blocks, block)) visit(block * BLOCK + 1, Math.min((block + 1) * BLOCK, steps));
    }
  }

  /**
   * @param {number} step
   * @returns {number} Its place in the ramp.
   */
  level(step) {
    return (((step > 0 ? step - 1 : 0) * (this.scene.ramp.length - 1)) / Math.max(this.steps - 1, 1) + 0.5) | 0;
  }

  /**
   * @param {number} step
   * @returns {Square}
   */
  at(step) {
    return [this.xs[step], this.ys[step]];
  }

  /**
   * @param {Square} square
   * @returns {number[]} The steps that reach it, where 0 is the start.
   */
  visits([x, y]) {
    const steps = this.xs[0] === x && this.ys[0] === y ? [0] : [];
    this.forEachBlock([x, y, x, y], this.steps, (first, last) => {
      for (let step = first; step <= last; step++) if (this.xs[step] === x && this.ys[step] === y) steps.push(step);
    });
    return steps;
  }

  /**
   * @param {number} steps
   * @returns {Square | null} The smallest unvisited square after this many.
   */
  smallestUnvisited(steps) {
    const { gaps, steps: changes, places } = this.unvisited;
    const at = partitionPoint(0, changes.length, (index) => changes[index] <= steps) - 1;
    return gaps[at] < 0 ? null : [places[0][at], places[1][at]];
  }

  /**
   * @param {"longest" | "change"} kind
   * @param {number} steps
   * @returns {number | undefined} The step that holds the record after this many.
   */
  record(kind, steps) {
    const holders = this.records[kind];
    return holders[partitionPoint(0, holders.length, (index) => holders[index] <= steps) - 1];
  }

  /**
   * @param {Square} square
   * @returns {string} What is written on it, if anything.
   */
  label([x, y]) {
    if (!this.labels) return String(this.board.number([x, y]) ?? "");
    const patch = this.labels.get(`${Math.floor(x / PATCH)},${Math.floor(y / PATCH)}`);
    return patch?.split(",")[(y & (PATCH - 1)) * PATCH + (x & (PATCH - 1))] ?? "";
  }
}
