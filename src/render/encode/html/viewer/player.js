// The timeline: how many steps are shown, and the controls that change it.

/** The default speed is the slowest that plays the whole walk within this many seconds. */
const PLAY_SECONDS = 40;
/** The speeds on offer, in steps a second. */
const SPEEDS = [1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6];
const LEAST_USUAL_SPEED = 10;

class Player {
  /**
   * @param {number} total
   * @param {Colour[] | null} ramp The slider's colours, or null if the colours do not show the order of the steps.
   * @param {(isAtRest: boolean) => void} changed
   * @param {(text: string) => void} complain
   */
  constructor(total, ramp, changed, complain) {
    this.total = total;
    this.steps = total;
    this.changed = changed;
    this.complain = complain;
    /** @type {{since: number, from: number} | null} */
    this.playing = null;
    this.slider = element("timeline", HTMLInputElement);
    this.box = element("step", HTMLInputElement);
    this.speed = element("speed", HTMLSelectElement);

    this.slider.max = String(total);
    if (ramp) this.slider.style.setProperty("--ramp", `linear-gradient(to right, ${ramp.map((colour) => `rgb(${colour})`)})`);
    this.box.size = String(total).length + 1;
    say("total", `of ${total}`);
    const usual = SPEEDS.find((speed) => speed >= Math.max(LEAST_USUAL_SPEED, total / PLAY_SECONDS));
    for (const speed of SPEEDS.filter((speed) => speed <= Math.max(total, LEAST_USUAL_SPEED))) {
      this.speed.add(new Option(`${speed.toLocaleString("en")}/s`, String(speed), false, speed === usual));
    }
    this.listen();
  }

  listen() {
    const { slider, box, speed } = this;
    slider.addEventListener("input", () => this.goTo(slider.valueAsNumber, false));
    slider.addEventListener("change", () => this.changed(true));
    box.addEventListener("focus", () => this.play(false));
    box.addEventListener("change", () => {
      const steps = wholeNumber(box.value);
      this.goTo(Number(steps ?? this.steps));
      if (steps === null) this.complain(`“${box.value}” is not a step. Type a number from 0 to ${this.total}.`);
      box.value = String(this.steps);
    });
    speed.addEventListener("change", () => this.play(this.playing !== null));
    element("play", HTMLElement).addEventListener("click", () => this.play(!this.playing));
    element("back", HTMLElement).addEventListener("click", () => this.goTo(this.steps - 1));
    element("on", HTMLElement).addEventListener("click", () => this.goTo(this.steps + 1));
  }

  /**
   * @param {number} steps
   * @param {boolean} isAtRest
   */
  goTo(steps, isAtRest = true) {
    this.steps = Math.max(0, Math.min(this.total, steps));
    this.play(false, isAtRest);
  }

  /**
   * @param {boolean} isOn
   * @param {boolean} isAtRest
   */
  play(isOn, isAtRest = !isOn) {
    this.playing = isOn ? { since: performance.now(), from: this.steps === this.total ? 0 : this.steps } : null;
    this.complain("");
    say("play", isOn ? "Pause" : "Play");
    this.changed(isAtRest);
  }

  /** @param {number} now */
  tick(now) {
    if (!this.playing) return;
    const played = Math.floor(((now - this.playing.since) / 1000) * Number(this.speed.value));
    this.steps = Math.min(this.total, this.playing.from + played);
    if (this.steps === this.total) this.play(false);
    else this.changed(false);
  }

  show() {
    this.slider.value = String(this.steps);
    // The box may hold a number that is half typed.
    if (this.box.dataset.shown !== String(this.steps)) this.box.value = String(this.steps);
    this.box.dataset.shown = String(this.steps);
  }
}
