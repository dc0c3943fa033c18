// The types of the page's tables and of the worker's messages, and a few helpers for the DOM.

/**
 * @typedef {object} Key
 * @property {string} name
 * @property {string} group
 * @property {string | null} valueName A placeholder such as "EXPR", or `null` for a switch.
 * @property {string | null} default
 * @property {string[]} conflicts
 * @property {string} help
 * @property {boolean} isCommon
 * @property {boolean} saysHowToMove
 * @property {boolean} isExpression
 * @property {string[]} words
 * @property {string[]} kinds The kinds of recipe that the key applies to.
 */

/** @typedef {Record<string, string>} Values The text of each key that is set. */
/** @typedef {{name: string, aliases: string[], heading: string, values: Values, thumbnail: string, sentence?: string, tags?: string}} Entry */

/** @typedef {{job: "open"} | {job: "plot", values: Values, format: string, fileName?: string, fileFormat?: string, fileColumn?: string, mustBeModest: boolean}} Job */
/** @typedef {{isWalking: boolean, done: number, total: number}} Advance */
/** @typedef {{error: string, keys?: string[], span?: [number, number] | null, isHuge?: boolean}} Failure */
/** @typedef {{terms: string, summary: string, facts: Facts, rule: string | null, values: Values, file: Blob}} Success */

/**
 * @typedef {object} Facts The fields of walkplot's facts file that the page reads.
 * @property {number} steps
 * @property {number} terms
 * @property {string} end
 * @property {boolean} [tour]
 * @property {{square: number}} start
 * @property {{square: number}} last
 * @property {{from: {square: number}, to: {square: number}} | null} largest_change
 * @property {{end: string}[]} [walkers]
 * @property {{x_min: number, x_max: number, y_min: number, y_max: number}} bounds
 * @property {string} caption
 */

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
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<HTMLElementTagNameMap[T]>} properties
 * @param {(Node | string)[]} children Strings are inserted as text, never as HTML.
 * @returns {HTMLElementTagNameMap[T]}
 */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {{keys: Key[], fileFormats: string[], samples: Entry[], catalogue: Entry[]}} */
const { keys: KEYS, fileFormats: FILE_FORMATS, samples: SAMPLES, catalogue: CATALOGUE } = JSON.parse(element("tables", HTMLElement).textContent ?? "");

/**
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  element(id, HTMLElement).textContent = text;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
function onClick(id, action) {
  element(id, HTMLElement).addEventListener("click", action);
}
