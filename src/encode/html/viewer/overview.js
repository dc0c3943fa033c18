// A map of the walk for when it is zoomed out, so that a frame costs its pixels and not its steps.

const MAX_CELLS = 1 << 22;

/** The map is kept as it was at this many moments, so that scrubbing back need not start afresh. */
const SNAPSHOTS = 8;

/** For each cell of 2^zoom squares a side: one more than the level of its latest step, or 0. */
class Overview {
  /**
   * @param {Walk} walk
   * @param {number} zoom
   */
  constructor(walk, zoom) {
    this.walk = walk;
    this.zoom = zoom;
    const extreme = (/** @type {number} */ side, /** @type {(a: number, b: number) => number} */ pick) =>
      walk.groups.filter((_, at) => at % 4 === side).reduce((a, b) => pick(a, b), walk.at(0)[side % 2]) >> zoom;
    // An empty border lets a pixel look at its second row and column unchecked.
    this.left = extreme(0, Math.min) - 1;
    this.bottom = extreme(1, Math.min) - 1;
    this.width = extreme(2, Math.max) - this.left + 2;
    this.height = extreme(3, Math.max) - this.bottom + 2;
    this.fits = this.width * this.height <= MAX_CELLS;
    this.cells = new Uint8Array(this.fits ? this.width * this.height : 0);
    this.steps = 0;
    this.snapshots = [this.cells.slice()];
  }

  /** @param {number} steps */
  showUpTo(steps) {
    const interval = Math.ceil((this.walk.steps + 1) / SNAPSHOTS);
    const nearest = Math.min(Math.floor(steps / interval), this.snapshots.length - 1);
    if (steps < this.steps || nearest * interval > this.steps) {
      this.cells.set(this.snapshots[nearest]);
      this.steps = nearest * interval;
    }
    while (this.steps < steps) {
      const next = this.snapshots.length * interval;
      this.advance(Math.min(steps, next));
      if (this.steps === next) this.snapshots.push(this.cells.slice());
    }
  }

  /** @param {number} last */
  advance(last) {
    const { cells, width, left, bottom, zoom, walk } = this;
    for (let step = this.steps + 1; step <= last; step++) {
      const x = (walk.xs[step] >> zoom) - left, y = (walk.ys[step] >> zoom) - bottom, value = walk.level(step) + 1;
      const dx = (walk.xs[step - 1] >> zoom) - left - x, dy = (walk.ys[step - 1] >> zoom) - bottom - y;
      const length = Math.max(Math.abs(dx), Math.abs(dy));
      cells[y * width + x] = value;
      for (let part = step === 1 ? length : length - 1; part > 0; part--) {
        cells[(y + Math.round((dy * part) / length)) * width + x + Math.round((dx * part) / length)] = value;
      }
    }
    this.steps = last;
  }

  /**
   * Each pixel takes the latest of the cells whose centres fall on it: at most two each way.
   * @param {PathPainter} painter
   * @param {Camera} camera
   */
  paint({ pixels, width, height, inks, paper }, camera) {
    const { cells, left, bottom } = this;
    const { scale, x: originX, y: originY } = camera.frame();
    const [side, colours] = [2 ** this.zoom, Int32Array.of(paper, ...inks)];
    const perColumn = 1 / (scale * side), perRow = perColumn / camera.row;
    // From a pixel's middle to the first and the last cell that it shows.
    const spread = Math.max(0, perColumn - 1) / 2, rise = Math.min(1, Math.max(0, perRow - 1)) / 2;
    for (let y = 0; y < height; y++) {
      const up = (originY - y - 0.5) * perRow;
      const low = Math.floor(up + 0.5 / side - rise) - bottom, high = Math.floor(up + 0.5 / side + rise) - bottom;
      if (low < 0 || high >= this.height) continue;
      const start = (0.5 - originX) * perColumn - camera.slant * up + 0.5 / side - spread - left;
      const first = Math.max(0, Math.ceil(-start / perColumn)), end = Math.min(width, (this.width - 1 - start) / perColumn);
      // Columns are counted in 65536ths of a cell.
      const stride = Math.round(perColumn * 65536), span = Math.floor(2 * spread * 65536);
      const lower = (low * this.width) | 0, upper = (high * this.width) | 0;
      let across = Math.floor((start + first * perColumn) * 65536);
      for (let at = (y * width + first) | 0, stop = (y * width + end) | 0; at < stop; at++, across += stride) {
        const a = across >>> 16, b = (across + span) >>> 16;
        pixels[at] = colours[span ? Math.max(cells[lower + a], cells[lower + b], cells[upper + a], cells[upper + b]) : cells[upper + a]];
      }
    }
  }
}
