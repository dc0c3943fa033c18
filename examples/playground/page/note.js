// The line under the picture that reports what has just happened, and then goes away.

const NOTE_MS = 8000;

class Note {
  constructor() {
    this.timer = 0;
    /** Whether the note explains a side effect of typing, and so must outlast the next keystroke. */
    this.isAboutAnEdit = false;
  }

  /**
   * Shows `text` for a few seconds.
   * @param {string} text
   */
  show(text) {
    this.hold(text);
    this.timer = setTimeout(() => this.hold(""), NOTE_MS);
  }

  /**
   * Shows `text` until another note replaces it.
   * @param {string} text
   */
  hold(text) {
    clearTimeout(this.timer);
    this.isAboutAnEdit = false;
    say("note", text);
  }

  /**
   * Shows the side effect of an edit if there is one, and removes a note that the edit has made stale.
   * @param {string} sideEffect
   */
  edited(sideEffect) {
    if (!sideEffect && this.isAboutAnEdit) return;
    this.show(sideEffect);
    this.isAboutAnEdit = true;
  }
}
