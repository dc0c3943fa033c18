// The recipe that is being edited, and its forms as a command and as an address.

/** These describe one rule, and go when it changes. */
const CREDITS = ["id", "author", "title", "description"];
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
 * @param {string} text
 * @returns {string} As one word for a shell.
 */
function quoted(text) {
  return /^[\w.,+=:%/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

class Settings {
  /**
   * @param {Values} values
   * @param {File | null} data The walk, if it was computed elsewhere.
   */
  constructor(values, data = null) {
    this.values = { ...values };
    this.data = data;
  }

  /**
   * @param {string} hash Only the keys of the table are taken from it.
   * @returns {Settings}
   */
  static fromAddress(hash) {
    const fields = new URLSearchParams(hash.slice(1) || OPENING);
    const entry = CATALOGUE.find(({ values }) => values.id === fields.get("walk")?.toUpperCase());
    const settings = new Settings(entry?.values ?? {});
    // By the table's order the rule comes after the credits, and would drop those that the address gives.
    for (const { name } of [...KEYS].reverse()) {
      if (fields.has(name)) settings.set(name, fields.get(name) ?? "");
    }
    return settings;
  }

  /**
   * @param {string} name
   * @param {string} text It is empty to unset the key.
   */
  set(name, text) {
    const key = keyNamed(name);
    const isPublished = this.entry() !== undefined || "description" in this.values;
    const canHaveBoth = ["size", "scale"].includes(name) && this.values.camera === "follow";
    const rivals = text.trim() && !canHaveBoth ? (key?.conflicts ?? []) : [];
    for (const dropped of [name, ...rivals, ...(key?.group === "Rule" && isPublished ? CREDITS : [])]) delete this.values[dropped];
    if (text.trim()) this.values[name] = text;
  }

  /**
   * @param {File} data
   * @returns {Settings} The rule stays only if it has asked for a file.
   */
  withData(data) {
    const { "needs-from": wanted, ...rest } = this.values;
    return new Settings(wanted ? rest : Object.fromEntries(Object.entries(rest).filter(([name]) => name === "board")), data);
  }

  /** @returns {Entry | undefined} The catalogued walk that this only adds to. */
  entry() {
    const entry = CATALOGUE.find(({ values }) => values.id === this.values.id);
    /** @type {(key: Key) => boolean} */
    const agrees = ({ name, group }) => (group === "Rule" ? this.values[name] === entry?.values[name] : name in this.values || !entry?.values[name]);
    return KEYS.every(agrees) ? entry : undefined;
  }

  /** @returns {Values} With no key that says how to move, the command would draw its default walk. */
  complete() {
    const hasRule = KEYS.some(({ name, saysHowToMove }) => saysHowToMove && name in this.values);
    return hasRule || this.data || this.values["needs-from"] || this.values.kind === "board" ? this.values : { ...this.values, moves: "nearest" };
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
   * @returns {string}
   */
  fileName(extension) {
    const digits = /^[Aa](\d+)$/.exec(this.values.id ?? "")?.[1];
    return digits ? `${extension === "txt" ? "b" : "a"}${digits}.${extension}` : `walk.${extension}`;
  }

  /** @returns {string} */
  command() {
    const words = ["board", "graph"].includes(this.values.kind) ? ["walkplot", this.values.kind] : ["walkplot"];
    if (this.data) words.push("--from", quoted(this.data.name));
    for (const [name, text] of this.fields()) {
      const key = keyNamed(name);
      if (key?.group === "Stored") continue;
      if (key?.valueName === null) words.push(text === "true" ? `--${name}` : `--${name}=${quoted(text)}`);
      else words.push(`--${name}`, quoted(text));
    }
    return [...words, this.fileName("png")].join(" ");
  }
}
