// Draws the marks and the heads over the layers.

/** @typedef {{figure: Figure, paint: Paint, outline: Colour, shrinkage?: number}} Placed One marker to draw. `shrinkage` multiplies its size. */

/**
 * @typedef {object} MarkLayer One mark, as it stands after some number of steps.
 * @property {Mark} mark
 * @property {Square[] | null} corners
 * @property {Placed[] | null} few The mark's markers, or null if they are too many to list.
 * @property {Paint} paint
 */

/** The least radius, in squares, of the ring around the selected square. It is `CHOSEN_WEIGHT` times as thick as a mark's ring. */
const CHOSEN_CLEARANCE = 0.52;
const CHOSEN_WEIGHT = 2;

/** The width of the casing around a walker's end mark, as a multiple of the width of its outline. */
const CASED_OUTLINE = 2.4;

/** No part of a marker lies further from its centre than this many radii. */
const MARKER_REACH = 1.3;
/** The radius, in squares, of a cell that fills its square, with an allowance for rounding. */
const WHOLE_CELL_RADIUS = 0.51;

class Marks {
  /** @param {Layers} layers */
  constructor(layers) {
    this.layers = layers;
    this.walk = layers.walk;
    this.camera = layers.camera;
  }

  /**
   * @param {Look} look
   * @param {number} steps
   * @returns {MarkLayer[]} The marks after `steps` steps, from the bottom up.
   */
  place(look, steps) {
    const { walk } = this;
    const { marks, markers, ink, hasHeads } = walk.scene;
    const isUnderWay = steps < walk.steps;
    /** @type {(mark: Mark) => MarkLayer} */
    const layer = (mark) => {
      const paint = isUnderWay ? mark.underWay : mark.atEnd;
      /** @type {(step: number) => Placed} */
      const head = (step) => ({ figure: dotOn(walk.at(step)), paint: this.layers.paintOf(look, step) ?? paint, outline: ink });
      if (mark.isHead && isUnderWay) {
        return { mark: { ...mark, shape: "dot" }, corners: markers.head, paint, few: hasHeads ? walk.heads(steps).map(head) : [] };
      }
      const figures = mark.isDrawn ? this.figuresOf(mark, steps) : [];
      const few = mark.takesWalkersColours && mark.isDrawn ? walk.heads(steps).map(head) : figures?.map((figure) => ({ figure, paint, outline: mark.outline }));
      return { mark, corners: mark.corners, paint, few: few ?? null };
    };
    return [...marks].sort((a, b) => a.layer - b.layer).map(layer);
  }

  /**
   * @param {Mark} mark
   * @param {number} steps
   * @returns {Figure[] | null} The mark's figures after `steps` steps, or null if they are too many to list.
   */
  figuresOf(mark, steps) {
    if (mark.name) return this.walk.figures(mark.name, steps);
    if (mark.mostFew === 0) return null;
    /** @type {Figure[]} */
    const figures = [];
    this.walk.forEachMarked(mark, steps, (x, y) => figures.length <= mark.mostFew && figures.push(dotOn([x, y])));
    return figures.length <= mark.mostFew ? figures : null;
  }

  /**
   * Draws what lies under the path: the chequered board, and the marks that fill their squares.
   * @param {Raster} raster It is used as scratch space.
   * @param {Look} look
   * @param {MarkLayer[]} all
   * @param {number} steps
   * @returns {Int32Array | null} The pixels under the path, or null if they are all paper.
   */
  drawGround(raster, look, all, steps) {
    const { chequer } = this.walk.scene;
    const under = all.filter((layer) => isUnderThePath(layer, look));
    if (!chequer && under.length === 0) return null;
    raster.pixels.fill(this.layers.paper);
    if (chequer) {
      const { left, bottom, right, top } = chequer.bounds;
      for (let y = bottom; y <= top; y++) {
        for (let x = left; x <= right; x++) {
          raster.square(...this.camera.pixel(this.walk.board.drawn([x, y])), this.camera.frame().scale, pixelOf(chequer.colours[(x + y) & 1]));
        }
      }
    }
    for (const layer of under) this.drawMany(raster, look, layer, steps);
    return raster.pixels.slice();
  }

  /**
   * @param {Raster} raster
   * @param {Look} fine The look for the scale in canvas pixels, which sizes the marks that have many squares.
   * @param {Look} coarse The look for the scale in CSS pixels, which sizes the marks that have few.
   * @param {MarkLayer[]} placed
   * @param {number} steps
   */
  draw(raster, fine, coarse, placed, steps) {
    const isAtEnd = steps === this.walk.steps;
    const all = placed.filter((layer) => !isUnderThePath(layer, fine) && (coarse.showsTheTrap || !layer.mark.surroundsATrap));
    this.keepApart(all.filter(({ mark }) => isAtEnd || !mark.isHead), coarse);
    const firstBuiltIn = all.findIndex(({ mark }) => mark.name);
    all.forEach((layer, place) => {
      if (place === firstBuiltIn) this.drawRings(raster, coarse, all, isAtEnd);
      if (layer.few) this.drawFew(raster, coarse, layer, all.slice(place + 1));
      else this.drawMany(raster, fine, layer, steps);
    });
  }

