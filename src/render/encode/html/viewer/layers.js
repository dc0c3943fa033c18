// Paints the layers that are drawn from the steps. The constants here affect speed, and not colours or sizes.

/** At scales where lines cannot be told apart, a layer with more steps than this is drawn from an `Overview`. */
const FEW_STEPS = 30000;
/** An `Overview` can stand in for lines up to this many times as wide as a square or a pixel. */
const MAP_SLACK = 1.25;
const MAX_ZOOM = 30;

class Layers {
  /**
   * @param {Walk} walk
   * @param {Camera} camera
   */
  constructor(walk, camera) {
    this.walk = walk;
    this.camera = camera;
    this.paper = pixelOf(walk.scene.paper);
    /** The pixel value of each level of each ramp. */
    this.inks = walk.scene.ramps.map((ramp) => Int32Array.from(this.byLevel(ramp.colours), pixelOf));
    /** @type {Map<string, Overview>} */
    this.overviews = new Map();
    this.mixer = new Mixer(camera, walk.scene.leastOpacity);
    /** @type {Map<string, BlockSums>} */
    this.blockSums = new Map();
    /** For each of the scene's sets of steps, a flag for each step. The flags are computed on first use. */
    this.setFlags = walk.lists.sets.map(() => /** @type {Uint8Array | null} */ (null));
  }

  /**
   * @param {Colour[]} colours A ramp's colours, which may be fewer than the levels.
   * @returns {Colour[]}
   */
  byLevel(colours) {
    const { topLevel } = this.walk;
    return Array.from({ length: topLevel + 1 }, (_, level) => colours[Math.round((level * (colours.length - 1)) / (topLevel || 1))]);
  }

  /**
   * @param {Raster} raster
   * @param {Look} look
   * @param {number} steps
   * @param {boolean} isDraft Whether to save time by leaving the edges of lines hard.
   * @param {Int32Array | null} ground The pixels under the layers, or null if they are all paper.
   */
  paint(raster, look, steps, isDraft, ground = null) {
    const { scale } = this.camera.frame();
    raster.pixels.fill(0);
    const shared = look.cellGain === null ? [] : look.layers.filter(({ stroke }) => stroke === "cells");
    if (look.cellGain !== null) this.paintMeans(raster, shared, look.cellGain, steps, isDraft);
    for (const layer of look.layers.filter((layer) => !shared.includes(layer))) {
      const width = Math.max(1, layer.width > 1 ? (layer.width * scale) / look.scale : scale / Math.max(look.scale, 1));
      const inks = this.inks[layer.ramp];
      const overview = this.overview(layer, width);
      if (overview) {
        overview.showUpTo(steps);
        overview.paint(raster, this.camera, inks);
      } else {
        this.paintSteps(raster, { ...layer, width, stroke: isDraft && layer.stroke === "line" ? "crisp" : layer.stroke }, inks, steps);
      }
    }
    raster.layOn(this.paper, ground);
  }

  /**
   * Paints layers of cells whose squares share pixels.
   * @param {Raster} raster
   * @param {Layer[]} layers
   * @param {number} gain
   * @param {number} steps
   * @param {boolean} isDraft Whether to save time by taking the squares in blocks.
   */
  paintMeans(raster, layers, gain, steps, isDraft) {
    const { walk, mixer, camera } = this;
    const inkOf = this.topInk(layers);
    const zoom = Math.min(MAX_ZOOM, Math.floor(-Math.log2(camera.frame().scale)));
    const key = JSON.stringify([zoom, layers.map(({ ramp, only }) => [ramp, only])]);
    if (isDraft && zoom > 0 && !this.blockSums.has(key)) this.blockSums.set(key, new BlockSums(walk, zoom, inkOf));
    const blockSums = this.blockSums.get(key);
    mixer.begin();
    if (isDraft && blockSums?.fits) {
      blockSums.showUpTo(steps);
      blockSums.pourInto(mixer, camera.visible());
    } else {
      this.forEachStep(null, true, steps, (step) => {
        const ink = walk.isHidden(step, steps) ? 0 : inkOf(step);
        if (ink) mixer.add(walk.xs[step], walk.ys[step], 1, 1, ink);
      });
    }
    mixer.finish(raster, gain);
  }

  /**
   * @param {Layer[]} layers
   * @returns {(step: number) => number} A function that gives a step's pixel value in the top layer that draws it, or 0 if none does.
   */
  topInk(layers) {
    const { levels } = this.walk;
    const fromTheTop = layers.map(({ ramp, only }) => ({ inks: this.inks[ramp], flags: only === null ? null : this.flagsOf(only) })).reverse();
    return (step) => {
      for (const { inks, flags } of fromTheTop) {
        if (!flags || flags[step]) return inks[levels[step]];
      }
      return 0;
    };
  }

