// The thumbnails of the examples and the published walks, in groups that can be searched.

const GROUPS = ["Examples", "Walks", "Turtles", "Teams", "Placements", "Fillings", "Companion sequences"];

/** @type {[RegExp, string][]} An entry whose text matches a pattern is also found by the words beside the pattern. */
const SYNONYMS = [
  [/\b(knight|king|queen|rook|bishop|camel|zebra|giraffe|antelope|leaper)/, "chess"],
  [/trapped/, "stuck"],
];

class Shelf {
  /** @param {(entry: Entry) => void} picked */
  constructor(picked) {
    const search = element("search", HTMLInputElement);
    const entries = [...SAMPLES, ...CATALOGUE];
    this.groups = GROUPS.map((heading) => {
      const buttons = entries.filter((entry) => entry.heading === heading).map((entry) => Shelf.thumbnail(entry, picked));
      return make("section", {}, make("h2", {}, heading), ...buttons);
    });
    element("thumbnails", HTMLElement).append(...this.groups);
    search.addEventListener("input", () => this.filter(search.value));
  }

  /**
   * @param {Entry} entry
   * @param {(entry: Entry) => void} picked
   * @returns {HTMLElement}
   */
  static thumbnail(entry, picked) {
    const { name, aliases, heading, values, thumbnail, sentence, tags } = entry;
    const description = sentence ?? values.description;
    const title = make("b", {}, [name, aliases[0]?.replaceAll("-", " ")].filter(Boolean).join(" · "));
    const button = make("button", { type: "button", title: values.author ?? "" }, make("img", { src: thumbnail, alt: "" }), title, make("span", {}, description));
    if (values.id) button.id = values.id;
    const text = [name, heading, subjectOf(values).name, description, tags, ...aliases, ...Object.values(values)].join(" ").toLowerCase();
    const synonyms = SYNONYMS.filter(([pattern]) => pattern.test(text)).map(([, words]) => words);
    button.dataset.words = [text, ...synonyms].join(" ");
    button.addEventListener("click", () => picked(entry));
    return button;
  }

  /**
   * Shows only the thumbnails that match every word of `text`.
   * @param {string} text
   */
  filter(text) {
    const words = text.toLowerCase().split(/\s+/);
    for (const group of this.groups) {
      const buttons = [...group.querySelectorAll("button")];
      for (const button of buttons) button.hidden = !words.every((word) => button.dataset.words?.includes(word));
      group.hidden = buttons.every((button) => button.hidden);
    }
    element("nothing", HTMLElement).hidden = this.groups.some((group) => !group.hidden);
  }
}
