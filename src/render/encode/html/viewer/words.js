// Writes the caption and the answers about squares, for the number of steps that the timeline shows.

/** The most visits of one square that an answer lists. */
const VISITS_NAMED = 5;

/** @type {Record<string, number>} */
const SUFFIX_ZEROS = { "": 0, k: 3, m: 6, g: 9 };
const MAX_DIGITS = 30;

/**
 * @param {string} text A whole number as people write it, such as `1000000`, `1,000,000`, `1e6` or `1M`.
 * @returns {bigint | null}
 */
function wholeNumber(text) {
  const parts = /^(\d+|\d{1,3}(?:[,_ ]\d{3})+)(?:\.(\d+))?(?:e(\d\d?)|([kmg]))?$/.exec(text.trim().toLowerCase());
  if (!parts || text.length > MAX_DIGITS) return null;
  const [, whole, fraction = "", exponent, suffix = ""] = parts;
  const zeros = (exponent ? Number(exponent) : SUFFIX_ZEROS[suffix]) - fraction.length;
  return zeros < 0 ? null : BigInt(whole.replace(/\D/g, "") + fraction + "0".repeat(zeros));
}

class Words {
  /** @param {Walk} walk */
  constructor(walk) {
    this.walk = walk;
    const caption = element("caption", HTMLElement);
    this.finalCaption = caption.textContent ?? "";
    // The style sheet keeps this much room, so that the picture and the controls stay put as the caption changes.
    const [longest] = [walk.steps, Math.max(0, walk.steps - 1)].map((steps) => this.caption(steps, true)).sort((a, b) => b.length - a.length);
    caption.parentElement?.setAttribute("data-room", longest);
    for (const [walker, { colour, text }] of walk.scene.walkerColours ?? []) {
      const sample = Object.assign(document.createElement("li"), { textContent: `Walker ${walker}` });
      Object.assign(sample.style, { background: `rgb(${colour})`, color: `rgb(${text})` });
      element("walkers", HTMLElement).append(sample);
    }
  }

  /**
   * @param {string} text A number, or a point such as `2,3`. The text `250,300` has both readings.
   * @returns {{name: string, square: Square}[]}
   */
  squaresNamed(text) {
    const { board } = this.walk;
    const number = wholeNumber(text);
    const point = /^\(?\s*(-?(?:0|[1-9]\d{0,8}))\s*[, ]\s*(-?(?:0|[1-9]\d{0,8}))\s*\)?$/.exec(text.trim());
    const numbered = number === null ? null : board.square(number);
    const placed = point && board.drawn([Number(point[1]), Number(point[2])]);
    const readings = numbered ? [{ name: `Square ${number}`, square: numbered }] : [];
    if (placed && board.number(placed) !== null) readings.push({ name: `The point (${point[1]}, ${point[2]})`, square: placed });
    return readings;
  }

  /**
   * @param {string} text
   * @returns {string}
   */
  noSuchSquare(text) {
    return `There is no square “${text.trim()}”. Type a number from ${this.walk.board.first}, or a point such as 2,3.`;
  }

  /**
   * @param {number} steps
   * @param {boolean} hasLabels Whether the labels are drawn. The line along the numbering is drawn only with them.
   * @returns {string}
   */
  caption(steps, hasLabels) {
    const { walk } = this;
    const { marks, markedRegion } = walk.scene;
    const { captionUnderWay, headSentence, gridSentence, captionOfTheRegion, textSource } = walk.scene.wording;
    let opening = steps === walk.steps ? this.finalCaption : captionUnderWay.replace("{step}", String(steps));
    if (steps === 0) opening = opening.replace(` ${headSentence}`, "");
    if (!hasLabels) opening = opening.replace(` ${gridSentence}`, "");
    const sentences = [opening.trimEnd()];
    for (const { name, isDrawn, sentences: forms } of steps === walk.steps ? [] : marks) {
      const figures = name && isDrawn ? walk.figures(name, steps) : [];
      if (forms && figures.length > 0) sentences.push(this.fillIn(forms[Number(figures.length > 1)], figures));
    }
    if (textSource) sentences.push(`The numbers on the squares, where they fit, are the values of ${textSource}.`);
    if (markedRegion) sentences.push(captionOfTheRegion);
    return sentences.join(" ");
  }

  /**
   * @param {string} sentence A template with placeholders such as `{square}`.
   * @param {Figure[]} figures
   * @returns {string}
   */
  fillIn(sentence, figures) {
    const { board, scene } = this.walk;
    const [figure] = figures;
    const [from, to] = [figure.from, figure.to].map((square) => board.number(square) ?? 0n);
    const dx = figure.to[0] - figure.from[0];
    const dy = figure.to[1] - figure.from[1];
    const length = Math.sqrt(dx * dx + dy * dy + 2 * scene.shear * dx * dy);
    /** @type {Record<string, bigint | number | string>} */
    const facts = {
      count: figures.length,
      square: to,
      step: figure.step,
      from,
      to,
      change: to > from ? to - from : from - to,
      length: Number.isInteger(length) ? `${length} unit${length === 1 ? "" : "s"}` : `about ${length.toFixed(1)} units`,
    };
    return sentence.replace(/\{(\w+)\}/g, (_, name) => String(facts[name]));
  }

  /**
   * @param {number} steps
   * @returns {string}
   */
  longestStep(steps) {
    const figures = this.walk.figures("longest", steps);
    if (figures.length === 0) return "No step so far is longer than another.";
    return this.fillIn("Longest step: {length} at step {step}, from square {from} to {to}", figures);
  }

  /**
   * @param {Square} square
   * @param {number} steps
   * @returns {string}
   */
  square(square, steps) {
    const { walk } = this;
    const { readout, markedRegion } = walk.scene;
    const { textSource } = walk.scene.wording;
    const [x, y] = walk.board.coordinates(square);
    const number = walk.board.number(square);
    if (number === null) return `(${x}, ${y}) is off the board`;
    const label = walk.lists.labels ? walk.label(square) : "";
    const unknown = markedRegion && !contains(markedRegion, x, y) ? "; the page does not know if it is marked" : "";
    const place = `Square ${number} at (${x}, ${y})`;
    const named = label && (textSource ? `${textSource} = ${label}` : `label ${label}`);
    if (readout === "label") return `${place}${named && `: ${named}`}${unknown}`;
    if (readout === "visits") return `${place}${named && `, ${named}`}: ${this.visits(square, steps)}${unknown}`;
    const isFilled = number - walk.board.first <= BigInt(steps);
    return `${place}: ${isFilled ? (textSource ? named : label) || "filled" : "not filled"}${unknown}`;
  }

  /**
   * @param {Square} square
   * @param {number} steps
   * @returns {string}
   */
  visits([x, y], steps) {
    const { walk } = this;
    const all = walk.stepsInto({ left: x, bottom: y, right: x, top: y }, walk.steps);
    if (all.length === 0) return "not visited";
    const [first, ...later] = all.filter((step) => step <= steps);
    /** @type {(step: number) => string} */
    const when = (step) => (walk.scene.walkers > 1 ? `${step} by walker ${walk.walker(step)}` : String(step));
    if (first === undefined) return `not visited yet; it is reached at step ${when(all[0])}`;
    const again = later.slice(0, VISITS_NAMED - 1).map(when).join(", ") + (later.length >= VISITS_NAMED ? ", …" : "");
    return (first === 0 ? "the start, step 0" : `visited at step ${when(first)}`) + (again && `, and again at ${again}`);
  }
}
