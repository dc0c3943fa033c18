// Draws straight into pixels. Stroking a path on the canvas would take tens of times as long.

const OPAQUE = 255 << 24;
const WHOLLY = 255;

/**
 * @param {Colour} colour
 * @returns {number} An opaque pixel, as a little-endian machine stores it.
 */
function pixelOf([red, green, blue]) {
  return OPAQUE | (blue << 16) | (green << 8) | red;
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} part The weight of `to`, out of 256.
 * @returns {number}
 */
function mixPixels(from, to, part) {
  const redAndBlue = (((from & 0xff00ff) * (256 - part) + (to & 0xff00ff) * part) >>> 8) & 0xff00ff;
  const green = (((from & 0xff00) * (256 - part) + (to & 0xff00) * part) >>> 8) & 0xff00;
  return OPAQUE | redAndBlue | green;
}

class Raster {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.image = new ImageData(width, height);
    this.pixels = new Int32Array(this.image.data.buffer);
  }

  /**
   * Blends the drawing onto the paper. Until then, each pixel's alpha is the share of it that the steps cover.
   * @param {number} paper
   * @param {Int32Array | null} ground A colour for each pixel, in place of the paper.
   */
  layOn(paper, ground) {
    const { pixels } = this;
    for (let at = 0; at < pixels.length; at++) {
      const alpha = pixels[at] >>> 24;
      if (alpha >= WHOLLY) continue;
      const under = ground ? ground[at] : paper;
      pixels[at] = alpha === 0 ? under : mixPixels(under, pixels[at], alpha);
    }
  }

  /**
   * Blends one pixel on the edge of a line. Where lines meet, their coverage is not added, or joints would swell.
   * @param {number} at
   * @param {number} ink
   * @param {number} coverage Out of 255.
   */
  stroke(at, ink, coverage) {
    const pixel = this.pixels[at];
    const alpha = pixel >>> 24;
    if (coverage >= alpha) this.pixels[at] = (coverage << 24) | (ink & ~OPAQUE);
    else this.pixels[at] = (alpha << 24) | (mixPixels(pixel, ink, ((coverage << 8) / alpha) | 0) & ~OPAQUE);
  }

  /**
   * Fills a square faintly, except at the pixels that are already more opaque than `coverage`.
   * @param {number} x
   * @param {number} y
   * @param {number} side
   * @param {number} ink
   * @param {number} coverage Out of 255.
   */
  underlay(x, y, side, ink, coverage) {
    const { pixels, width } = this;
    const left = Math.max(0, Math.round(x - side / 2));
    const right = Math.min(width, Math.round(x + side / 2));
    for (let row = Math.max(0, Math.round(y - side / 2)); row < Math.min(this.height, Math.round(y + side / 2)); row++) {
      for (let at = row * width + left; at < row * width + right; at++) {
        if (coverage >= pixels[at] >>> 24) pixels[at] = (coverage << 24) | (ink & ~OPAQUE);
      }
    }
  }

  /**
   * Fills the shape around `x`, `y` that `distance` defines.
   * @param {number} x
   * @param {number} y
   * @param {number} reach The greatest distance of any part of the shape from `x`, `y`.
   * @param {(across: number, down: number) => number} distance The distance from the shape's edge, which is negative inside it.
   * @param {number} ink
   * @param {number} thickness The shape's thickness in pixels. If it is under 1, it limits the coverage of each pixel.
   */
  shape(x, y, reach, distance, ink, thickness = 1) {
    const right = Math.min(this.width, x + reach + 1);
    for (let row = Math.max(0, Math.floor(y - reach - 1)); row < Math.min(this.height, y + reach + 1); row++) {
      for (let column = Math.max(0, Math.floor(x - reach - 1)); column < right; column++) {
        const share = Math.min(1, thickness, 0.5 - distance(column + 0.5 - x, row + 0.5 - y));
        if (share > 0) this.stroke(row * this.width + column, ink, Math.round(share * WHOLLY));
      }
    }
  }

  /**
   * @param {number} left
   * @param {number} top
   * @param {number} right
   * @param {number} bottom
   * @param {number} ink
   */
  fill(left, top, right, bottom, ink) {
    const { pixels, width } = this;
    if (left < 0) left = 0;
    if (top < 0) top = 0;
    if (right > width) right = width;
    if (bottom > this.height) bottom = this.height;
    for (let start = top * width; start < bottom * width; start += width) {
      for (let at = start + left; at < start + right; at++) pixels[at] = ink;
    }
  }

  /**
   * Fills a square centred on `x`, `y`, rounded so that neighbouring squares leave no seam.
   * @param {number} x
   * @param {number} y
   * @param {number} side
   * @param {number} ink
   */
  square(x, y, side, ink) {
    const half = side / 2;
    this.fill(Math.floor(x - half + 0.5), Math.floor(y - half + 0.5), Math.floor(x + half + 0.5), Math.floor(y + half + 0.5), ink);
  }

  /**
   * Fills a hexagon centred on `x`, `y`, with a corner at the top.
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} ink
   */
  hexagon(x, y, width, ink) {
    const radius = width / Math.sqrt(3);
    for (let row = Math.max(0, Math.round(y - radius)); row < Math.min(this.height, y + radius); row++) {
      const half = Math.min(width / 2, (radius - Math.abs(row + 0.5 - y)) * Math.sqrt(3));
      this.fill(Math.round(x - half), row, Math.round(x + half), row + 1, ink);
    }
  }

  /**
   * Draws a line without anti-aliasing, by stamping a square brush along it.
   * @param {number} x0
   * @param {number} y0
   * @param {number} x1
   * @param {number} y1
   * @param {number} side
   * @param {number} ink
   */
  hardLine(x0, y0, x1, y1, side, ink) {
    const inset = side / 2 - 0.5;
    if (x0 === x1 || y0 === y1) {
      const left = Math.floor(Math.min(x0, x1) - inset);
      const top = Math.floor(Math.min(y0, y1) - inset);
      this.fill(left, top, Math.floor(Math.max(x0, x1) - inset) + side, Math.floor(Math.max(y0, y1) - inset) + side, ink);
      return;
    }
    const isLevel = Math.abs(x1 - x0) > Math.abs(y1 - y0);
    const from = isLevel ? x0 : y0;
    const run = (isLevel ? x1 : y1) - from;
    const dabs = Math.ceil(Math.abs(run));
    // Skips the dabs that fall off the canvas along the line's longer axis.
    const atOneEdge = ((-side - from) / run) * dabs;
    const atTheOther = (((isLevel ? this.width : this.height) + side - from) / run) * dabs;
    const last = Math.min(dabs, Math.max(atOneEdge, atTheOther));
    for (let dab = Math.max(0, Math.ceil(Math.min(atOneEdge, atTheOther))); dab <= last; dab++) {
      const left = Math.floor(x0 + ((x1 - x0) * dab) / dabs - inset);
      const top = Math.floor(y0 + ((y1 - y0) * dab) / dabs - inset);
      this.fill(left, top, left + side, top + side, ink);
    }
  }

  /**
   * Draws an anti-aliased line with round ends.
   * @param {number} x0
   * @param {number} y0
   * @param {number} x1
   * @param {number} y1
   * @param {number} width
   * @param {number} ink
   * @param {number} underlay The opacity of the faint fill under the line, out of 255. The line's edges blend from that to opaque.
   */
  smoothLine(x0, y0, x1, y1, width, ink, underlay = 0) {
    const { pixels } = this;
    const reach = width / 2 + 0.5;
    const solidSquared = Math.max(0, reach - 1) ** 2;
    const dx = x1 - x0;
    const dy = y1 - y0;
    const perLengthSquared = 1 / (dx * dx + dy * dy || 1);
    const bottom = Math.min(this.height, Math.max(y0, y1) + reach - 0.5);
    for (let y = Math.max(0, Math.ceil(Math.min(y0, y1) - reach - 0.5)); y < bottom; y++) {
      const down = y + 0.5 - y0;
      const entry = dy ? Math.max(0, Math.min(1, (down - reach) / dy)) * dx : 0;
      const exit = dy ? Math.max(0, Math.min(1, (down + reach) / dy)) * dx : dx;
      const right = Math.min(this.width, x0 + Math.max(entry, exit) + reach - 0.5);
      for (let x = Math.max(0, Math.ceil(x0 + Math.min(entry, exit) - reach - 0.5)); x < right; x++) {
        const at = y * this.width + x;
        const across = x + 0.5 - x0;
        const projected = (across * dx + down * dy) * perLengthSquared;
        const along = projected < 0 ? 0 : projected > 1 ? 1 : projected;
        const squared = (across - along * dx) ** 2 + (down - along * dy) ** 2;
        const share = squared <= solidSquared ? 1 : reach - Math.sqrt(squared);
        if (share >= 1) pixels[at] = ink;
        else if (share > 0) this.stroke(at, ink, underlay + ((share * (WHOLLY - underlay) + 0.5) | 0));
      }
    }
  }
}
