// The heading and the plain sentences beside the picture: what the rule is, and how the walk ends.

/**
 * Returns words such as "1 step" or "2,015 steps".
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Returns whether every step goes to the square with the next number.
 * @param {Facts} facts
 * @returns {boolean}
 */
function followsTheNumbering({ steps, start, last, largest_change: change }) {
  return change !== null && Math.abs(change.to.square - change.from.square) === 1 && last.square - start.square === steps;
}

/**
 * @param {Settings} settings
 * @returns {string}
 */
function headingOf(settings) {
  const { id, author, description, moves = "" } = settings.values;
  if (settings.data) return settings.data.name;
  if (id && description) return author ? `${id}, by ${author}` : id;
  const name = settings.sample()?.name ?? settings.name;
  if (name) return name;
  const piece = moves.trim().toLowerCase();
  return Object.hasOwn(PIECES, piece) && hasSameRule(settings.complete(), { moves }) ? `The ${piece}` : "A rule of your own";
}

/**
 * @param {Settings} settings
 * @param {Success} result
 * @returns {string}
 */
function sentencesOf(settings, { rule, facts }) {
  const description = settings.values.description?.trim().replace(/(?<![.!?])$/, ".");
  const ruleSentence = description ?? settings.sample()?.sentence ?? rule;
  if (settings.subject === SUBJECTS.board) return ruleSentence ?? facts.caption;
  return `${ruleSentence ?? ""} ${endingOf(settings, facts)}`.trim();
}

/**
 * Returns a sentence that says how the walk ends, or how much of it is drawn.
 * @param {Settings} settings
 * @param {Facts} facts
 * @returns {string}
 */
function endingOf(settings, facts) {
  if (settings.subject === SUBJECTS.graph) return `The graph shows ${counted(facts.terms, "term")}.`;
  if (settings.rule === SUBJECTS.filling) return `The picture shows ${counted(facts.terms, "square")}.`;
  if (settings.rule === SUBJECTS.placement) return `The picture shows ${counted(facts.terms, "piece")}.`;
  const steps = counted(facts.steps, "step");
  if (facts.tour) return `It visits every square of the board in ${steps}.`;
  if (settings.data && facts.end !== "trapped") return `The picture shows ${steps} from this file.`;
  if (facts.end === "gave-up") return `It gives up after ${steps}; “Facts” says why.`;
  if (facts.end === "tied") return `It stops after ${steps}, where its best moves are equally good.`;
  if (facts.end === "until") return `It stops after ${steps}, when the condition in “until” holds.`;
  if (facts.walkers) {
    const trapped = facts.walkers.filter(({ end }) => end === "trapped").length;
    const howMany = trapped === facts.walkers.length ? "all" : trapped || "none";
    return `After ${steps} between them, ${howMany} of the walkers ${trapped > 1 ? "are" : "is"} trapped.`;
  }
  if (facts.end === "trapped") {
    const square = Number.isSafeInteger(facts.last.square) ? ` on square ${facts.last.square}` : "";
    return `After ${steps} it is trapped${square}, with no move left.`;
  }
  if (facts.steps > 1 && followsTheNumbering(facts)) {
    const isOnTheSpiral = (settings.values.board ?? "spiral").trim() === "spiral";
    if (isOnTheSpiral) return `For all ${steps} it just follows the spiral, as the king, the rook and the queen all do.`;
    return `For all ${steps} it just follows the numbers of the board in order.`;
  }
  if (settings.rule === SUBJECTS.turtle || "stuck" in settings.values) return `The picture shows ${steps}.`;
  return `It is not trapped in the ${steps} shown.`;
}
