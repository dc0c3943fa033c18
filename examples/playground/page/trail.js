// Keeps the recipes in the browser's history, so that Back undoes a pick, an opened file or a run of edits.

/** The pause in typing before the address is updated. Safari allows only 100 updates in 30 s. */
const ADDRESS_PAUSE_MS = 400;

class Trail {
  /** @param {(settings: Settings, isFromTheAddress: boolean) => void} arrived */
  constructor(arrived) {
    /** @type {Map<string, Settings>} The settings of each history entry, by its state. Unlike an address, they can hold a file. */
    this.places = new Map();
    /** @type {Settings | null} The settings that have not yet been written to the address. */
    this.waiting = null;
    this.timer = 0;
    /** Whether the current history entry was made by typing, so that more typing may replace it. */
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
    // The settings are stored at once, because the user may press Back before the address is updated.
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
