// What walkplot writes into the page. It has made every choice of colour and size, and the viewer only follows them.

/** @typedef {[number, number]} Square */
/** @typedef {number[]} Colour Red, green and blue. */
/** @typedef {{colour: Colour, text: Colour}} Paint With the colour of a number that lies on it. */
/** @typedef {"dot" | "ring" | "cell" | "cross"} Shape */
/** @typedef {[number, number]} Marker Its radius and its outline. */
/** @typedef {{left: number, bottom: number, right: number, top: number}} Bounds Of squares, ends included. */
/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle A centre and a size, in squares as drawn. */

/**
 * @typedef {object} Layer One pass over the steps.
 * @property {"solid" | "crisp" | "line" | "cells" | "dots"} stroke
 * @property {number} width
 * @property {number} underlay The share of a line's colour that fills the gaps beside it.
 * @property {number} ramp A place among the scene's ramps.
 * @property {number | null} only A place among its sets of steps, unless all are drawn.
 */

/**
 * @typedef {object} Look How the picture is drawn at one scale. Sizes are in pixels.
 * @property {number} scale
 * @property {Layer[]} layers From the bottom up.
 * @property {number | null} cellGain If cells share pixels, how far their contrast is raised.
 * @property {(number | null)[]} markGains The same for each of the user's own marks.
 * @property {Record<Shape, [Marker, Marker]>} markers For one of a few, and for one of many.
 * @property {boolean} areManyJustCells Whether the squares are too small to hold a shape.
 * @property {number} rim So much of a dot shows round another that lies on it.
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
 * @property {string | null} name The user's own marks have none.
 * @property {number} layer
 * @property {boolean} isHead
 * @property {boolean} surroundsATrap
 * @property {Colour} outline
 * @property {boolean} isDrawn
 * @property {number} mostFew While it has no more squares than this, each is made easy to find.
 * @property {number | null} ring As a share of the usual radius.
 * @property {boolean} takesWalkersColours
 * @property {Shape} shape
 * @property {Paint} underWay
 * @property {Paint} atEnd
 * @property {Square[] | null} corners For a radius of 1, unless it is a disc.
 * @property {[string, string] | null} sentences For one figure, and for several.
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
 * @property {number} firstMove The steps before it are starts.
 * @property {boolean} hasHeads Whether walkers move from square to square.
 * @property {"label" | "visits" | "value"} readout What the page says about a square that is pointed at.
 * @property {[number, Paint][] | null} walkerColours
 * @property {number} solidScale Below it, lines cannot be told apart.
 * @property {number} leastOpacity That of a shared pixel which holds the centre of any cell.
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
 * @property {Bounds | null} markedRegion In the board's own coordinates. Some marks are known only within it.
 * @property {{ringHole: number, crossWidth: number, head: Square[]}} markers For a radius of 1.
 * @property {boolean} labelsAwaitAVisit
 * @property {{moves: string, walkers: string | null, levels: string | null, sets: string[], hidden: string, labels: string | null}} packed
 */

/**
 * @param {Scene} scene
 * @param {number} scale
 * @param {boolean} hasNumbers
 * @returns {Look} The one for the nearest scale below.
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
 * Leaves alone a text that is right already, so that a reader's selection stays and a screen reader is silent.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  const place = element(id, HTMLElement);
  if (place.textContent !== text) place.textContent = text;
}
