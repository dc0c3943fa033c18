// Paints the path straight into pixels. Stroking it on the canvas would take tens of times as long.

/** Below this many pixels a square, each square fills its pixels. */
const SOLID_SCALE = 2;
/** From this scale on, lines are anti-aliased. */
const SMOOTH_SCALE = 7;
/** So few steps are drawn sooner than a map of them. */
const FEW_STEPS = 30000;
/** A detour is this much wider than other lines, or this share of the walk's side, up to so many squares. */
const DETOUR_WIDER = 1.5;
const DETOUR_SHARE = 0.0015;
const DETOUR_SQUARES = 2.5;
const LARGEST_SIDE = 8192;

/**
 * @param {number[]} colour
 * @returns {number} An opaque pixel, as a little-endian machine stores it.
 */
function pixelOf([red, green, blue]) {
  return (255 << 24) | (blue << 16) | (green << 8) | red;
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} part Out of 256.
 * @returns {number}
 */
function mixPixels(from, to, part) {
  const redAndBlue = (((from & 0xff00ff) * (256 - part) + (to & 0xff00ff) * part) >>> 8) & 0xff00ff;
  return (255 << 24) | redAndBlue | ((((from & 0xff00) * (256 - part) + (to & 0xff00) * part) >>> 8) & 0xff00);
}

class PathPainter {
  /**
   * @param {Walk} walk
   * @param {number} width
   * @param {number} height
   */
  constructor(walk, width, height) {
    this.walk = walk;
    this.width = width;
    this.height = height;
    this.image = new ImageData(width, height);
    this.pixels = new Int32Array(this.image.data.buffer);
    this.inks = Int32Array.from(walk.scene.ramp, pixelOf);
    this.paper = pixelOf(walk.scene.paper);
    /** For each pixel, how much of it the path covers, out of 255. Covers are not added, or joints would swell. */
    this.covers = new Uint8Array(width * height);
    /** @type {Overview[]} By zoom. */
    this.overviews = [];
  }

  /**
   * @param {number} scale
   * @param {boolean} labelled
   * @returns {number} The line's width in pixels.
   */
  lineWidth(scale, labelled) {
    const { lineShare, lineWidth } = this.walk.scene;
    const usual = (/** @type {number} */ at) => Math.max(1, Math.min(lineShare * at, 6 + at / 8));
    // What the still adds to the usual width, by choice or because the walk is sparse, shrinks with it.
    const extra = lineWidth.pixels - usual(lineWidth.scale);
    const width = usual(scale) + (Math.abs(extra) < 1 ? 0 : extra * Math.min(1, scale / lineWidth.scale));
    return Math.max(1, labelled ? Math.min(width, scale / 9) : width);
  }

  /**
   * @param {Camera} camera
   * @param {number} steps
   * @param {number} width Of the line.
   * @returns {ImageData}
   */
  paint(camera, steps, width) {
    const { scale, x, y } = camera.frame();
    const { xs, ys } = this.walk;
    const [slant, row] = [camera.slant * scale, camera.row * scale];
    this.pixels.fill(this.paper);
    const overview = scale < SOLID_SCALE && width < 2 && this.overview(scale);
    if (overview) {
      overview.showUpTo(steps);
      overview.paint(this, camera);
      this.paintDetours(camera, steps, width);
      return this.image;
    }
    if (scale >= SMOOTH_SCALE) this.covers.fill(0);
    // Gaps of a pixel or so would beat against the pixels, so they are filled with a dimmer line.
    const wash = scale < SOLID_SCALE || scale >= 4 || this.walk.scene.lineShare < 0.5 ? 0 : Math.round(64 * (4 - scale));
    const side = scale < SOLID_SCALE ? Math.round(Math.max(width, Math.ceil(scale))) : Math.floor(width + 0.25);

    /** @type {(first: number, last: number, ink: number) => void} */
    const paintSteps = (first, last, ink) => {
      for (let step = first; step <= last; step++) {
        const fromX = x + scale * xs[step - 1] + slant * ys[step - 1], fromY = y - row * ys[step - 1];
        const toX = x + scale * xs[step] + slant * ys[step], toY = y - row * ys[step];
        if (scale >= SMOOTH_SCALE) this.smoothLine(fromX, fromY, toX, toY, width, ink);
        else this.hardLine(fromX, fromY, toX, toY, side, ink);
      }
    };
    /** @type {(first: number, last: number, ink: number) => void} */
    const washSteps = (first, last, ink) => {
      const [dim, cell] = [mixPixels(this.paper, ink, wash), Math.ceil(scale)];
      for (let step = first; step <= last; step++) {
        const [left, top] = [(x + scale * xs[step] + slant * ys[step] - cell / 2 + 0.5) | 0, (y - row * ys[step] - cell / 2 + 0.5) | 0];
        this.fill(left, top, left + cell, top + cell, dim);
      }
    };
    for (const paintRun of wash ? [washSteps, paintSteps] : [paintSteps]) {
      this.walk.forEachBlock(camera.visible(), steps, (first, last) => {
        const level = this.walk.level(first);
        if (level === this.walk.level(last)) paintRun(first, last, this.inks[level]);
        else for (let step = first; step <= last; step++) paintRun(step, step, this.inks[this.walk.level(step)]);
      });
    }
    this.paintDetours(camera, steps, width);
    return this.image;
  }

