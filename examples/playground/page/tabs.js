// The tabs that choose what is drawn. Each remembers the settings that were left in it.

class Tabs {
  /** @param {(subject: Subject) => void} clicked */
  constructor(clicked) {
    /** @type {Map<Subject, Settings>} */
    this.remembered = new Map();
    /** Whether a rule has been typed, picked or opened since the last change of tab. */
    this.isRuleNew = true;
    for (const [id, subject] of Object.entries(SUBJECTS)) {
      const button = make("button", { type: "button", id: `subject-${id}`, onclick: () => clicked(subject) }, subject.name);
      element("subjects", HTMLElement).append(button);
    }
  }

  /**
   * Selects the tab of `settings`, and keeps a reference to them, so that later edits are remembered too.
   * @param {Settings} settings
   */
  show(settings) {
    this.remembered.set(settings.subject, settings);
    for (const [id, subject] of Object.entries(SUBJECTS)) element(`subject-${id}`, HTMLElement).ariaPressed = String(subject === settings.subject);
  }

  /**
   * Returns the settings to show on a change of tab. A new rule is carried between its own tab and the graph's.
   * @param {Settings} current
   * @param {Subject} subject
   * @returns {Settings}
   */
  settingsFor(current, subject) {
    const remembered = this.remembered.get(subject);
    const canCarryRule = subject === SUBJECTS.graph ? current.rule !== SUBJECTS.board : subject === current.rule;
    if (canCarryRule && (this.isRuleNew || !remembered)) return current.shownAs(subject, remembered);
    return remembered?.copy() ?? new Settings(samplesOf(subject)[0].values);
  }
}
