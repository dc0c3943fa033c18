// The recipe that is being edited, and its forms as a command and as an address.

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

/** What the page opens on. */
const OPENING = "moves=knight";

/**
 * @param {string} name
 * @returns {Key | undefined}
 */
function keyNamed(name) {
  return KEYS.find((key) => key.name === name);
}

/**
 * @param {string} name An A-number, with or without its A, or another name.
 * @returns {Entry | undefined}
 */
function publishedWalk(name) {
  const wanted = name.trim().toLowerCase().replace(/^a?(\d+)$/, (_, digits) => `a${digits.padStart(6, "0")}`);
  return CATALOGUE.find((entry) => [entry.name.toLowerCase(), ...entry.aliases].includes(wanted));
}

/**
 * @param {string} text
 * @returns {string} As one word for a shell.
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
    /** They stay as they are while keys are typed. */
    this.subject = subjectOf(values);
    this.rule = subjectOfTheRule(values);
    /** The keys that came with the recipe and describe just its rule. They go when that changes. */
    this.inherited = new Set([...("description" in values ? CREDITS : []), ...LENGTHS].filter((name) => name in values));
    /** Why it cannot be drawn, if that is known without the engine. */
    this.fault = "";
    /** @type {Set<string>} The keys that the user has set, as opposed to those that came with an example. */
    this.typed = new Set();
    /** A heading for a rule that is neither an example nor published. It is cleared when the rule changes. */
    this.name = "";
  }

  /** @returns {Settings} */
  copy() {
    const { subject, rule, name } = this;
    return Object.assign(this.derive(this.values, this.data), { subject, rule, name, inherited: new Set(this.inherited) });
  }

  /**
   * Returns new settings in which the values that were typed here still count as typed.
   * @param {Values} values
   * @param {Data | null} data
   * @returns {Settings}
   */
  derive(values, data) {
    const settings = new Settings(values, data);
    settings.typed = new Set([...this.typed].filter((name) => name in values && values[name] === this.values[name]));
    return settings;
  }

  /**
   * @param {string} hash Only the keys of the table are taken from it.
   * @returns {Settings}
   */
  static fromAddress(hash) {
    const fields = new URLSearchParams(hash.slice(1) || OPENING);
    const walk = fields.get("walk");
    const entry = publishedWalk(walk ?? "");
    const published = new Settings(entry?.values ?? {});
    const edited = entry && fields.get("kind") === "graph" ? published.shownAs(SUBJECTS.graph) : published;
    // By the table's order a rule comes before the file that it goes with, and so does not close it.
    for (const { name } of KEYS.filter(({ name }) => fields.has(name))) edited.set(name, fields.get(name) ?? "");
    const settings = edited.derive(edited.values, null);
    // A credit that the link adds to a published walk was typed by someone.
    if (entry) CREDITS.filter((name) => fields.has(name)).forEach((name) => settings.inherited.delete(name));
    if (walk !== null && !entry) settings.fault = `There is no published walk “${walk}” here. Look for it under “Browse”.`;
    return settings;
  }

  /**
   * @param {string} name
   * @param {string} text It is empty to unset the key.
   * @returns {string} What else has changed, in a sentence, if that could be missed.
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

  /** @returns {string | undefined} That of the file which is open, or which has to be. */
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
    return Object.assign(settings, { name: this.name, inherited: new Set([...this.inherited].filter((name) => name in rule)) });
  }

  /**
   * @param {Key} key
   * @returns {boolean} Whether it has a meaning for what is drawn.
   */
  offers({ name, group, kinds, valueName }) {
    const isAGraph = this.subject === SUBJECTS.graph;
    const ofTheRule = isAGraph && this.fileName() ? ["TermFile"] : this.rule.kinds.slice(1);
    // A page can open no file by its path.
    if (valueName === "FILE" || group === "Stored" || (isAGraph && group === "Film")) return false;
    return [this.subject.kinds[0], ...ofTheRule].every((kind) => kinds.includes(kind)) && !(name === "walkers" && this.subject === SUBJECTS.walk);
  }

  /** @returns {Values} What each key counts as while its field is empty, where that is not its default. */
  usual() {
    if (this.fileName()) return {};
    /** @type {Values} */
    const usual = { ...this.rule.usual, ...this.subject.usual };
    if (this.rule === SUBJECTS.team && hasSeveralWalkers(this.values)) delete usual.walkers;
    const hasRule = KEYS.some(({ name, saysHowToMove }) => saysHowToMove && name in this.values);
    // Only without a rule would the command draw its default walk.
    if (hasRule && usual.moves) usual.moves = keyNamed("moves")?.default ?? "";
    return usual;
  }

  /** @returns {Values} */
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

  /** @returns {Entry | undefined} The catalogued walk that this only adds to. */
  entry() {
    const entry = CATALOGUE.find(({ values }) => values.id === this.values.id);
    const isAGraph = this.subject === SUBJECTS.graph;
    /** @type {(key: Key) => boolean} */
    const agrees = ({ name, group }) =>
      group === "Rule" ? this.values[name] === entry?.values[name] : name in this.values || !entry?.values[name] || (isAGraph && group === "Picture");
    return KEYS.every(agrees) ? entry : undefined;
  }

  /** @returns {[string, string][]} In the fewest words, with `walk` for a catalogued one. */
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