  /**
   * Gives the late detours a wider line with a casing, sized as in the still.
   * @param {Camera} camera
   * @param {number} steps
   * @param {number} width Of the other lines.
   */
  paintDetours(camera, steps, width) {
    const { scale, x, y } = camera.frame();
    const { xs, ys, detours, scene } = this.walk;
    const slant = camera.slant * scale;
    const row = camera.row * scale;
    const seenFromAfar = DETOUR_SHARE * Math.min(scene.span * scale, LARGEST_SIDE);
    const wanted = Math.max(DETOUR_WIDER * Math.max(width, scale < SOLID_SCALE ? scale : 0), Math.min(seenFromAfar, DETOUR_SQUARES * scale));
    const core = Math.round(wanted);
    const casing = core + 2 * Math.max(1, Math.floor(wanted / 2));
    for (const side of [casing, core]) {
      for (const step of detours) {
        if (step > steps) break;
        const fromX = x + scale * xs[step - 1] + slant * ys[step - 1];
        const fromY = y - row * ys[step - 1];
        const toX = x + scale * xs[step] + slant * ys[step];
        const toY = y - row * ys[step];
        const isBeside = Math.max(fromX, toX) < -side || Math.min(fromX, toX) > this.width + side;
        if (isBeside || Math.max(fromY, toY) < -side || Math.min(fromY, toY) > this.height + side) continue;
        const ink = side === casing ? this.paper : this.inks[this.walk.level(step)];
        if (scale >= SMOOTH_SCALE) this.smoothLine(fromX, fromY, toX, toY, side, ink);
        else this.hardLine(fromX, fromY, toX, toY, side, ink);
      }
    }
  }

  /**
   * @param {number} scale
   * @returns {Overview | null} The map whose cells are at most a pixel across, if that is of any use.
   */
  overview(scale) {
    const zoom = Math.min(30, Math.max(0, Math.floor(-Math.log2(scale))));
    const overview = (this.overviews[zoom] ??= new Overview(this.walk, zoom));
    return overview.fits && overview.width < 1 << 15 && this.walk.steps > FEW_STEPS ? overview : null;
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
    for (let start = top * width, end = bottom * width; start < end; start += width) {
      for (let at = start + left, stop = start + right; at < stop; at++) pixels[at] = ink;
    }
  }

  /**
   * Drags a square brush along a line.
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
      const left = Math.floor((x0 < x1 ? x0 : x1) - inset);
      const top = Math.floor((y0 < y1 ? y0 : y1) - inset);
      this.fill(left, top, Math.floor((x0 < x1 ? x1 : x0) - inset) + side, Math.floor((y0 < y1 ? y1 : y0) - inset) + side, ink);
      return;
    }
    const level = Math.abs(x1 - x0) > Math.abs(y1 - y0);
    const from = level ? x0 : y0, to = level ? x1 : y1;
    const dabs = Math.ceil(Math.abs(to - from));
    // Only the dabs that fall on the canvas, along the longer axis.
    const a = ((-side - from) / (to - from)) * dabs, b = (((level ? this.width : this.height) + side - from) / (to - from)) * dabs;
    for (let dab = Math.max(0, Math.ceil(Math.min(a, b))), last = Math.min(dabs, Math.max(a, b)); dab <= last; dab++) {
      const left = Math.floor(x0 + ((x1 - x0) * dab) / dabs - inset);
      const top = Math.floor(y0 + ((y1 - y0) * dab) / dabs - inset);
      this.fill(left, top, left + side, top + side, ink);
    }
  }

  /**
   * A line with round ends.
   * @param {number} x0
   * @param {number} y0
   * @param {number} x1
   * @param {number} y1
   * @param {number} width
   * @param {number} ink
   */
  smoothLine(x0, y0, x1, y1, width, ink) {
    const { pixels, covers } = this;
    const reach = width / 2 + 0.5, solid = Math.max(0, reach - 1) ** 2, dx = x1 - x0, dy = y1 - y0;
    const perLength = 1 / (dx * dx + dy * dy || 1);
    const bottom = Math.min(this.height, Math.max(y0, y1) + reach - 0.5);
    for (let y = Math.max(0, Math.ceil(Math.min(y0, y1) - reach - 0.5)); y < bottom; y++) {
      const down = y + 0.5 - y0;
      const a = dy ? Math.max(0, Math.min(1, (down - reach) / dy)) * dx : 0;
      const b = dy ? Math.max(0, Math.min(1, (down + reach) / dy)) * dx : dx;
      const right = Math.min(this.width, x0 + Math.max(a, b) + reach - 0.5);
      for (let x = Math.max(0, Math.ceil(x0 + Math.min(a, b) - reach - 0.5)), at = y * this.width + x; x < right; x++, at++) {
        const across = x + 0.5 - x0;
        let along = (across * dx + down * dy) * perLength;
        along = along < 0 ? 0 : along > 1 ? 1 : along;
        const squared = (across - along * dx) ** 2 + (down - along * dy) ** 2;
        const cover = squared <= solid ? 255 : ((reach - Math.sqrt(squared)) * 255) | 0;
        if (cover >= 255) {
          pixels[at] = ink;
          covers[at] = 255;
        } else if (cover > covers[at]) {
          pixels[at] = mixPixels(this.paper, ink, cover);
          covers[at] = cover;
        } else if (cover > 0 && covers[at] === 255) {
          pixels[at] = mixPixels(pixels[at], ink, cover);
        }
      }
    }
  }
}
