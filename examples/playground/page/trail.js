// Keeps the recipes in the browser's history, so that Back undoes a pick, an opened file or a run of edits.

/** Safari allows 100 changes of address in 30 s. */
const ADDRESS_PAUSE_MS = 400;

class Trail {
  /** @param {(settings: Settings, isFromTheAddress: boolean) => void} arrived */
  constructor(arrived) {
    /** @type {Map<string, Settings>} By the state of their places in the history. An address cannot hold a file. */
    this.places = new Map();
    /** @type {Settings | null} Those that have yet to be written. */
    this.waiting = null;
    this.timer = 0;
    /** Whether the present place is one of edits, which further edits may replace. */
    this.isOfEdits = false;
    window.addEventListener("popstate", ({ state }) => {
      clearTimeout(this.timer);
      this.waiting = null;
      this.isOfEdits = false;
      const known = this.places.get(state);
      arrived(known?.copy() ?? Settings.fromAddress(location.hash), !known);
    });
  }

  /** @param {Settings} settings */
  add(settings) {
    this.flush();
    const place = String(Math.random());
    this.places.set(place, settings.copy());
    history.pushState(place, "", settings.address());
    this.isOfEdits = false;
  }

  /** @param {Settings} settings */
  edited(settings) {
    if (!this.isOfEdits) this.add(settings);
    this.isOfEdits = true;
    // Back may come before the address is written.
    this.places.set(history.state, settings.copy());
    this.waiting = settings;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), ADDRESS_PAUSE_MS);
  }

  flush() {
    if (this.waiting) history.replaceState(history.state, "", this.waiting.address());
    this.waiting = null;
  }
}