  /**
   * @param {number} place An index into the scene's sets of steps.
   * @returns {Uint8Array} For each step, 1 if it is in that set.
   */
  flagsOf(place) {
    const known = this.setFlags[place];
    if (known) return known;
    const flags = new Uint8Array(this.walk.steps + 1);
    for (const step of this.walk.lists.sets[place]) flags[step] = 1;
    this.setFlags[place] = flags;
    return flags;
  }

  /**
   * @param {Layer} layer
   * @param {number} width
   * @returns {Overview | null} The overview whose cells are at most a pixel across, or null if the steps should be drawn one by one.
   */
  overview({ stroke, only }, width) {
    const { walk, overviews } = this;
    const { scale } = this.camera.frame();
    const set = only === null ? null : walk.lists.sets[only];
    const isThin = width <= MAP_SLACK * Math.max(scale, 1);
    if (scale >= walk.scene.solidScale || !isThin || (set?.length ?? walk.steps) <= FEW_STEPS) return null;
    const zoom = Math.min(MAX_ZOOM, Math.max(0, Math.floor(-Math.log2(scale))));
    const hasLines = stroke !== "cells" && stroke !== "dots";
    const key = `${zoom} ${hasLines} ${only}`;
    const overview = overviews.get(key) ?? new Overview(walk, zoom, hasLines, set);
    overviews.set(key, overview);
    return overview.fits ? overview : null;
  }

  /**
   * @param {Raster} raster
   * @param {Layer} layer The layer, with its width adjusted to the current scale.
   * @param {Int32Array} inks
   * @param {number} steps
   */
  paintSteps(raster, { stroke, width, underlay, only }, inks, steps) {
    const { walk, camera } = this;
    const { xs, ys, levels } = walk;
    const { scale, x, y } = camera.frame();
    const slant = camera.slant * scale;
    const row = camera.row * scale;
    const hasLines = stroke !== "cells" && stroke !== "dots";
    const isSmooth = stroke === "dots" || stroke === "line";
    const isHexagon = stroke === "cells" && slant > 0 && scale > walk.scene.solidScale;
    const side = stroke === "solid" ? Math.ceil(width) : Math.round(width);
    const faint = Math.floor(underlay * WHOLLY);

    /** @type {(step: number) => void} */
    const paint = (step) => {
      const source = hasLines ? walk.source(step) : step;
      const fromX = x + scale * xs[source] + slant * ys[source];
      const fromY = y - row * ys[source];
      const toX = x + scale * xs[step] + slant * ys[step];
      const toY = y - row * ys[step];
      if (Math.max(fromX, toX) < -width || Math.min(fromX, toX) > raster.width + width) return;
      if (Math.max(fromY, toY) < -width || Math.min(fromY, toY) > raster.height + width) return;
      const ink = inks[levels[step]];
      if (faint > 0) raster.underlay(toX, toY, scale, ink, faint);
      if (isSmooth) raster.smoothLine(fromX, fromY, toX, toY, width, ink, faint);
      else if (hasLines) raster.hardLine(fromX, fromY, toX, toY, side, ink);
      else if (isHexagon) raster.hexagon(toX, toY, width, ink);
      else raster.square(toX, toY, width, ink);
    };
    this.forEachStep(only === null ? null : walk.lists.sets[only], !hasLines, steps, paint);
  }

  /**
   * Calls `visit` with each step that may be visible, in drawing order.
   * @param {Int32Array | null} only
   * @param {boolean} withTheStart
   * @param {number} steps
   * @param {(step: number) => void} visit
   */
  forEachStep(only, withTheStart, steps, visit) {
    const isBackwards = this.walk.scene.isEarlyOnTop;
    /** @type {(first: number, end: number) => void} */
    const visitRun = (first, end) => {
      for (let count = 0; count < end - first; count++) {
        const place = isBackwards ? end - 1 - count : first + count;
        const step = only ? only[place] : place;
        if (step > 0 || withTheStart) visit(step);
      }
    };
    if (only) return visitRun(0, partitionPoint(0, only.length, (place) => only[place] <= steps));
    const firsts = [0].concat(this.walk.blocksOver(this.camera.visible(), steps));
    for (const first of isBackwards ? firsts.reverse() : firsts) visitRun(first, first ? Math.min(first + BLOCK, steps + 1) : 1);
  }

  /**
   * @param {Look} look
   * @param {number} step
   * @returns {Paint | null} The paint of `step` in the top layer that draws it, or null if none does.
   */
  paintOf(look, step) {
    const { scene, lists, levels } = this.walk;
    /** @type {(set: Int32Array) => boolean} */
    const isIn = (set) => set[partitionPoint(0, set.length, (place) => set[place] < step)] === step;
    const top = look.layers.findLast(({ only }) => only === null || isIn(lists.sets[only]));
    if (!top) return null;
    const { colours, texts } = scene.ramps[top.ramp];
    const place = Math.round((levels[step] * (colours.length - 1)) / (this.walk.topLevel || 1));
    return { colour: colours[place], text: texts[place] };
  }
}
