// Converts between squares and the canvas's pixels, and pans and zooms.

/** @typedef {{x: number, y: number, scale: number}} Aim A view's centre in squares as drawn, and its scale in CSS pixels a square. */

const MAX_SCALE = 240;
/** One can zoom out until the whole picture is this many times smaller than the window. */
const MOST_SHRUNK = 8;
/** A square counts as visible within this many pixels of the canvas, since its ink may spill over. */
const SPILL = 12;

/** A view of the steps so far is this many squares wider than they are, and fills `FILLED_SHARE` of the window. */
const SURROUND = 3;
const FILLED_SHARE = 0.96;

class Camera {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.slant = scene.shear;
    this.row = scene.rowHeight;
    /** @type {Aim} */
    this.aim = { x: 0, y: 0, scale: 1 };
    /** The canvas's size in its own pixels, and the number of those to a CSS pixel. */
    this.width = this.height = this.density = 1;
  }

  /** @returns {Aim} The view that the page opens on. */
  home() {
    return this.fitting(this.scene.home);
  }

  /** @returns {Aim} The view of the whole walk. */
  whole() {
    return this.fitting(this.scene.whole);
  }

  /**
   * @param {Rectangle} rectangle
   * @returns {Aim} The closest view that shows all of `rectangle`.
   */
  fitting({ x, y, width, height }) {
    return { x, y, scale: Math.min(MAX_SCALE, Math.min(this.width / width, this.height / height) / this.density) };
  }

  /**
   * @param {Walk} walk
   * @param {number} steps
   * @returns {Aim} The view that shows the first `steps` steps.
   */
  around({ xs, ys }, steps) {
    const extent = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
    for (let step = 0; step <= steps; step++) {
      extent.left = Math.min(extent.left, xs[step] + this.slant * ys[step]);
      extent.right = Math.max(extent.right, xs[step] + this.slant * ys[step]);
      extent.bottom = Math.min(extent.bottom, this.row * ys[step]);
      extent.top = Math.max(extent.top, this.row * ys[step]);
    }
    const { left, right, bottom, top } = extent;
    const scale = Math.min(this.width / (right - left + SURROUND), this.height / (top - bottom + SURROUND)) / this.density;
    return { x: (left + right) / 2, y: (bottom + top) / 2, scale: FILLED_SHARE * scale };
  }

  /**
   * @param {Aim} aim
   * @returns {boolean}
   */
  isHome({ x, y, scale }) {
    const home = this.home();
    return x === home.x && y === home.y && scale === home.scale;
  }

  /**
   * @param {Square} square
   * @param {number} scale
   * @returns {Aim}
   */
  on([x, y], scale) {
    return { x: x + this.slant * y, y: this.row * y, scale };
  }

  /** @returns {{scale: number, x: number, y: number}} The scale in canvas pixels a square, and the position of the origin on the canvas. */
  frame() {
    const scale = this.aim.scale * this.density;
    return { scale, x: this.width / 2 - this.aim.x * scale, y: this.height / 2 + this.aim.y * scale };
  }

  /**
   * @param {Square} square Its coordinates may have fractions.
   * @returns {[number, number]}
   */
  pixel([x, y]) {
    const frame = this.frame();
    return [frame.x + frame.scale * (x + this.slant * y), frame.y - frame.scale * this.row * y];
  }

  /**
   * @param {number} across
   * @param {number} down
   * @returns {Square} The square nearest to a pixel.
   */
  square(across, down) {
    const frame = this.frame();
    const below = Math.floor((frame.y - down) / frame.scale / this.row);
    const inRow = (/** @type {number} */ y) => /** @type {Square} */ ([Math.round((across - frame.x) / frame.scale - this.slant * y) + 0, y]);
    const distance = (/** @type {Square} */ square) => Math.hypot(this.pixel(square)[0] - across, this.pixel(square)[1] - down);
    return distance(inRow(below)) <= distance(inRow(below + 1)) ? inRow(below) : inRow(below + 1);
  }

  /** @returns {Bounds} The squares that are on the canvas or near its edge. */
  visible() {
    const [left, top] = this.square(0, 0);
    const [right, bottom] = this.square(this.width, this.height);
    const margin = 1 + Math.floor(SPILL / this.frame().scale);
    return { left: left - margin, bottom: bottom - margin, right: right + margin, top: top + margin };
  }

  /**
   * @param {number} across In CSS pixels.
   * @param {number} down
   */
  pan(across, down) {
    const { x, y, scale } = this.aim;
    this.point({ x: x - across / scale, y: y + down / scale, scale });
  }

  /**
   * Zooms by `factor` about the point at the offset `across`, `down` from the canvas's centre.
   * @param {number} factor
   * @param {number} across In CSS pixels.
   * @param {number} down
   */
  zoom(factor, across = 0, down = 0) {
    this.pan(-across, -down);
    this.point({ ...this.aim, scale: this.aim.scale * factor });
    this.pan(across, down);
  }

  /** @param {Aim} aim */
  point(aim) {
    this.aim = this.bounded(aim);
  }

  /**
   * @param {Aim} aim
   * @returns {Aim} The nearest aim within the limits on position and scale.
   */
  bounded({ x, y, scale }) {
    const within = (/** @type {number} */ value) => Math.max(-2 * LAST_SHELL, Math.min(2 * LAST_SHELL, value));
    const leastScale = Math.min(this.home().scale / MOST_SHRUNK, this.whole().scale / MOST_SHRUNK, 1);
    return { x: within(x), y: within(y), scale: Math.min(MAX_SCALE, Math.max(leastScale, scale)) };
  }

  /**
   * Plans an animated move to `to`, which zooms out on its way until both ends can be seen.
   * @param {Aim} to
   * @returns {(part: number) => Aim} The camera's aim at each fraction of the flight's time, from 0 to 1.
   */
  flight(to) {
    const from = this.aim;
    const distance = Math.hypot(to.x - from.x, to.y - from.y);
    const widest = Math.min(this.width, this.height) / this.density / Math.max(distance, 1e-9);
    const dip = Math.max(0, Math.log(Math.min(from.scale, to.scale) / widest));
    return (part) => {
      const eased = part * part * (3 - 2 * part);
      const scale = from.scale * (to.scale / from.scale) ** eased * Math.exp(-4 * dip * eased * (1 - eased));
      // The centre moves most while the view is wide.
      const ratio = from.scale / to.scale;
      const moved = Math.abs(ratio - 1) < 0.01 ? eased : (ratio ** eased - 1) / (ratio - 1);
      return part >= 1 ? to : { x: from.x + (to.x - from.x) * moved, y: from.y + (to.y - from.y) * moved, scale };
    };
  }
}
