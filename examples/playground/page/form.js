// The form, which has a field for each key that applies to what is drawn.

/** @type {Record<string, string>} */
const HEADINGS = { Rule: "The rule", Length: "The length", Graph: "The graph", Picture: "The picture", Film: "The animation", Credit: "Credits" };

/** The groups whose common keys are shown without opening "More keys". */
const GROUPS_IN_VIEW = ["Rule", "Length", "Graph", "Picture"];

/**
 * Splits a key's help into text and code. The quotes around an example are for a shell, so they are left out.
 * @param {string} help
 * @returns {(Node | string)[]}
 */
function formattedHelp(help) {
  return help.split(/(?<!\w)['`]([^'`]+)['`]/).map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

class Form {
  /** @param {(name: string, text: string) => void} edited */
  constructor(edited) {
    /** @type {Map<string, HTMLInputElement | HTMLTextAreaElement>} */
    this.inputs = new Map();
    this.mistake = make("p", { id: "mistake", role: "alert" });
    this.fields = new Map(KEYS.filter((key) => key.group in HEADINGS).map((key) => [key, this.field(key, edited)]));
    say("words", (KEYS.find((key) => key.isExpression)?.words ?? []).join(" ").replaceAll("(", "()"));
  }

  /**
   * @param {Key} key
   * @param {(name: string, text: string) => void} edited
   * @returns {HTMLElement}
   */
  field({ name, valueName, help, words, isExpression }, edited) {
    const isSwitch = valueName === null;
    const input = name === "mark" ? make("textarea", { rows: 2 }) : make("input", { type: isSwitch ? "checkbox" : "text" });
    Object.assign(input, { id: `key-${name}`, title: make("p", {}, ...formattedHelp(help)).textContent, autocomplete: "off", autocapitalize: "off", spellcheck: false });
    input.addEventListener("input", () => edited(name, isSwitch ? (input.matches(":checked") ? "true" : "") : input.value));
    input.addEventListener("focus", () => element("help", HTMLElement).replaceChildren(`${name}: `, ...formattedHelp(help)));
    this.inputs.set(name, input);
    const field = make("div", { className: "field" }, make("label", { htmlFor: input.id }, name), input);
    if (words.length > 0 && !isExpression) {
      input.setAttribute("list", `words-${name}`);
      field.append(make("datalist", { id: `words-${name}` }, ...words.map((word) => new Option(word))));
    }
    return field;
  }

  /**
   * Puts each field in the main form or under "More keys". A key that is set goes in the main form, where it is seen.
   * @param {Settings} settings
   */
  arrange(settings) {
    /** @type {(key: Key) => string | null} */
    const placeOf = (key) => {
      if (key.name in settings.values && !settings.inherited.has(key.name)) return "usual";
      if (!settings.offers(key)) return key.name in settings.values ? "usual" : null;
      const hasNoSteps = [SUBJECTS.board, SUBJECTS.filling, SUBJECTS.placement].includes(settings.subject);
      const isCommon = key.name === "squares" ? hasNoSteps : key.isCommon && GROUPS_IN_VIEW.includes(key.group);
      return isCommon || (key.name in settings.values && key.group !== "Credit") ? "usual" : "rest";
    };
    for (const place of ["usual", "rest"]) {
      const sets = Object.entries(HEADINGS).flatMap(([group, heading]) => {
        const fields = [...this.fields].filter(([key]) => key.group === group && placeOf(key) === place).map(([, field]) => field);
        return fields.length > 0 ? [make("fieldset", {}, make("legend", {}, heading), ...fields)] : [];
      });
      element(place, HTMLElement).replaceChildren(...sets);
    }
  }

  /** @param {Settings} settings */
  show(settings) {
    const usual = settings.usual();
    for (const [name, input] of this.inputs) {
      const text = settings.values[name] ?? "";
      const isOfATurtle = name === "moves" && settings.rule === SUBJECTS.turtle;
      input.placeholder = isOfATurtle ? "wazir" : (usual[name] ?? keyNamed(name)?.default ?? "");
      if (input instanceof HTMLInputElement && input.type === "checkbox") input.checked = text === "true";
      else if (input.value.trim() !== text.trim()) input.value = text;
    }
  }

  /**
   * Shows an error under the field that caused it, or clears the error if `failure` is `null`.
   * @param {Failure | null} failure
   * @param {Values} values
   * @param {string} lastEdited The key to blame if the failure names no key that is set.
   * @returns {boolean} Whether a field was marked.
   */
  blame(failure, values, lastEdited) {
    const named = (failure?.keys ?? []).filter((name) => this.inputs.get(name)?.isConnected);
    const name = named.find((name) => name in values) ?? (lastEdited || named[0]);
    const input = failure && this.inputs.get(name);
    for (const other of this.inputs.values()) other.ariaInvalid = other === input ? "true" : null;
    this.mistake.remove();
    if (!failure || !input) return false;
    // Lines indented by four spaces point at the mistake with carets. The excerpt replaces them here.
    const lines = failure.error.replace(`“${name}”: `, "").split("\n");
    this.mistake.replaceChildren(lines.filter((line) => !line.startsWith("    ")).join("\n"));
    const text = values[name] ?? "";
    if (failure.span && name === failure.keys?.[0] && !text.includes("\n")) this.mistake.prepend(Form.excerpt(text, failure.span));
    input.parentElement?.append(this.mistake);
    input.closest("details")?.setAttribute("open", "");
    return true;
  }

  /**
   * Returns `text` with the wrong part highlighted.
   * @param {string} text
   * @param {[number, number]} span The start and end of the wrong part, as UTF-8 byte offsets.
   * @returns {HTMLElement}
   */
  static excerpt(text, [start, end]) {
    const bytes = new TextEncoder().encode(text);
    const [before, wrong, after] = [bytes.slice(0, start), bytes.slice(start, end), bytes.slice(end)].map((part) => new TextDecoder().decode(part));
    return make("code", {}, before, make("mark", {}, wrong || " "), after);
  }
}
