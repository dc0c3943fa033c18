// The recipe that is being edited, and its forms as a command and as an address.

/** @typedef {{file: File, format: string, column: string}} Data A file of terms or squares. Its format and column are empty if they are to be guessed. */

const CREDITS = ["id", "author", "title", "description"];
const LENGTHS = ["steps", "terms", "squares"];

/** What the page opens on. */
const OPENING = "walk=A346429&steps=1M";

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
  }

  /** @returns {Settings} */
  copy() {
    return Object.assign(new Settings(this.values, this.data), { subject: this.subject, rule: this.rule, inherited: new Set(this.inherited) });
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
    const edited = entry && fields.get("kind") === "graph" ? published.as(SUBJECTS.graph) : published;
    // By the table's order a rule comes before the file that it goes with, and so does not close it.
    for (const { name } of KEYS.filter(({ name }) => fields.has(name))) edited.set(name, fields.get(name) ?? "");
    const settings = new Settings(edited.values);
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
    this.fault = "";
    return notes.join(" ");
  }

  /** @returns {string | undefined} That of the file which is open, or which has to be. */
  fileName() {
    return this.data?.file.name ?? this.values["needs-from"];
  }

  closeFile() {
    this.data = null;
    delete this.values["needs-from"];
  }

  /**
   * @param {Data} data
   * @returns {Settings} The keys stay only if they were for a file. A published b-file is drawn on its own board.
   */
  withData(data) {
    const { "needs-from": wanted, ...rest } = this.values;
    if (wanted || this.data?.file === data.file) return new Settings(rest, data);
    if (this.subject === SUBJECTS.graph) return new Settings(SUBJECTS.graph.usual, data);
    const board = publishedWalk(/^b(\d{6})\b/.exec(data.file.name)?.[1] ?? "")?.values.board;
    return new Settings(board ? { board } : {}, data);
  }

  /**
   * @param {Subject} subject
   * @returns {Settings} The same rule as a graph, or as itself again; or else an example.
   */
  as(subject) {
    const isToOrFromAGraph = subject === SUBJECTS.graph ? this.rule !== SUBJECTS.board : subject === this.rule;
    if (!isToOrFromAGraph) return new Settings(samplesOf(subject)[0].values);
    const groups = ["Credit", "Rule", "Length", "Stored"];
    const kept = Object.entries(this.complete()).filter(([name]) => name !== "kind" && groups.includes(keyNamed(name)?.group ?? ""));
    return new Settings({ ...Object.fromEntries(kept), ...(subject === SUBJECTS.graph ? subject.usual : {}) }, this.data);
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
    const needed = Object.entries(this.usual()).filter(([name, text]) => !hasRule || text !== keyNamed(name)?.default);
    return { ...Object.fromEntries(needed), ...this.values };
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
    const data = this.data ? [["needs-from", this.data.file.name]] : [];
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
    if (this.data) words.push("--from", quoted(this.data.file.name));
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
