// Draws the marks and the heads over the layers.

/** @typedef {{figure: Figure, mark: Mark, paint: Paint, outline: Colour}} Placed */

/** The ring round a chosen square stands clear of its cell, and is this many times a mark's ring in width. */
const CHOSEN_CLEARANCE = 0.52;
const CHOSEN_WEIGHT = 2;

class Marks {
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
   * @param {Look} look
   * @param {number} steps
   * @returns {Placed[]} From the bottom up.
   */
  place(look, steps) {
    const { walk } = this;
    const { marks, markOutline, ink } = walk.scene;
    const isUnderWay = steps < walk.steps;
    /** @type {(mark: Mark) => Placed[]} */
    const placed = (mark) => {
      if (mark.isHead && isUnderWay) {
        return walk.heads(steps).map((step) => {
          const figure = { step: 0, from: walk.at(step), to: walk.at(step) };
          return { figure, mark, paint: this.layers.paintOf(look, step) ?? mark.underWay, outline: ink };
        });
      }
      const paint = isUnderWay ? mark.underWay : mark.atEnd;
      return mark.isDrawn ? walk.figures(mark.name, steps).map((figure) => ({ figure, mark, paint, outline: markOutline })) : [];
    };
    return [...marks].sort((a, b) => a.layer - b.layer).flatMap(placed);
  }

  /**
   * @param {Look} look At the scale in CSS pixels.
   * @param {Placed[]} all
   */
  draw(look, all) {
    const { context, camera } = this;
    const stretch = (camera.density * Math.max(camera.aim.scale, look.scale)) / look.scale;
    for (const { figure, mark, paint, outline } of all) {
      if (!look.ring || !mark.ring) continue;
      this.outline(figure.to, camera.density * look.ring * mark.ring, null);
      this.stroke(camera.density * look.ringCasing, outline);
      this.stroke(camera.density * look.ringWidth, paint.colour);
    }
    all.forEach(({ figure, mark, paint, outline }, place) => {
      if (figure.step) {
        context.beginPath();
        context.moveTo(...camera.pixel(figure.from));
        context.lineTo(...camera.pixel(figure.to));
        this.stroke(2 * stretch * (look.halfLine + Math.min(look.outline, look.halfLine)), outline);
        this.stroke(2 * stretch * look.halfLine, paint.colour);
        return;
      }
      const covers = all.slice(place + 1).filter((other) => other.mark !== mark);
      this.outline(figure.to, stretch * this.radiusUnder(look, figure.to, covers, stretch), mark.corners);
      this.stroke(2 * stretch * look.outline, outline);
      context.fillStyle = `rgb(${paint.colour})`;
      context.fill();
    });
  }

  /**
   * A dot that others would hide grows until a rim of it shows.
   * @param {Look} look
   * @param {Square} square
   * @param {Placed[]} covers
   * @param {number} stretch
   * @returns {number}
   */
  radiusUnder({ radius, outline, rim }, square, covers, stretch) {
    const [x, y] = this.camera.pixel(square);
    const distances = covers.map(({ figure }) => this.camera.pixel(figure.to)).map(([overX, overY]) => Math.hypot(overX - x, overY - y));
    return radius + Math.max(0, outline + rim - Math.min(...distances) / stretch);
  }

  /**
   * @param {Look} look
   * @param {Square} square
   */
  ringChosen(look, square) {
    const { density, aim } = this.camera;
    const { paper, ink } = this.walk.scene;
    this.outline(square, density * Math.max(look.ring ?? 0, look.radius + look.outline + look.ringCasing, CHOSEN_CLEARANCE * aim.scale), null);
    this.stroke(CHOSEN_WEIGHT * density * look.ringCasing, paper);
    this.stroke(CHOSEN_WEIGHT * density * look.ringWidth, ink);
  }

  /**
   * @param {Square} square
   * @param {number} radius
   * @param {Square[] | null} corners For a radius of 1, unless it is a disc.
   */
  outline(square, radius, corners) {
    const [x, y] = this.camera.pixel(square);
    this.context.beginPath();
    if (corners) corners.forEach(([across, down]) => this.context.lineTo(x + radius * across, y + radius * down));
    else this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.context.closePath();
  }

  /**
   * @param {number} width
   * @param {Colour} colour
   */
  stroke(width, colour) {
    Object.assign(this.context, { lineWidth: width, strokeStyle: `rgb(${colour})`, lineCap: "round" });
    this.context.stroke();
  }
}
