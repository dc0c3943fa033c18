// Paints cells that share pixels. Each pixel shows the mean colour of its squares, as in a still.

/** The numbers in each sum: the area that filled squares cover, and then red, green and blue, each weighted by that area. */
const SUM_LENGTH = 4;
/** Cells are totalled in blocks only if there are no more blocks than this. */
const MAX_BLOCKS = 1 << 22;

/** Spreads squares over the pixels that they overlap. */
class Mixer {
  /**
   * @param {Camera} camera
   * @param {number} leastOpacity The least opacity of a pixel that holds the centre of a square.
   */
  constructor(camera, leastOpacity) {
    this.camera = camera;
    this.leastOpacity = leastOpacity;
    this.frame = camera.frame();
    this.sums = new Float32Array(0);
    this.holdsACentre = new Uint8Array(0);
  }

  /** Starts a layer. */
  begin() {
    const pixelCount = this.camera.width * this.camera.height;
    this.frame = this.camera.frame();
    if (this.holdsACentre.length === pixelCount) return;
    this.sums = new Float32Array(SUM_LENGTH * pixelCount);
    this.holdsACentre = new Uint8Array(pixelCount);
  }

  /**
   * Adds a block of squares that is no larger than a pixel.
   * @param {number} x The coordinates of the block's centre.
   * @param {number} y
   * @param {number} side The block's side, in squares.
   * @param {number} share The share of the block that is filled.
   * @param {number} ink The mean colour of its filled squares.
   */
  add(x, y, side, share, ink) {
    const { frame, camera } = this;
    const across = frame.x + frame.scale * (x + camera.slant * y);
    const down = frame.y - frame.scale * camera.row * y;
    const column = Math.floor(across);
    const row = Math.floor(down);
    const width = side * frame.scale;
    const height = width * camera.row;
    // These lengths spill into the neighbouring column and row.
    const aside = Math.max(0, Math.abs(across - column - 0.5) + width / 2 - 0.5);
    const beyond = Math.max(0, Math.abs(down - row - 0.5) + height / 2 - 0.5);
    const nextColumn = across - column < 0.5 ? column - 1 : column + 1;
    const nextRow = down - row < 0.5 ? row - 1 : row + 1;
    this.addToPixel(column, row, share * (width - aside) * (height - beyond), ink, 1);
    if (aside > 0) this.addToPixel(nextColumn, row, share * aside * (height - beyond), ink, 0);
    if (beyond > 0) this.addToPixel(column, nextRow, share * (width - aside) * beyond, ink, 0);
    if (aside > 0 && beyond > 0) this.addToPixel(nextColumn, nextRow, share * aside * beyond, ink, 0);
  }

  /**
   * @param {number} column
   * @param {number} row
   * @param {number} weight
   * @param {number} ink
   * @param {0 | 1} isTheCentre
   */
  addToPixel(column, row, weight, ink, isTheCentre) {
    const { width, height } = this.camera;
    if (column < 0 || column >= width || row < 0 || row >= height) return;
    addInk(this.sums, row * width + column, ink, weight);
    this.holdsACentre[row * width + column] |= isTheCentre;
  }

  /**
   * Blends the mean colours into the raster, and empties the mixer.
   * @param {Raster} raster
   * @param {number} gain A share c of filled squares gives the opacity gc / (1 + (g - 1)c).
   */
  finish({ pixels }, gain) {
    const { sums, holdsACentre } = this;
    for (let at = 0; at < pixels.length; at++) {
      const coverage = Math.min(1, sums[SUM_LENGTH * at]);
      if (coverage <= 0) continue;
      const opacity = Math.max((gain * coverage) / (1 + (gain - 1) * coverage), holdsACentre[at] * this.leastOpacity);
      const ink = meanInk(sums, at);
      // A blank pixel keeps the opacity, until it is laid on the paper.
      pixels[at] = pixels[at] ? mixPixels(pixels[at], ink, Math.round(256 * opacity)) : (Math.round(WHOLLY * opacity) << 24) | (ink & ~OPAQUE);
    }
    sums.fill(0);
    holdsACentre.fill(0);
  }
}

