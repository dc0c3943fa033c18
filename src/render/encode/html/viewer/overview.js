// A low-resolution map of a layer for zoomed-out views, so that a frame's time depends on its pixels and not on the steps.

const MAX_CELLS = 1 << 25;
/** Columns are 31-bit fixed-point numbers with this many fractional bits. */
const COLUMN_BITS = 16;
const MAX_COLUMNS = 1 << (31 - COLUMN_BITS);

/** The most copies of the map that are kept from earlier steps, within `SNAPSHOT_BYTES`, so that rewinding need not start from step 0. */
const MAX_SNAPSHOTS = 8;
const SNAPSHOT_BYTES = 1 << 26;

/** A grid of cells of 2^zoom squares a side. Each holds one more than the colour level of its top step, or 0 if it is empty. */
class Overview {
  /**
   * @param {Walk} walk
   * @param {number} zoom
   * @param {boolean} hasLines Whether a step is drawn as a line, and not just on its square.
   * @param {Int32Array | null} only The steps to draw, or null to draw all of them.
   */
  constructor(walk, zoom, hasLines, only) {
    this.walk = walk;
    this.zoom = zoom;
    this.hasLines = hasLines;
    this.only = only;
    const { left, bottom, right, top } = walk.extent();
    // An empty border lets a pixel look at its second row and column unchecked.
    this.left = (left >> zoom) - 1;
    this.bottom = (bottom >> zoom) - 1;
    this.width = (right >> zoom) - this.left + 2;
    this.height = (top >> zoom) - this.bottom + 2;
    this.fits = this.width * this.height <= MAX_CELLS && this.width < MAX_COLUMNS;
    this.cells = new Uint8Array(this.fits ? this.width * this.height : 0);
    /** The number of steps in the map, counting step 0. */
    this.count = 0;
    /** @type {Uint8Array[]} A copy of the cells after each `interval` steps. */
    this.snapshots = [];
    this.interval = Math.ceil((walk.steps + 2) / Math.min(MAX_SNAPSHOTS, 1 + Math.floor(SNAPSHOT_BYTES / this.cells.length)));
  }

  /** @param {number} steps */
  showUpTo(steps) {
    const { snapshots, interval } = this;
    const count = steps + 1;
    const intervals = Math.min(Math.floor(count / interval), snapshots.length);
    if (count < this.count || intervals * interval > this.count) {
      if (intervals > 0) this.cells.set(snapshots[intervals - 1]);
      else this.cells.fill(0);
      this.count = intervals * interval;
    }
    while (this.count < count) {
      const next = (snapshots.length + 1) * interval;
      this.advance(Math.min(count, next));
      if (this.count === next) snapshots.push(this.cells.slice());
    }
  }

  /** @param {number} end */
  advance(end) {
    const { only, count } = this;
    if (only) {
      const first = partitionPoint(0, only.length, (place) => only[place] < count);
      for (let place = first; place < only.length && only[place] < end; place++) this.add(only[place]);
    } else {
      for (let step = count; step < end; step++) this.add(step);
    }
    this.count = end;
  }

  /** @param {number} step */
  add(step) {
    const { cells, width, zoom, walk } = this;
    const source = this.hasLines ? walk.source(step) : step;
    const x = walk.xs[step] >> zoom;
    const y = walk.ys[step] >> zoom;
    const dx = (walk.xs[source] >> zoom) - x;
    const dy = (walk.ys[source] >> zoom) - y;
    const length = Math.max(Math.abs(dx), Math.abs(dy), 1);
    const end = (y - this.bottom) * width + x - this.left;
    const mayCover = !walk.scene.isEarlyOnTop;
    for (let part = 0; part < length; part++) {
      const at = part ? end + Math.round((dy * part) / length) * width + Math.round((dx * part) / length) : end;
      if (mayCover || !cells[at]) cells[at] = walk.levels[step] + 1;
    }
  }

  /**
   * Paints the map. Each pixel shows one of the cells whose centres fall on it, of which there are at most two each way.
   * @param {Raster} raster
   * @param {Camera} camera
   * @param {Int32Array} inks The pixel value of each level.
   */
  paint({ pixels, width, height }, camera, inks) {
    const { cells, left, bottom } = this;
    const frame = camera.frame();
    const side = 2 ** this.zoom;
    const perColumn = 1 / (frame.scale * side);
    const perRow = perColumn / camera.row;
    // The distances from a pixel's centre to the first and the last cell that it shows.
    const spread = Math.max(0, perColumn - 1) / 2;
    const rise = Math.min(1, Math.max(0, perRow - 1)) / 2;
    const stride = Math.round(perColumn * 2 ** COLUMN_BITS);
    const span = Math.floor(2 * spread * 2 ** COLUMN_BITS);
    // Where the levels rise with the steps, the highest is the latest.
    const takesTheHighest = !this.walk.lists.levels && !this.walk.scene.isEarlyOnTop;
    for (let y = 0; y < height; y++) {
      const up = (frame.y - y - 0.5) * perRow;
      const low = Math.floor(up + 0.5 / side - rise) - bottom;
      const high = Math.floor(up + 0.5 / side + rise) - bottom;
      if (low < 0 || high >= this.height) continue;
      const start = (0.5 - frame.x) * perColumn - camera.slant * up + 0.5 / side - spread - left;
      const first = Math.max(0, Math.ceil(-start / perColumn));
      const stop = (y * width + Math.min(width, (this.width - 1 - start) / perColumn)) | 0;
      const lower = (low * this.width) | 0;
      const upper = (high * this.width) | 0;
      let across = Math.floor((start + first * perColumn) * 2 ** COLUMN_BITS);
      for (let at = (y * width + first) | 0; at < stop; at++, across += stride) {
        const near = across >>> COLUMN_BITS;
        const far = (across + span) >>> COLUMN_BITS;
        let cell = cells[upper + near];
        if (span && takesTheHighest) cell = Math.max(cell, cells[upper + far], cells[lower + near], cells[lower + far]);
        else if (span) cell ||= cells[upper + far] || cells[lower + near] || cells[lower + far];
        if (cell) pixels[at] = inks[cell - 1];
      }
    }
  }
}
