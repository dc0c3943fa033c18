// Draws what belongs to single squares: highlights, the numbering's line, and the labels.

/** @typedef {{size: number, list: {square: Square, text: string}[]}} Labels The size is in the canvas's pixels. */

/** The frame round the stored highlights has dashes of this many times its width. */
const DASH = 6;

class Squares {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Layers} layers
   */
  constructor(context, layers) {
    this.context = context;
    this.layers = layers;
    this.walk = layers.walk;
    this.camera = layers.camera;
  }

  /**
   * @param {number} letters
   * @returns {number} The least scale at which labels of this length show.
   */
  legibleScale(letters) {
    const { shares, leastSize } = this.walk.scene.lettering;
    return leastSize / shares[Math.min(Math.max(letters, 1), shares.length) - 1];
  }

  /** @returns {Labels | null} Those that show, if they fit. */
  labels() {
    const { walk, camera } = this;
    if (camera.aim.scale < this.legibleScale(1)) return null;
    const { left, bottom, right, top } = camera.visible();
    const region = walk.scene.highlights?.region;
    const list = [];
    for (let y = bottom; y <= top; y++) {
      for (let x = left; x <= right; x++) {
        // A number with no dot would say that its square is not highlighted.
        const text = !region || contains(region, x, y) ? walk.label([x, y]) : "";
        if (text) list.push({ square: /** @type {Square} */ ([x, y]), text });
      }
    }
    const legible = this.legibleScale(list.reduce((most, { text }) => Math.max(most, text.length), 1));
    const size = Math.floor((walk.scene.lettering.leastSize * camera.frame().scale) / legible);
    return camera.aim.scale < legible ? null : { size, list };
  }

  /**
   * @param {number} steps
   * @param {(x: number, y: number, paint: Paint) => void} visit Is called for each highlight that shows.
   */
  forEachHighlight(steps, visit) {
    const { scene, lists } = this.walk;
    if (!scene.highlights || !lists.highlights) return;
    const { visited, unvisited } = scene.highlights;
    const [visits, xs, ys] = lists.highlights;
    const visible = this.camera.visible();
    for (let index = 0; index < visits.length; index++) {
      if (contains(visible, xs[index], ys[index])) visit(xs[index], ys[index], visits[index] >= 0 && visits[index] <= steps ? visited : unvisited);
    }
  }

  /**
   * They may be millions, so they go straight into the pixels.
   * @param {Raster} raster
   * @param {Look} look
   * @param {number} steps
   */
  paintHighlights(raster, look, steps) {
    const { slant, row } = this.camera;
    const frame = this.camera.frame();
    const width = 2 * look.highlightRadius * Math.max(1, frame.scale / look.scale);
    this.forEachHighlight(steps, (x, y, { colour }) => {
      const across = frame.x + frame.scale * (x + slant * y);
      const down = frame.y - frame.scale * row * y;
      if (frame.scale >= SMOOTH_SCALE) raster.smoothLine(across, down, across, down, width, pixelOf(colour));
      else raster.square(across, down, Math.round(width), pixelOf(colour));
    });
  }

  /** @param {Look} look */
  frameHighlights({ gridWidth }) {
    const { context, camera } = this;
    const { highlights, lettering } = this.walk.scene;
    if (!highlights) return;
    const { left, bottom, right, top } = highlights.region;
    /** @type {Square[]} */
    const corners = [[left - 0.5, bottom - 0.5], [right + 0.5, bottom - 0.5], [right + 0.5, top + 0.5], [left - 0.5, top + 0.5]];
    context.save();
    context.beginPath();
    corners.forEach((corner) => context.lineTo(...camera.pixel(corner)));
    context.closePath();
    context.setLineDash([DASH * gridWidth * camera.density]);
    Object.assign(context, { lineWidth: gridWidth * camera.density, lineCap: "butt", strokeStyle: `rgb(${lettering.unvisitedColour})` });
    context.stroke();
    context.restore();
  }

  /**
   * The numbering's own line.
   * @param {Look} look
   * @param {Labels} labels
   */
  grid({ gridWidth }, { list }) {
    const { context, camera } = this;
    const { board, scene } = this.walk;
    if (!scene.gridColour) return;
    context.beginPath();
    for (const { square } of list) {
      const next = board.square((board.number(square) ?? 0n) + BigInt(scene.arms));
      if (!next || Math.max(Math.abs(next[0] - square[0]), Math.abs(next[1] - square[1])) !== 1) continue;
      context.moveTo(...camera.pixel(square));
      context.lineTo(...camera.pixel(next));
    }
    Object.assign(context, { lineWidth: gridWidth, strokeStyle: `rgb(${scene.gridColour})` });
    context.stroke();
  }

  /**
   * @param {Look} look
   * @param {Placed[]} marks
   * @param {number} steps
   * @returns {Map<string, Paint | null>} What fills each square that shows; `null` if it is only visited.
   */
  grounds(look, marks, steps) {
    const { walk, layers } = this;
    const hasJustCells = look.layers.every((layer) => layer.stroke === "cells");
    const visits = walk.stepsInto(this.camera.visible(), steps);
    /** @type {Map<string, Paint | null>} */
    const grounds = new Map();
    for (const step of walk.scene.isEarlyOnTop ? visits.reverse() : visits) {
      grounds.set(String(walk.at(step)), hasJustCells ? layers.paintOf(look, step) : null);
    }
    this.forEachHighlight(steps, (x, y, paint) => grounds.set(`${x},${y}`, paint));
    marks.filter(({ figure }) => !figure.step).forEach(({ figure, paint }) => grounds.set(String(figure.to), paint));
    return grounds;
  }

  /**
   * A label that lies on no dot or cell gets a patch of paper, which keeps the lines off its digits.
   * @param {Labels} labels
   * @param {Map<string, Paint | null>} grounds
   */
  write({ size, list }, grounds) {
    const { context, camera } = this;
    const { lettering, paper, ink } = this.walk.scene;
    const height = lettering.patchHeight * size;
    Object.assign(context, { font: `${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    for (const { square, text } of list) {
      const [x, y] = camera.pixel(square).map(Math.round);
      const width = size * lettering.digitWidth * text.length;
      const ground = grounds.get(String(square));
      context.fillStyle = `rgb(${paper})`;
      if (!ground) context.fillRect(Math.round(x - width / 2), Math.round(y - height / 2), Math.round(width), Math.round(height));
      context.fillStyle = `rgb(${ground?.text ?? (ground === null ? ink : lettering.unvisitedColour)})`;
      context.fillText(text, x, y, width);
    }
  }
}