/** The totals of the cells in blocks of 2^zoom squares a side, so that a draft's time depends on its pixels and not on the steps. */
class BlockSums {
  /**
   * @param {Walk} walk
   * @param {number} zoom
   * @param {(step: number) => number} inkOf Returns a step's pixel value, or 0 for a step that is not drawn.
   */
  constructor(walk, zoom, inkOf) {
    this.walk = walk;
    this.zoom = zoom;
    this.inkOf = inkOf;
    const { left, bottom, right, top } = walk.extent();
    this.left = left >> zoom;
    this.bottom = bottom >> zoom;
    this.width = (right >> zoom) - this.left + 1;
    this.height = (top >> zoom) - this.bottom + 1;
    this.fits = this.width * this.height <= MAX_BLOCKS;
    /** The sums are whole numbers, so a step can be subtracted again exactly. */
    this.sums = new Float64Array(this.fits ? SUM_LENGTH * this.width * this.height : 0);
    /** The number of steps in the totals, counting step 0. */
    this.count = 0;
  }

  /** @param {number} steps */
  showUpTo(steps) {
    const [hidden, hiddenSince] = this.walk.lists.hidden;
    const sign = steps + 1 > this.count ? 1 : -1;
    const first = Math.min(this.count, steps + 1);
    const end = Math.max(this.count, steps + 1);
    for (let step = first; step < end; step++) this.add(step, sign);
    const firstRow = partitionPoint(0, hidden.length, (row) => hiddenSince[row] < first);
    for (let row = firstRow; row < hidden.length && hiddenSince[row] < end; row++) this.add(hidden[row], -sign);
    this.count = steps + 1;
  }

  /**
   * @param {number} step
   * @param {number} weight
   */
  add(step, weight) {
    const { walk, zoom } = this;
    const ink = this.inkOf(step);
    if (ink) addInk(this.sums, ((walk.ys[step] >> zoom) - this.bottom) * this.width + (walk.xs[step] >> zoom) - this.left, ink, weight);
  }

  /**
   * @param {Mixer} mixer
   * @param {Bounds} visible
   */
  pourInto(mixer, visible) {
    const { sums, zoom, left, bottom, width } = this;
    const side = 2 ** zoom;
    const top = Math.min(bottom + this.height - 1, Math.floor(visible.top / side));
    const right = Math.min(left + width - 1, Math.floor(visible.right / side));
    for (let y = Math.max(bottom, Math.floor(visible.bottom / side)); y <= top; y++) {
      for (let x = Math.max(left, Math.floor(visible.left / side)); x <= right; x++) {
        const at = (y - bottom) * width + x - left;
        const filled = sums[SUM_LENGTH * at];
        if (filled > 0) mixer.add((x + 0.5) * side - 0.5, (y + 0.5) * side - 0.5, side, filled / (side * side), meanInk(sums, at));
      }
    }
  }
}

/**
 * @param {Float32Array | Float64Array} sums
 * @param {number} index The index of a pixel or a block.
 * @param {number} ink
 * @param {number} weight
 */
function addInk(sums, index, ink, weight) {
  const at = SUM_LENGTH * index;
  sums[at] += weight;
  sums[at + 1] += weight * (ink & 255);
  sums[at + 2] += weight * ((ink >> 8) & 255);
  sums[at + 3] += weight * ((ink >> 16) & 255);
}

/**
 * @param {Float32Array | Float64Array} sums
 * @param {number} index The index of a pixel or a block that is not empty.
 * @returns {number} An opaque pixel of its mean colour.
 */
function meanInk(sums, index) {
  const at = SUM_LENGTH * index;
  const perWeight = 1 / sums[at];
  return OPAQUE | ((sums[at + 3] * perWeight + 0.5) << 16) | ((sums[at + 2] * perWeight + 0.5) << 8) | (sums[at + 1] * perWeight + 0.5);
}
