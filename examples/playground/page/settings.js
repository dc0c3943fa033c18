// The recipe that is being edited, and its conversions to a command line and to and from a link.

/**
 * @typedef {object} Data An open file of terms or squares.
 * @property {string} name
 * @property {Uint8Array} bytes The content, read once, so that a later change on disk has no effect.
 * @property {string} format The format to read the file in, or empty to guess.
 * @property {string} column The column to read, or empty to guess.
 */

const CREDITS = ["id", "author", "title", "description"];
const LENGTHS = ["steps", "terms", "squares"];

/** The keys that say which square each number of a file stands for. */
const NUMBERING_KEYS = ["board", "first"];

/** The groups of keys that decide the terms, as opposed to how they are drawn. */
const RULE_GROUPS = ["Credit", "Rule", "Length", "Stored"];

/** The settings that the page opens on if its address has none. */
const OPENING = "moves=knight";

/**
 * @param {string} name
 * @returns {Key | undefined}
 */
function keyNamed(name) {
  return KEYS.find((key) => key.name === name);
}

/**
 * @param {string} name An A-number, with or without its A, or an alias such as "trapped-knight".
 * @returns {Entry | undefined}
 */
function publishedWalk(name) {
  const wanted = name.trim().toLowerCase().replace(/^a?(\d+)$/, (_, digits) => `a${digits.padStart(6, "0")}`);
  return CATALOGUE.find((entry) => [entry.name.toLowerCase(), ...entry.aliases].includes(wanted));
}

/**
 * @param {string} text
 * @returns {string} The text as one shell word, quoted if necessary.
 */
