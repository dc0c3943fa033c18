// Keeps the view in the page's URL, so that it can be linked to and the Back button can restore it.

/** @typedef {{aim: Aim | null, steps: number, square: bigint | null}} Bookmark A saved view. A null aim stands for the opening view. */

/** Safari allows 100 changes of the URL in 30 s. The page earns one change every `MS_PER_CHANGE`, and saves up at most this many. */
const MOST_SAVED_CHANGES = 14;
const MS_PER_CHANGE = 370;

/** A view that keeps changing is written at this interval, which leaves changes to spare for when it comes to rest. */
const MOVING_INTERVAL_MS = 700;

class Address {
  /** @param {() => Bookmark} current */
  constructor(current) {
    this.current = current;
    this.timer = 0;
    this.lastTurn = -Infinity;
    /** The time by which all the changes made so far will have been earned. */
    this.earnedAt = -Infinity;
    this.dueAt = Infinity;
    /** @type {string | null} The hash of the view before a flight, which the next write keeps in the history. */
    this.departure = null;
    // A page that is written into a frame has no address of its own.
    this.isWritable = location.protocol !== "about:";
  }

  /**
   * @param {number} total The number of steps in the walk.
   * @returns {Bookmark}
   */
  read(total) {
    clearTimeout(this.timer);
    this.dueAt = Infinity;
    this.departure = null;
    const fields = new URLSearchParams(location.hash.slice(1));
    const [x, y, scale, step] = ["x", "y", "scale", "step"].map((name) => parseFloat(fields.get(name) ?? ""));
    return {
      aim: [x, y, scale].every(Number.isFinite) ? { x, y, scale } : null,
      steps: step >= 0 ? Math.min(Math.floor(step), total) : total,
      square: wholeNumber(fields.get("square") ?? ""),
    };
  }

  /** @returns {string} */
  hash() {
    const { aim, steps, square } = this.current();
    const view = aim ? `x=${+aim.x.toFixed(3)}&y=${+aim.y.toFixed(3)}&scale=${+aim.scale.toPrecision(6)}&` : "";
    return `#${view}step=${steps}${square === null ? "" : `&square=${square}`}`;
  }

  /** Remembers the view before a flight, so that the Back button undoes the flight. */
  depart() {
    this.departure ??= this.hash();
  }

  /** @param {boolean} isAtRest */
  changed(isAtRest) {
    const dueAt = Math.max(isAtRest ? -Infinity : this.lastTurn + MOVING_INTERVAL_MS, this.earnedAt - MOST_SAVED_CHANGES * MS_PER_CHANGE);
    if (!this.isWritable || dueAt >= this.dueAt) return;
    clearTimeout(this.timer);
    this.dueAt = dueAt;
    this.timer = setTimeout(() => this.write(), Math.max(0, dueAt - performance.now()));
  }

  write() {
    const hash = this.hash();
    const kept = this.departure ?? hash;
    this.dueAt = Infinity;
    this.departure = null;
    if (kept === location.hash && kept === hash) return;
    this.lastTurn = performance.now();
    this.earnedAt = Math.max(this.earnedAt, this.lastTurn) + (hash === kept ? 1 : 2) * MS_PER_CHANGE;
    history.replaceState(null, "", kept);
    if (hash !== kept) history.pushState(null, "", hash);
  }
}
