// Draws what belongs to single squares: the numbering's line, the labels, and the frame of the marks.

/** @typedef {{size: number, list: {square: Square, text: string}[]}} Labels The labels to write, and their text size in canvas pixels. */

/** The length of the dashes in the frame around the known marks, as a multiple of their width. */
const DASH = 6;

/** Two squares touch at an edge or a corner exactly when their centres are within this distance. */
const TOUCHING = 1.5;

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

  /** @returns {Labels | null} The labels of the visible squares, or null if they would be too small to read. */
  labels() {
    const { walk, camera } = this;
    if (camera.aim.scale < this.legibleScale(1)) return null;
    const { left, bottom, right, top } = camera.visible();
    const list = [];
    for (let y = bottom; y <= top; y++) {
      for (let x = left; x <= right; x++) {
        const text = walk.label([x, y]);
        if (text) list.push({ square: /** @type {Square} */ ([x, y]), text });
      }
    }
    const legible = this.legibleScale(list.reduce((most, { text }) => Math.max(most, text.length), 1));
    const size = Math.floor((walk.scene.lettering.leastSize * camera.frame().scale) / legible);
    return camera.aim.scale < legible ? null : { size, list };
  }

  /** @param {Look} look */
  frameMarks({ gridWidth }) {
    const { context, camera } = this;
    const { markedRegion, lettering } = this.walk.scene;
    if (!markedRegion) return;
    const { left, bottom, right, top } = markedRegion;
    /** @type {Square[]} */
    const corners = [[left - 0.5, bottom - 0.5], [right + 0.5, bottom - 0.5], [right + 0.5, top + 0.5], [left - 0.5, top + 0.5]];
    context.save();
    context.beginPath();
    corners.forEach((corner) => context.lineTo(...camera.pixel(this.walk.board.drawn(corner))));
    context.closePath();
    context.setLineDash([DASH * gridWidth * camera.density]);
    Object.assign(context, { lineWidth: gridWidth * camera.density, lineCap: "butt", strokeStyle: `rgb(${lettering.unvisitedColour})` });
    context.stroke();
    context.restore();
  }

  /**
   * Draws the line that follows the numbering from square to square.
   * @param {Raster} raster
   * @param {Look} look
   * @param {Labels} labels
   */
  grid(raster, { gridWidth }, { list }) {
    const { camera } = this;
    const { board, scene } = this.walk;
    if (!scene.gridColour) return;
    for (const { square } of list) {
      const next = board.square((board.number(square) ?? 0n) + BigInt(scene.arms));
      if (!next) continue;
      const [fromX, fromY] = camera.pixel(square);
      const [toX, toY] = camera.pixel(next);
      if (Math.hypot(toX - fromX, toY - fromY) > TOUCHING * camera.frame().scale) continue;
      raster.smoothLine(fromX, fromY, toX, toY, gridWidth, pixelOf(scene.gridColour));
    }
  }

  /**
   * @param {Look} look
   * @param {MarkLayer[]} marks
   * @param {number} steps
   * @returns {Map<string, Paint | null>} The paint that fills each visible square, or null for a square that is visited but not filled.
   */
  grounds(look, marks, steps) {
    const { walk, layers } = this;
    const hasJustCells = look.layers.every((layer) => layer.stroke === "cells");
    const visible = this.camera.visible();
    const visits = walk.stepsInto(visible, steps);
    /** @type {Map<string, Paint | null>} */
    const grounds = new Map();
    for (const step of walk.scene.isEarlyOnTop ? visits.reverse() : visits) {
      grounds.set(String(walk.at(step)), hasJustCells ? layers.paintOf(look, step) : null);
    }
    for (const { mark, few, paint } of marks.filter(({ mark }) => mark.shape === "dot" || mark.shape === "cell")) {
      if (few) few.filter(({ figure }) => !figure.step).forEach((placed) => grounds.set(String(placed.figure.to), placed.paint));
      else walk.forEachMarked(mark, steps, (x, y) => contains(visible, x, y) && grounds.set(`${x},${y}`, paint));
    }
    return grounds;
  }

  /**
   * @param {Square} square
   * @returns {Colour} The colour of the square when nothing is on it.
   */
  boardColour([x, y]) {
    const { chequer, paper } = this.walk.scene;
    return chequer ? chequer.colours[(x + y) & 1] : paper;
  }

  /**
   * Writes the labels. Each gets a patch of its square's colour behind it, which keeps the lines off its digits.
   * @param {Labels} labels
   * @param {Map<string, Paint | null>} grounds
   * @param {boolean} isUnderWay
   */
  write({ size, list }, grounds, isUnderWay) {
    const { context, camera } = this;
    const { lettering, ink, labelsAwaitAVisit } = this.walk.scene;
    const height = lettering.patchHeight * size;
    Object.assign(context, { font: `${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    for (const { square, text } of list) {
      const [x, y] = camera.pixel(square).map(Math.round);
      const width = size * lettering.digitWidth * text.length;
      const ground = grounds.get(String(square));
      if (ground === undefined && isUnderWay && labelsAwaitAVisit) continue;
      context.fillStyle = `rgb(${ground?.colour ?? this.boardColour(square)})`;
      context.fillRect(Math.round(x - width / 2), Math.round(y - height / 2), Math.round(width), Math.round(height));
      context.fillStyle = `rgb(${ground?.text ?? (ground === null ? ink : lettering.unvisitedColour)})`;
      context.fillText(text, x, y, width);
    }
  }
}