  /**
   * Shrinks each dot and each cross until it clears the nearest other one.
   * @param {MarkLayer[]} layers
   * @param {Look} look
   */
  keepApart(layers, look) {
    const { camera } = this;
    const stretch = (camera.density * Math.max(camera.aim.scale, look.scale)) / look.scale;
    const markers = layers.filter(({ mark }) => mark.shape === "dot" || mark.shape === "cross").flatMap(({ mark, few }) =>
      (few ?? []).filter(({ figure }) => !figure.step).map((placed) => ({ placed, shape: mark.shape, centre: camera.pixel(placed.figure.to) })));
    for (const { placed, shape, centre: [x, y] } of markers) {
      const distances = markers.map(({ centre }) => Math.hypot(centre[0] - x, centre[1] - y)).filter((distance) => distance > 0);
      const [radius, outline] = look.markers[shape][0];
      const factor = (look.shareOfAGap * Math.min(...distances)) / (stretch * (radius + outline));
      if (factor < 1 && factor * radius >= look.leastShrunkRadius) placed.shrinkage = factor;
    }
  }

  /**
   * @param {Raster} raster
   * @param {Look} look
   * @param {MarkLayer[]} all
   * @param {boolean} isAtEnd
   */
  drawRings(raster, look, all, isAtEnd) {
    for (const { mark, few } of all) {
      if (mark.isHead && isAtEnd && look.trapRing) {
        this.ring(raster, this.walk.scene.trap, look.trapRing, [look.ringCasing, look.ringWidth], [mark.outline, mark.atEnd.colour]);
        continue;
      }
      for (const { figure, paint, shrinkage = 1 } of few ?? []) {
        if (!mark.ring || shrinkage * look.markers[mark.shape][0][0] >= look.findable) continue;
        this.ring(raster, figure.to, look.ring * mark.ring, [look.ringCasing, look.ringWidth], [mark.outline, paint.colour]);
      }
    }
  }

  /**
   * @param {Raster} raster
   * @param {Look} look
   * @param {MarkLayer} shaped
   * @param {number} steps
   */
  drawMany(raster, look, shaped, steps) {
    const { camera } = this;
    const gain = look.markGains[this.walk.scene.marks.filter(({ name }) => !name).indexOf(shaped.mark)];
    if (gain) return this.drawMeans(raster, shaped, gain, steps);
    /** @type {MarkLayer} */
    const layer = look.areManyJustCells ? { ...shaped, mark: { ...shaped.mark, shape: "cell" }, corners: null } : shaped;
    const frame = camera.frame();
    const visible = camera.visible();
    const sizes = look.markers[layer.mark.shape][1];
    // A cell that just fills its square is sized by the true scale, so that neighbours never overlap.
    const isWholeCell = layer.mark.shape === "cell" && sizes[0] < WHOLE_CELL_RADIUS * look.scale;
    const stretch = Math.max(1, frame.scale / look.scale);
    const [radius, outline] = isWholeCell ? [frame.scale / 2, 0] : sizes.map((size) => size * stretch);
    const ink = pixelOf(layer.paint.colour);
    this.walk.forEachMarked(shaped.mark, steps, (x, y) => {
      if (!contains(visible, x, y)) return;
      const across = frame.x + frame.scale * (x + camera.slant * y);
      const down = frame.y - frame.scale * camera.row * y;
      if (outline > 0) this.marker(raster, layer, across, down, [radius, outline], this.layers.paper);
      this.marker(raster, layer, across, down, [radius, 0], ink);
    });
  }

  /**
   * Draws a mark whose squares share pixels.
   * @param {Raster} raster
   * @param {MarkLayer} layer
   * @param {number} gain
   * @param {number} steps
   */
  drawMeans(raster, { mark, paint }, gain, steps) {
    const { mixer } = this.layers;
    const ink = pixelOf(paint.colour);
    mixer.begin();
    this.walk.forEachMarked(mark, steps, (x, y) => mixer.add(x, y, 1, 1, ink));
    mixer.finish(raster, gain);
  }

