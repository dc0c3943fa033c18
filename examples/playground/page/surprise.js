// Random rules for "Surprise me", and the test that keeps only those with an interesting picture.

const SURPRISE_STEPS = "20000";

/** An interesting walk makes at least this many steps. */
const LEAST_INTERESTING_STEPS = 1000;

/** The range of the picture's squares for each step. A walk with fewer is a solid block, and one with more is a thin streak. */
const LEAST_SQUARES_PER_STEP = 1.5;
const MOST_SQUARES_PER_STEP = 12;

/**
 * @template T
 * @param {T[]} choices
 * @returns {T}
 */
function randomOf(choices) {
  return choices[Math.floor(Math.random() * choices.length)];
}

/** @returns {Values} */
function randomRule() {
  const leaper = () => {
    const shorter = randomOf([1, 2, 3, 4, 5]);
    return `leaper(${shorter},${shorter + randomOf([1, 2, 3, 4, 5])})`;
  };
  const piece = () => randomOf(["knight", "camel", "zebra", "giraffe", "antelope"]);
  const modulus = randomOf([3, 4, 5, 6, 7, 9, 11]);
  const conditions = [
    `isprime(n + cur + ${2 * modulus})`,
    `isprime(abs(n - cur) + ${2 * modulus})`,
    `gcd(n, cur) == 1 && abs(n - cur) > ${modulus}`,
    `gcd(n + ${modulus}, cur + ${modulus}) > 1`,
    `numdiv(n + ${modulus}) != numdiv(cur + ${modulus})`,
    `sumdigits(n + cur) % ${modulus} == 0`,
  ];
  /** @type {Values[]} */
  const rules = [
    { moves: leaper() },
    { moves: `${piece()}+${leaper()}` },
    { moves: piece(), where: `n % ${modulus + 6} != 0` },
    { moves: "nearest", where: randomOf(conditions) },
    { moves: "nearest", where: randomOf(conditions), board: randomOf(["hex", "diamond"]) },
  ];
  return { ...randomOf(rules), steps: SURPRISE_STEPS };
}

/**
 * Returns whether a walk is long, and fills a fair part of its picture but not all of it.
 * @param {Facts} facts
 * @returns {boolean}
 */
function isInteresting(facts) {
  const { x_min, x_max, y_min, y_max } = facts.bounds;
  const side = Math.max(x_max - x_min, y_max - y_min) + 1;
  const squaresPerStep = side ** 2 / facts.steps;
  const hasShape = squaresPerStep >= LEAST_SQUARES_PER_STEP && squaresPerStep <= MOST_SQUARES_PER_STEP;
  return facts.steps >= LEAST_INTERESTING_STEPS && facts.end !== "gave-up" && hasShape;
}
