// The subjects: the kinds of thing that can be drawn, each of which has a tab.

/**
 * @typedef {object} Subject
 * @property {string} name
 * @property {string[]} kinds The kinds of recipe that a key must apply to if it is to have a field.
 * @property {Values} usual The keys that define the subject, with the values that they take while their fields are empty.
 * @property {string[]} saves The extensions of the files that can be saved.
 * @property {string} [pieceKey] The key that the piece buttons set, if the subject has them.
 */

const FILES_OF_A_RULE = ["png", "gif", "svg", "txt", "gp", "toml"];

/** @type {Record<string, Subject>} */
const SUBJECTS = {
  walk: { name: "Walk", kinds: ["Walk", "Chooser"], usual: { moves: "nearest" }, saves: FILES_OF_A_RULE, pieceKey: "moves" },
  turtle: { name: "Turtle", kinds: ["Walk", "Turtle"], usual: { turn: "0" }, saves: FILES_OF_A_RULE },
  team: { name: "Team", kinds: ["Walk", "Chooser"], usual: { moves: "knight", walkers: "2" }, saves: FILES_OF_A_RULE, pieceKey: "moves" },
  placement: { name: "Placement", kinds: ["Walk", "Placement"], usual: { place: "knight" }, saves: FILES_OF_A_RULE, pieceKey: "place" },
  filling: { name: "Filling", kinds: ["Walk", "Filling"], usual: { fill: "1" }, saves: FILES_OF_A_RULE },
  board: { name: "Board", kinds: ["Board"], usual: { kind: "board" }, saves: ["png", "gif", "svg", "toml"] },
  graph: { name: "Graph", kinds: ["Graph"], usual: { kind: "graph" }, saves: ["png", "svg", "toml"] },
};

/**
 * @param {Values} values
 * @returns {Subject} The subject that the rule belongs to, even if the rule is drawn as a graph.
 */
function subjectOfTheRule(values) {
  if (values.kind === "board") return SUBJECTS.board;
  if ("fill" in values) return SUBJECTS.filling;
  if ("place" in values) return SUBJECTS.placement;
  if ("turn" in values || "forward" in values) return SUBJECTS.turtle;
  return hasSeveralWalkers(values) ? SUBJECTS.team : SUBJECTS.walk;
}

/**
 * @param {Values} values
 * @returns {Subject}
 */
function subjectOf(values) {
  return values.kind === "graph" ? SUBJECTS.graph : subjectOfTheRule(values);
}

/**
 * @param {Values} values
 * @returns {boolean}
 */
function hasSeveralWalkers({ walkers = "1", moves = "", start = "" }) {
  return walkers.trim() !== "1" || (moves + start).includes(";");
}
