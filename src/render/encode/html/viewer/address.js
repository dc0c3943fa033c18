// Keeps the view in the address, so that it can be linked to and gone back to.

/** @typedef {{aim: Aim | null, steps: number, square: bigint | null}} Bookmark With no aim it is of the whole picture. */

/** Safari allows 100 changes in 30 s, and a turn here makes two at most. */
const ADDRESS_INTERVAL_MS = 700;

class Address {
  /** @param {() => Bookmark} current */
  constructor(current) {
    this.current = current;
    this.timer = 0;
    this.lastTurn = -Infinity;
    /** @type {string | null} The view to keep in the history at the next turn. */
    this.departure = null;
    // A page that is written into a frame has no address of its own.
    this.isWritable = location.protocol !== "about:";
  }

  /**
   * @param {number} total The steps of the walk.
   * @returns {Bookmark}
   */
  read(total) {
    clearTimeout(this.timer);
    this.timer = 0;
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

  /** Is called before a flight, so that Back undoes it. */
  depart() {
    this.departure ??= this.hash();
  }

  changed() {
    if (this.isWritable) this.timer ||= setTimeout(() => this.write(), this.lastTurn + ADDRESS_INTERVAL_MS - performance.now());
  }

  write() {
    const hash = this.hash();
    const kept = this.departure ?? hash;
    this.timer = 0;
    this.departure = null;
    if (kept === location.hash && kept === hash) return;
    this.lastTurn = performance.now();
    history.replaceState(null, "", kept);
    if (hash !== kept) history.pushState(null, "", hash);
  }
}
