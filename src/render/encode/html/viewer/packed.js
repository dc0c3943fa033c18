// Unpacks the long lists of the page.

/**
 * @param {string} base64
 * @returns {Promise<Uint8Array>}
 */
async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Reads whole numbers that are zigzag-coded seven bits to a byte. */
class Numbers {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  /** @returns {number} */
  next() {
    let value = 0;
    for (let weight = 1, byte = 128; byte >= 128; weight *= 128) {
      byte = this.bytes[this.at++];
      value += (byte & 127) * weight;
    }
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }
}

/**
 * @param {string} packed Rows in which each number is the difference from the one above it.
 * @param {number} width
 * @returns {Promise<Int32Array[]>} The columns.
 */
async function unpackTable(packed, width) {
  const numbers = new Numbers(await inflate(packed));
  const rows = numbers.bytes.reduce((count, byte) => count + Number(byte < 128), 0) / width;
  const columns = Array.from({ length: width }, () => new Int32Array(rows));
  for (let row = 0; row < rows; row++) {
    for (const column of columns) column[row] = numbers.next() + (row > 0 ? column[row - 1] : 0);
  }
  return columns;
}

/**
 * @typedef {object} Lists
 * @property {Numbers} moves
 * @property {Int32Array | null} walkers The walker that makes each step, or null if there is only one.
 * @property {Uint8Array | null} levels Each step's index in a ramp, or null if that rises evenly with the steps.
 * @property {Int32Array[]} sets
 * @property {Int32Array[]} hidden Each step whose cell is covered, and the step that covers it, in the order of the latter.
 * @property {Int32Array[][]} histories For each mark: since, until or -1, the step or 0, x and y.
 * @property {Map<string, string> | null} labels The comma-separated labels of each patch, keyed by its position, or null if the labels are the numbers.
 */

/**
 * @param {Scene} scene
 * @returns {Promise<Lists>}
 */
async function unpack({ packed, marks }) {
  const labels = packed.labels && new TextDecoder().decode(await inflate(packed.labels));
  const patches = labels?.split("\n").map((line) => /** @type {[string, string]} */ (line.split(":")));
  return {
    moves: new Numbers(await inflate(packed.moves)),
    walkers: packed.walkers ? (await unpackTable(packed.walkers, 1))[0] : null,
    levels: packed.levels ? await inflate(packed.levels) : null,
    sets: await Promise.all(packed.sets.map(async (set) => (await unpackTable(set, 1))[0])),
    hidden: await unpackTable(packed.hidden, 2),
    histories: await Promise.all(marks.map((mark) => unpackTable(mark.history, 5))),
    labels: patches ? new Map(patches) : null,
  };
}
