// A field for each key of the table, and a button for each catalogued walk.

/** @type {Record<string, string>} */
const HEADINGS = {
  Rule: "The rule",
  Length: "The length",
  Picture: "The picture",
  Film: "The animation",
  Stored: "What is drawn",
  Graph: "A graph",
  Credit: "Credits",
};

/** The common keys of these are always in view. */
const GROUPS_IN_VIEW = ["Rule", "Length", "Picture"];

class Form {
  /**
   * @param {(name: string, text: string) => void} edited
   * @param {(entry: Entry) => void} picked
   */
  constructor(edited, picked) {
    /** @type {Map<string, HTMLInputElement>} */
    this.inputs = new Map();
    this.mistake = make("p", { id: "mistake", role: "alert" });
    // A page can open no file by its path, and of what is stored only the kind is a choice.
    const offered = KEYS.filter((key) => key.valueName !== "FILE" && (key.group !== "Stored" || key.name === "kind"));
    for (const [group, heading] of Object.entries(HEADINGS)) {
      for (const isInView of [true, false]) {
        const keys = offered.filter((key) => key.group === group && (key.isCommon && GROUPS_IN_VIEW.includes(group)) === isInView);
        const fields = keys.map((key) => this.field(key, edited));
        if (fields.length > 0) element(isInView ? "usual" : "rest", HTMLElement).append(make("fieldset", {}, make("legend", {}, heading), ...fields));
      }
    }
    element("words", HTMLElement).textContent = (KEYS.find((key) => key.isExpression)?.words ?? []).join(" ").replaceAll("(", "()");
    element("thumbnails", HTMLElement).append(...CATALOGUE.map((entry) => this.thumbnail(entry, picked)));
  }

  /**
   * @param {Key} key
   * @param {(name: string, text: string) => void} edited
   * @returns {HTMLElement}
   */
  field({ name, valueName, default: usual, help, words, isExpression }, edited) {
    const isSwitch = valueName === null;
    const input = make("input", { id: `key-${name}`, type: isSwitch ? "checkbox" : "text", title: help, placeholder: usual ?? "" });
    Object.assign(input, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    input.addEventListener("input", () => edited(name, isSwitch ? (input.checked ? "true" : "") : input.value));
    input.addEventListener("focus", () => (element("help", HTMLElement).textContent = `${name}: ${help}`));
    this.inputs.set(name, input);
    const field = make("div", { className: "field" }, make("label", { htmlFor: input.id }, name), input);
    if (words.length > 0 && !isExpression) {
      input.setAttribute("list", `words-${name}`);
      field.append(make("datalist", { id: `words-${name}` }, ...words.map((word) => new Option(word))));
    }
    return field;
  }

  /**
   * @param {Entry} entry
   * @param {(entry: Entry) => void} picked
   * @returns {HTMLElement}
   */
  thumbnail(entry, picked) {
    const { id, description, author } = entry.values;
    const image = make("img", { src: entry.thumbnail, alt: "" });
    const button = make("button", { type: "button", id, title: `${description} (${author})` }, image, id);
    button.addEventListener("click", () => picked(entry));
    return button;
  }

  /** @param {Values} values */
  show(values) {
    for (const [name, input] of this.inputs) {
      const text = values[name] ?? "";
      if (input.type === "checkbox") input.checked = text === "true";
      else if (input.value.trim() !== text.trim()) input.value = text;
    }
  }

  /**
   * Marks the field that is at fault, and within it the place.
   * @param {Failure | null} failure
   * @param {Values} values
   * @returns {boolean} Whether there is such a field.
   */
  blame(failure, values) {
    const name = failure?.key ?? /^“([a-z-]+)”/.exec(failure?.error ?? "")?.[1] ?? "";
    const input = this.inputs.get(name);
    for (const other of this.inputs.values()) other.ariaInvalid = other === input ? "true" : null;
    this.mistake.remove();
    if (!failure || !input) return false;
    // The lines that are indented furthest show the place with carets, for a terminal.
    const lines = failure.error.replace(`“${name}”: `, "").split("\n");
    this.mistake.replaceChildren(lines.filter((line) => !line.startsWith("    ")).join("\n"));
    if (failure.span) this.mistake.prepend(Form.excerpt(values[name] ?? "", failure.span));
    input.parentElement?.append(this.mistake);
    input.closest("details")?.setAttribute("open", "");
    return true;
  }

  /**
   * @param {string} text
   * @param {[number, number]} span In the bytes of UTF-8.
   * @returns {HTMLElement}
   */
  static excerpt(text, [start, end]) {
    const bytes = new TextEncoder().encode(text);
    const [before, wrong, after] = [bytes.slice(0, start), bytes.slice(start, end), bytes.slice(end)].map((part) => new TextDecoder().decode(part));
    return make("code", {}, before, make("mark", {}, wrong || " "), after);
  }
}
