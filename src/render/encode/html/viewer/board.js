// The numberings of the boards. Numbers pass 2^53 far from the origin, so they are BigInts.



/** @type {Record<string, (k: bigint) => bigint>} For each board, the number of squares that lie before shell k, for k > 0. */
const SHELL_STARTS = {
  spiral: (k) => (2n * k - 1n) ** 2n,
  "double-spiral": (k) => (2n * k - 1n) ** 2n,
  "quadruple-spiral": (k) => (2n * k - 1n) ** 2n,
  diamond: (k) => 2n * k * (k - 1n) + 1n,
  "open-rectangle": (k) => k * (2n * k - 1n),
  shells: (k) => k * k,
  "half-zigzag": (k) => k * k,
  antidiagonal: (k) => (k * (k + 1n)) / 2n,
  zigzag: (k) => (k * (k + 1n)) / 2n,
  triangle: (k) => (k * (k + 1n)) / 2n,
  hex: (k) => 3n * k * (k - 1n) + 1n,
};

const LAST_SHELL = 1e9;

/**
 * @param {Square} square
 * @param {number} turns
 * @returns {Square}
 */
function quarterTurns([x, y], turns) {
  return turns % 4 === 0 ? [x + 0, y + 0] : quarterTurns([-y, x], (turns % 4) - 1);
}

/**
 * Returns the first integer from `low` up to `high` that fails `passes`, by binary search. All that pass must come first.
 * @param {number} low
 * @param {number} high
 * @param {(value: number) => boolean} passes
 * @returns {number}
 */
function partitionPoint(low, high, passes) {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

class Board {
  /** @param {Scene} scene */
  constructor({ board: name, first, xAxis, yAxis }) {
    this.axes = [xAxis, yAxis];
    this.name = name;
    this.first = BigInt(first);
    this.hex = name === "hex" || name === "triangle";
    /** The width and the height of a finite board, whose shells are its rows. */
    this.size = /^\d/.test(name) ? name.split("x").map(Number) : null;
  }

  /**
   * @param {number} shell
   * @returns {bigint} The shell's first number.
   */
  start(shell) {
    if (this.size) return this.first + BigInt(Math.min(shell, this.size[1]) * this.size[0]);
    return this.first + (shell === 0 ? 0n : SHELL_STARTS[this.name](BigInt(shell)));
  }

  /**
   * @param {number} k A shell other than 0.
   * @param {number} along The square's index within the shell.
   * @returns {Square}
   */
  place(k, along) {
    const over = (/** @type {number} */ a, /** @type {number} */ b) => Math.floor(a / b);
    const onSide = (/** @type {number} */ side, /** @type {number} */ up) => quarterTurns([k, up - k + 1], side);
    switch (this.name) {
      case "spiral":
        return onSide(over(along, 2 * k), along % (2 * k));
      case "double-spiral":
        return onSide(over(along, 4 * k) + 2 * (along + k + 1), over(along, 2) % (2 * k));
      case "quadruple-spiral":
        return onSide(along + k - 1, over(along, 4));
      case "diamond":
        return quarterTurns([(along % k) + 1, (along % k) + 1 - k], over(along, k));
      case "open-rectangle":
      case "shells":
        return along <= k ? [k, along] : along <= 3 * k ? [2 * k - along, k] : [-k, 4 * k - along];
      case "half-zigzag":
        return [k % 2 ? k - along : along - k, Math.abs(along - k) - k];
      case "triangle":
        return [along, 0 - k];
      case "hex": {
        let [x, y] = [(along % k) + 1, k - 1 - (along % k)];
        for (let side = 0; side < over(along, k); side++) [x, y] = [x + y, 0 - x];
        return [x, y];
      }
      default:
        return this.name === "zigzag" && k % 2 ? [along, along - k] : [k - along, 0 - along];
    }
  }

  /**
   * @param {bigint} number
   * @returns {Square | null} The square with this number in drawn coordinates, or null if there is none.
   */
  square(number) {
    const point = this.pointOf(number);
    return point && this.drawn(point);
  }

  /**
   * @param {Square} square A square in drawn coordinates.
   * @returns {bigint | null}
   */
  number(square) {
    return this.numberOf(this.coordinates(square));
  }

  /**
   * @param {Square} point
   * @returns {Square} The point in drawn coordinates, which differ from the board's if the picture is mirrored or turned.
   */
  drawn([x, y]) {
    const [xAxis, yAxis] = this.axes;
    return [x * xAxis[0] + y * yAxis[0] + 0, x * xAxis[1] + y * yAxis[1] + 0];
  }

  /**
   * @param {Square} square A square in drawn coordinates.
   * @returns {Square} The same square in the board's own coordinates.
   */
  coordinates([column, row]) {
    const [xAxis, yAxis] = this.axes;
    const determinant = xAxis[0] * yAxis[1] - xAxis[1] * yAxis[0];
    return [(column * yAxis[1] - row * yAxis[0]) / determinant + 0, (row * xAxis[0] - column * xAxis[1]) / determinant + 0];
  }

  /**
   * @param {bigint} number
   * @returns {Square | null}
   */
  pointOf(number) {
    const shell = partitionPoint(0, LAST_SHELL + 2, (k) => this.start(k) <= number) - 1;
    if (shell < 0 || shell > LAST_SHELL) return null;
    if (this.size) return [Number(number - this.start(shell)), shell];
    return shell === 0 ? [0, 0] : this.place(shell, Number(number - this.start(shell)));
  }

  /**
   * The inverse of `pointOf`. On each side of a shell, a square's index is a multiple of the shell plus
   * or minus a coordinate, so this tries each of those few possibilities.
   * @param {Square} square
   * @returns {bigint | null}
   */
  numberOf([x, y]) {
    if (this.size) return x >= 0 && y >= 0 && x < this.size[0] && y < this.size[1] ? this.start(y) + BigInt(x) : null;
    const taxicab = /diamond|antidiagonal|zigzag/.test(this.name);
    const k = taxicab ? Math.abs(x) + Math.abs(y) : Math.max(Math.abs(x), Math.abs(y), this.hex ? Math.abs(x + y) : 0);
    if (k === 0) return this.first;
    const start = this.start(k);
    const length = Number(this.start(k + 1) - start);
    const arms = this.name.startsWith("double") ? 2 : this.name.startsWith("quadruple") ? 4 : 1;
    for (let base = 0; base * arms <= length + k; base += k) {
      for (const coordinate of [x, y, -x, -y]) {
        for (let arm = -arms; arm <= 0; arm++) {
          const along = arms * (base + coordinate) + arm;
          const found = along >= 0 && along < length && this.place(k, along);
          if (found && found[0] === x && found[1] === y) return start + BigInt(along);
        }
      }
    }
    return null;
  }
}