  /**
   * @param {Raster} raster
   * @param {Look} look
   * @param {MarkLayer} layer
   * @param {MarkLayer[]} above
   */
  drawFew(raster, look, layer, above) {
    const { camera } = this;
    const stretch = (camera.density * Math.max(camera.aim.scale, look.scale)) / look.scale;
    const [radius, width] = look.markers[layer.mark.shape][0];
    const covers = above.filter(({ mark }) => mark.shape === "dot").flatMap(({ few }) => few ?? []).filter(({ figure }) => !figure.step);
    for (const { figure, paint, outline, shrinkage = 1 } of layer.few ?? []) {
      const [x, y] = camera.pixel(figure.to);
      if (figure.step) {
        raster.smoothLine(...camera.pixel(figure.from), x, y, 2 * stretch * (look.halfLine + Math.min(width, look.halfLine)), pixelOf(outline));
        raster.smoothLine(...camera.pixel(figure.from), x, y, 2 * stretch * look.halfLine, pixelOf(paint.colour));
        continue;
      }
      // A dot that others would hide grows until a rim of it shows.
      const distances = covers.map((cover) => camera.pixel(cover.figure.to)).map(([overX, overY]) => Math.hypot(overX - x, overY - y));
      const nearest = Math.min(...distances);
      const isCovered = layer.mark.shape === "dot" && nearest < shrinkage * stretch * (radius + width);
      const size = shrinkage * stretch * radius + (isCovered ? Math.max(0, stretch * (width + look.rim) - nearest) : 0);
      if (layer.mark.takesWalkersColours) this.marker(raster, layer, x, y, [size, CASED_OUTLINE * shrinkage * stretch * width], this.layers.paper);
      this.marker(raster, layer, x, y, [size, shrinkage * stretch * width], pixelOf(outline));
      this.marker(raster, layer, x, y, [size, 0], pixelOf(paint.colour));
    }
  }

  /**
   * @param {Raster} raster
   * @param {MarkLayer} layer
   * @param {number} x
   * @param {number} y
   * @param {Marker} marker The radius, and the width of outline beyond it that is also filled with `ink`.
   * @param {number} ink
   */
  marker(raster, { mark, corners }, x, y, [radius, outline], ink) {
    const { ringHole, crossWidth } = this.walk.scene.markers;
    const reach = MARKER_REACH * radius + outline;
    if (mark.shape === "cross") {
      const width = Math.max(1, crossWidth * radius) + 2 * outline;
      for (const down of [radius, -radius]) raster.smoothLine(x - radius, y - down, x + radius, y + down, width, ink);
    } else if (mark.shape === "cell" && (!corners || radius < 1)) {
      raster.square(x, y, 2 * (radius + outline), ink);
    } else if (mark.shape === "cell") {
      raster.hexagon(x, y, 2 * (radius + outline), ink);
    } else if (mark.shape === "ring") {
      const middle = ((1 + ringHole) / 2) * radius;
      const half = radius - middle + outline;
      raster.shape(x, y, reach, (across, down) => Math.abs(Math.hypot(across, down) - middle) - half, ink, 2 * half);
    } else if (corners) {
      raster.shape(x, y, reach, (across, down) => distanceToPolygon(corners, radius, across, down) - outline, ink);
    } else {
      raster.smoothLine(x, y, x, y, 2 * (radius + outline), ink);
    }
  }

  /**
   * @param {Raster} raster
   * @param {Look} look
   * @param {Square} square
   */
  ringChosen(raster, look, square) {
    const { paper, ink } = this.walk.scene;
    const [radius, outline] = look.markers.dot[0];
    const clear = Math.max(radius < look.findable ? look.ring : 0, radius + outline + look.ringCasing, CHOSEN_CLEARANCE * this.camera.aim.scale);
    this.ring(raster, square, clear, [CHOSEN_WEIGHT * look.ringCasing, CHOSEN_WEIGHT * look.ringWidth], [paper, ink]);
  }

  /**
   * @param {Raster} raster
   * @param {Square} square
   * @param {number} radius In CSS pixels.
   * @param {[number, number]} widths The widths of the ring's casing and of its line.
   * @param {[Colour, Colour]} colours
   */
  ring(raster, square, radius, widths, colours) {
    const { density } = this.camera;
    widths.forEach((width, place) => {
      /** @type {(across: number, down: number) => number} */
      const distance = (across, down) => Math.abs(Math.hypot(across, down) - density * radius) - (density * width) / 2;
      raster.shape(...this.camera.pixel(square), density * (radius + width), distance, pixelOf(colours[place]));
    });
  }
}

/**
 * @param {MarkLayer} layer
 * @param {Look} look
 * @returns {boolean} Whether the layer is a user's mark that fills its squares and is drawn under the path.
 */
function isUnderThePath({ mark, few }, look) {
  const isEnlarged = few !== null && look.markers.cell[0][1] > 0;
  return look.areCellsUnder && !mark.name && mark.shape === "cell" && !isEnlarged;
}

/**
 * @param {Square} square
 * @returns {Figure}
 */
function dotOn(square) {
  return { step: 0, from: square, to: square };
}

/**
 * @param {Square[]} corners The corners of a regular polygon of radius 1.
 * @param {number} radius
 * @param {number} across The point's offset from the polygon's centre.
 * @param {number} down
 * @returns {number} The point's distance from the line through the nearest edge, which is negative inside the polygon.
 */
function distanceToPolygon(corners, radius, across, down) {
  const distances = corners.map(([x, y], place) => {
    const [nextX, nextY] = corners[(place + 1) % corners.length];
    const apothem = Math.hypot(x + nextX, y + nextY) / 2;
    return (across * (x + nextX) + down * (y + nextY)) / 2 / apothem - radius * apothem;
  });
  return Math.max(...distances);
}