function quoted(text) {
  return /^[\w.,+=:%/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * Returns the entries of `values` whose key passes `test`.
 * @param {Values} values
 * @param {(name: string) => boolean} test
 * @returns {Values}
 */
function onlyKeys(values, test) {
  return Object.fromEntries(Object.entries(values).filter(([name]) => test(name)));
}

/**
 * @param {Values} first
 * @param {Values} second
 * @returns {boolean}
 */
function hasSameRule(first, second) {
  return KEYS.every(({ name, group }) => group !== "Rule" || first[name]?.trim() === second[name]?.trim());
}

class Settings {
  /**
   * @param {Values} values
   * @param {Data | null} data
   */
  constructor(values, data = null) {
    this.values = { ...values };
    this.data = data;
    /** The tab, and in `rule` the kind of rule, which differs only in a graph. Typing changes neither. */
    this.subject = subjectOf(values);
    this.rule = subjectOfTheRule(values);
    /** The credits and the length that came with the recipe. They are dropped when the rule changes. */
    this.inherited = new Set([...("description" in values ? CREDITS : []), ...LENGTHS].filter((name) => name in values));
    /** An error that was found without running the engine, or empty if there is none. */
    this.fault = "";
    /** @type {Set<string>} The keys that the user has set, as opposed to those that came with an example. */
    this.typed = new Set();
    /** A heading for a rule that is neither an example nor published. It is cleared when the rule changes. */
    this.name = "";
  }

  /** @returns {Settings} */
  copy() {
    const { subject, rule, name } = this;
    return Object.assign(this.derive(this.values, this.data), { subject, rule, name });
  }

  /**
   * Returns new settings with some of the same values, each of which still counts as typed or inherited.
   * @param {Values} values
   * @param {Data | null} data
   * @returns {Settings}
   */
  derive(values, data) {
    const settings = new Settings(values, data);
    settings.typed = new Set([...this.typed].filter((name) => name in values && values[name] === this.values[name]));
    settings.inherited = new Set([...this.inherited].filter((name) => name in values));
    return settings;
  }

  /**
   * @param {string} hash The fragment of the page's address. Parameters other than `walk` and the recipe's keys are ignored.
   * @returns {Settings}
   */
  static fromAddress(hash) {
    const fields = new URLSearchParams(hash.slice(1) || OPENING);
    const walk = fields.get("walk");
    const entry = publishedWalk(walk ?? "");
    const published = new Settings(entry?.values ?? {});
    const edited = entry && fields.get("kind") === "graph" ? published.shownAs(SUBJECTS.graph) : published;
    // Setting a rule closes the file, so `needs-from` must be set after the rule. `KEYS` has them in that order.
    for (const { name } of KEYS.filter(({ name }) => fields.has(name))) edited.set(name, fields.get(name) ?? "");
    const settings = Object.assign(new Settings(edited.values), { typed: edited.typed });
    // A credit in the link is the user's own, so it survives a change of rule.
    if (entry) CREDITS.filter((name) => fields.has(name)).forEach((name) => settings.inherited.delete(name));
    if (walk !== null && !entry) settings.fault = `There is no published walk “${walk}” here. Look for it under “Browse”.`;
    return settings;
  }

  /**
   * Sets a key, and drops the keys that conflict with it or that it makes untrue.
   * @param {string} name
   * @param {string} text The new value, or empty to unset the key.
   * @returns {string} A note on side effects that the user could miss, or empty if there are none.
   */
  set(name, text) {
    const key = keyNamed(name);
    const rivals = text.trim() ? (key?.conflicts ?? []) : [];
    const outdated = key?.group === "Rule" ? [...this.inherited] : [];
    const length = outdated.find((other) => LENGTHS.includes(other) && this.subject !== SUBJECTS.board && this.rule !== SUBJECTS.filling);
    const notes = length ? [`The rule has changed, so “${length}” of ${this.values[length]} no longer holds.`] : [];
    for (const dropped of [name, ...rivals, ...outdated.filter((other) => other === length || CREDITS.includes(other))]) {
      delete this.values[dropped];
      this.inherited.delete(dropped);
    }
    if (key?.saysHowToMove && this.fileName()) {
      notes.push(`A typed rule takes the place of ${this.fileName()}.`);
      this.closeFile();
    }
    if (text.trim()) this.values[name] = text;
    this.typed.add(name);
    if (key?.group === "Rule") this.name = "";
    this.fault = "";
    return notes.join(" ");
  }

  /** @returns {string | undefined} The name of the open file, or of the file that the recipe needs. */
  fileName() {
    return this.data?.name ?? this.values["needs-from"];
  }

  closeFile() {
    this.data = null;
    delete this.values["needs-from"];
  }

  /**
   * Returns the settings for drawing a file. All keys are kept if they were meant for this file, and otherwise only a
   * typed numbering. Without one, a published b-file is drawn on its own board.
   * @param {Data} data
   * @returns {Settings}
   */
  withData(data) {
    const { "needs-from": wanted, ...rest } = this.values;
    if (wanted || this.data?.bytes === data.bytes) return this.derive(rest, data);
    if (this.subject === SUBJECTS.graph) return new Settings(SUBJECTS.graph.usual, data);
    const board = publishedWalk(/^b(\d{6})\b/.exec(data.name)?.[1] ?? "")?.values.board;
    const numbering = onlyKeys(this.values, (name) => NUMBERING_KEYS.includes(name) && this.typed.has(name));
    return this.derive(board ? { board, ...numbering } : numbering, data);
  }

  /**
   * Returns these settings with another piece. A walk keeps only its typed keys, so no example's condition lingers.
   * @param {string} piece
   * @returns {Settings}
   */
  withPiece(piece) {
    const isAWalk = this.subject === SUBJECTS.walk;
    const settings = isAWalk ? this.derive(onlyKeys(this.values, (name) => this.typed.has(name) && name !== "needs-from"), null) : this.copy();
    settings.set(this.subject.pieceKey ?? "moves", piece);
    return settings;
  }

  /**
   * Returns the same rule as a graph, or a graph's rule on its board.
   * @param {Subject} subject
   * @param {Settings} [look] The settings to take the colours, the marks and the other picture keys from.
   * @returns {Settings}
   */
  shownAs(subject, look) {
    /** @type {(name: string) => boolean} */
    const isOfTheRule = (name) => RULE_GROUPS.includes(keyNamed(name)?.group ?? "");
    const rule = onlyKeys(this.complete(), (name) => isOfTheRule(name) && name !== "kind");
    const picture = onlyKeys(look?.values ?? {}, (name) => !isOfTheRule(name));
    const settings = this.derive({ ...picture, ...rule, ...(subject === SUBJECTS.graph ? subject.usual : {}) }, this.data);
    for (const name of Object.keys(picture)) if (look?.typed.has(name)) settings.typed.add(name);
    return Object.assign(settings, { name: this.name });
  }

  /**
   * @param {Key} key
   * @returns {boolean} Whether the form should have a field for the key.
   */
  offers({ name, group, kinds, valueName }) {
    const isAGraph = this.subject === SUBJECTS.graph;
    const ofTheRule = isAGraph && this.fileName() ? ["TermFile"] : this.rule.kinds.slice(1);
    // A web page cannot open a file by its path.
    if (valueName === "FILE" || group === "Stored" || (isAGraph && group === "Film")) return false;
    return [this.subject.kinds[0], ...ofTheRule].every((kind) => kinds.includes(kind)) && !(name === "walkers" && this.subject === SUBJECTS.walk);
  }

  /** @returns {Values} The values that this tab gives to empty fields, such as two walkers for a team. */
  usual() {
    if (this.fileName()) return {};
    /** @type {Values} */
    const usual = { ...this.rule.usual, ...this.subject.usual };
    if (this.rule === SUBJECTS.team && hasSeveralWalkers(this.values)) delete usual.walkers;
    const hasRule = KEYS.some(({ name, saysHowToMove }) => saysHowToMove && name in this.values);
    // The tab's `moves` only keeps an empty recipe from drawing the command's default walk. A typed rule does not need it.
    if (hasRule && usual.moves) usual.moves = keyNamed("moves")?.default ?? "";
    return usual;
  }

  /** @returns {Values} The keys to give the engine: those that are set, and the tab's values for empty fields. */
  complete() {
    const hasRule = KEYS.some(({ name, saysHowToMove }) => saysHowToMove && name in this.values);
    const needed = Object.entries(this.usual()).filter(([name, text]) => !hasRule || name !== "moves" || text !== keyNamed(name)?.default);
    return { ...Object.fromEntries(needed), ...this.values };
  }

  /** @returns {Entry | undefined} The example that has the same rule, if there is one. */
  sample() {
    const isABoard = this.subject === SUBJECTS.board;
    return SAMPLES.find(({ values }) => !this.data && (values.kind === "board") === isABoard && hasSameRule(values, this.complete()));
  }

  /** @returns {Entry | undefined} The published walk that has this rule, if `--walk` plus further keys can express these settings. */
  entry() {
    const entry = CATALOGUE.find(({ values }) => values.id === this.values.id);
    const isAGraph = this.subject === SUBJECTS.graph;
    /** @type {(key: Key) => boolean} */
    const agrees = ({ name, group }) =>
      group === "Rule" ? this.values[name] === entry?.values[name] : name in this.values || !entry?.values[name] || (isAGraph && group === "Picture");
    return KEYS.every(agrees) ? entry : undefined;
  }

  /** @returns {[string, string][]} The shortest list of keys and values for these settings, using `walk` for a published one. */
  fields() {
    const entry = this.entry();
    const values = this.complete();
    const own = KEYS.filter(({ name }) => name in values && values[name] !== entry?.values[name]);
    /** @type {[string, string][]} */
    const walk = entry ? [["walk", entry.values.id]] : [];
    return walk.concat(own.map(({ name }) => [name, values[name]]));
  }

  /** @returns {string} */
  address() {
    const data = this.data ? [["needs-from", this.data.name]] : [];
    return `#${new URLSearchParams([...this.fields(), ...data])}`;
  }

  /**
   * @param {string} extension
   * @returns {boolean}
   */
  canSave(extension) {
    return this.subject.saves.includes(extension) && !(extension === "gp" && this.data);
  }

  /**
   * @param {string} extension
   * @returns {string}
   */
  nameToSave(extension) {
    const digits = /^[Aa](\d+)$/.exec(this.values.id ?? "")?.[1];
    return digits ? `${extension === "txt" ? "b" : "a"}${digits}.${extension}` : `${this.values.kind ?? "walk"}.${extension}`;
  }

  /** @returns {string} */
  command() {
    const { kind } = this.complete();
    const words = ["board", "graph"].includes(kind) ? ["walkplot", kind] : ["walkplot"];
    if (this.data) words.push("--from", quoted(this.data.name));
    if (this.data?.format) words.push("--from-format", this.data.format);
    if (this.data?.column) words.push("--from-column", quoted(this.data.column));
    for (const [name, text] of this.fields()) {
      const key = keyNamed(name);
      if (key?.group === "Stored") continue;
      if (key?.valueName === null) words.push(text === "true" ? `--${name}` : `--${name}=${quoted(text)}`);
      else for (const line of text.split("\n").filter((line) => line.trim())) words.push(`--${name}`, quoted(line));
    }
    return [...words, this.nameToSave("png")].join(" ");
  }
}

/**
 * @param {Subject} subject
 * @returns {Entry[]}
 */
function samplesOf(subject) {
  return SAMPLES.filter(({ values }) => subjectOf(values) === subject);
}
