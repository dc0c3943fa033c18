// The types of the data that walkplot writes into the page. That data fixes every colour and size, so the viewer chooses none.

/** @typedef {[number, number]} Square */
/** @typedef {number[]} Colour Red, green and blue. */
/** @typedef {{colour: Colour, text: Colour}} Paint A fill colour, and the colour for text that lies on it. */
/** @typedef {"dot" | "ring" | "cell" | "cross"} Shape */
/** @typedef {[number, number]} Marker A marker's radius, and the width of its outline. */
/** @typedef {{left: number, bottom: number, right: number, top: number}} Bounds A rectangle of squares, including its edges. */
/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle A centre and a size, in squares as drawn. */

/**
 * @typedef {object} Layer One pass over the steps.
 * @property {"solid" | "crisp" | "line" | "cells" | "dots"} stroke
 * @property {number} width
 * @property {number} underlay The share of a line's colour that fills the gaps beside it.
 * @property {number} ramp An index into the scene's ramps.
 * @property {number | null} only An index into the scene's sets of steps, or null to draw all steps.
 */

/**
 * @typedef {object} Look How the picture is drawn at one scale. Sizes are in pixels.
 * @property {number} scale
 * @property {Layer[]} layers The layers, from the bottom up.
 * @property {number | null} cellGain The factor that raises the contrast of cells that share pixels, or null if they share none.
 * @property {(number | null)[]} markGains The gain for each of the user's own marks.
 * @property {Record<Shape, [Marker, Marker]>} markers The sizes for a mark with few squares, and for a mark with many.
 * @property {boolean} areManyJustCells Whether the squares are too small to hold a shape.
 * @property {number} rim The width of the rim of a dot that shows around another dot on top of it.
 * @property {number} halfLine
 * @property {number} ring The default radius of the ring around a dot whose own radius is less than `findable`.
 * @property {number} findable
 * @property {number} shareOfAGap A marker shrinks until it takes this share of the distance to the next one.
 * @property {number} leastShrunkRadius A marker that would have to be smaller than this keeps its size.
 * @property {boolean} showsTheTrap Whether the marks around a trap are large enough to draw.
 * @property {number | null} trapRing The radius of the ring around a trap that is hard to see.
 * @property {boolean} areCellsUnder Whether marks that fill their squares lie under the path.
 * @property {number} ringWidth
 * @property {number} ringCasing
 * @property {number} gridWidth
 */

/**
 * @typedef {object} Mark
 * @property {string | null} name The name of a built-in mark, or null for one of the user's own.
 * @property {number} layer
 * @property {boolean} isHead
 * @property {boolean} surroundsATrap
 * @property {Colour} outline
 * @property {boolean} isDrawn
 * @property {number} mostFew While the mark has at most this many squares, each is enlarged so that it is easy to find.
 * @property {number | null} ring The radius of the ring around a small marker, as a share of the default, or null for no ring.
 * @property {boolean} takesWalkersColours
 * @property {Shape} shape
 * @property {Paint} underWay
 * @property {Paint} atEnd
 * @property {Square[] | null} corners The marker's corners at a radius of 1, or null for a disc.
 * @property {[string, string] | null} sentences The caption's templates for one figure, and for several.
 * @property {string} history
 */

/**
 * @typedef {object} Wording The texts that the caption and the answers are made from.
 * @property {string} captionUnderWay
 * @property {string} headSentence The sentence of `captionUnderWay` that describes the walkers' heads.
 * @property {string} gridSentence The sentence of a caption that describes the line along the numbering.
 * @property {string | null} textSource The user's expression for the numbers on the squares, or null if they are the labels.
 * @property {string} captionOfTheRegion The sentence about `markedRegion`.
 */

/**
 * @typedef {object} Scene
 * @property {string} board
 * @property {number} first
 * @property {number} arms
 * @property {number} shear
 * @property {number} rowHeight
 * @property {number} steps
 * @property {Square} xAxis The square in whose place (1,0) is drawn. Squares are given as they are drawn.
 * @property {Square} yAxis
 * @property {Square} start
 * @property {number} walkers
 * @property {number} firstMove The first step that is a move. Earlier steps put the walkers on their starting squares.
 * @property {boolean} hasHeads Whether walkers move from square to square.
 * @property {"label" | "visits" | "value"} readout What the page says about a square that is pointed at.
 * @property {[number, Paint][] | null} walkerColours
 * @property {number} solidScale The scale below which lines cannot be told apart.
 * @property {number} leastOpacity The least opacity of a shared pixel that holds the centre of a cell.
 * @property {Colour} paper
 * @property {Colour} ink
 * @property {Rectangle} home The part of the board that the page opens on.
 * @property {Rectangle} whole The part of the board that holds the whole walk.
 * @property {boolean} isEarlyOnTop
 * @property {{still: Look, plain: Look[], numbered: Look[]}} looks
 * @property {{colours: Colour[], texts: Colour[]}[]} ramps
 * @property {Mark[]} marks
 * @property {{bounds: Bounds, colours: Colour[]} | null} chequer The board in its own coordinates, and the colours of its even and odd squares.
 * @property {Square} trap The centre of the ring around a trap.
 * @property {Wording} wording
 * @property {{shares: number[], leastSize: number, digitWidth: number, patchHeight: number, unvisitedColour: Colour}} lettering
 * @property {Colour | null} gridColour
 * @property {Bounds | null} markedRegion The region outside which some marks are unknown, in the board's own coordinates.
 * @property {{ringHole: number, crossWidth: number, head: Square[]}} markers The geometry of markers at a radius of 1.
 * @property {boolean} labelsAwaitAVisit
 * @property {{moves: string, walkers: string | null, levels: string | null, sets: string[], hidden: string, labels: string | null}} packed
 */

/**
 * @param {Scene} scene
 * @param {number} scale
 * @param {boolean} hasNumbers
 * @returns {Look} The look with the greatest scale that is at most `scale`.
 */
function lookAt({ looks }, scale, hasNumbers) {
  if (scale === looks.still.scale && !hasNumbers) return looks.still;
  const ladder = hasNumbers ? looks.numbered : looks.plain;
  return ladder[Math.max(0, partitionPoint(0, ladder.length, (rung) => ladder[rung].scale <= scale) - 1)];
}

/**
 * @param {Bounds} bounds
 * @param {number} x
 * @param {number} y
 * @returns {boolean}
 */
function contains({ left, bottom, right, top }, x, y) {
  return x >= left && x <= right && y >= bottom && y <= top;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Sets an element's text. An unchanged text is not rewritten, so that a selection survives and a screen reader stays silent.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  const place = element(id, HTMLElement);
  if (place.textContent !== text) place.textContent = text;
}
