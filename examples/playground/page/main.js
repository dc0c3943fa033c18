// Joins the parts: an edit starts a job, and its result fills the page.

/** A job starts once the typing has paused for this long. */
const TYPING_PAUSE_MS = 250;
/** A job that came from the address is stopped after this long, unless it has been clicked for. */
const UNASKED_MS = 6000;
/** Safari allows 100 changes of address in 30 s. */
const ADDRESS_PAUSE_MS = 400;
/** A saved file must outlive the start of its download. */
const DOWNLOAD_MS = 60000;

/** A file with one of these holds a recipe, and any other a walk. */
const RECIPE_FILE = /\.(toml|a?png|gif|svg|pdf|jpe?g|webp|mp4)$/i;
const HUGE = "This link asks for a long job. Press Draw to run it.";

class Playground {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    this.settings = Settings.fromAddress(location.hash);
    /** @type {Settings | null} Those of the picture that stands. */
    this.shown = null;
    this.form = new Form(
      (name, text) => this.edit(name, text),
      (entry) => this.pick(entry),
    );
    this.stage = new Stage(() => this.zoom());
    this.jobTimer = 0;
    this.addressTimer = 0;
    this.listen();
    this.load(this.settings, true);
  }

  listen() {
    const chooser = element("file", HTMLInputElement);
    element("stop", HTMLElement).addEventListener("click", () => this.stop("Stopped."));
    element("draw", HTMLElement).addEventListener("click", () => this.draw(false));
    element("open", HTMLElement).addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", () => {
      this.open(chooser.files?.[0]);
      chooser.value = "";
    });
    for (const button of element("saves", HTMLElement).querySelectorAll("button")) button.addEventListener("click", () => this.save(button.value));
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.engine.abandon && this.stop("Stopped."));
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.open(event.dataTransfer.files[0]);
    });
    window.addEventListener("hashchange", () => this.load(Settings.fromAddress(location.hash), true));
  }

  /**
   * @param {"busy" | "ready" | "stopped" | "failed"} state
   * @param {string} text
   */
  tell(state, text) {
    document.body.dataset.state = state;
    element("status", HTMLElement).textContent = text;
    element("progress", HTMLProgressElement).removeAttribute("value");
    for (const button of element("saves", HTMLElement).querySelectorAll("button")) button.disabled = state === "busy" || !this.shown;
  }

  /** @param {string} text */
  stop(text) {
    clearTimeout(this.jobTimer);
    this.engine.cancel();
    this.tell("stopped", text);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  edit(name, text) {
    this.settings.set(name, text);
    this.engine.cancel();
    this.settingsChanged();
    this.tell("busy", "");
    this.jobTimer = setTimeout(() => this.draw(false), TYPING_PAUSE_MS);
  }

  /** @param {Entry} entry */
  pick({ values }) {
    this.load(new Settings(values), false);
  }

  /**
   * @param {Settings} settings
   * @param {boolean} isFromTheAddress
   */
  load(settings, isFromTheAddress) {
    this.settings = settings;
    this.settingsChanged();
    this.draw(isFromTheAddress);
  }

  settingsChanged() {
    const { values, data } = this.settings;
    clearTimeout(this.jobTimer);
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => history.replaceState(null, "", this.settings.address()), ADDRESS_PAUSE_MS);
    this.form.show(values);
    const published = values.description && `${values.id ?? "A walk"}: ${values.description}${values.author ? ` (${values.author})` : ""}`;
    element("about", HTMLElement).textContent = data ? `The walk in ${data.name}` : published || "A rule of your own";
  }

  /** @param {File | undefined} file */
  async open(file) {
    if (!file) return;
    if (!RECIPE_FILE.test(file.name)) return this.load(this.settings.withData(file), false);
    const opened = await this.run({ job: "open" }, file);
    if (opened) this.load(new Settings(opened.values), false);
  }

  /**
   * @param {Job} job
   * @param {Blob | null} file
   * @returns {Promise<Success | null>} It is `null` if the job is cancelled, or has failed and said so.
   */
  async run(job, file) {
    const progress = element("progress", HTMLProgressElement);
    clearTimeout(this.jobTimer);
    if (job.job === "plot" && job.mustBeModest) this.jobTimer = setTimeout(() => this.stop(HUGE), UNASKED_MS);
    this.tell("busy", "");
    const reply = await this.engine.run(job, file, ({ isWalking, done, total }) => {
      element("status", HTMLElement).textContent = isWalking ? `${done.toLocaleString("en")} steps` : "Drawing";
      if (total > 0) progress.value = done / total;
    });
    if (!reply) return null;
    clearTimeout(this.jobTimer);
    if (!("error" in reply)) return reply;
    if (reply.isHuge) this.tell("stopped", HUGE);
    else this.tell("failed", this.form.blame(reply, this.settings.values) ? reply.error.split("\n")[0] : reply.error);
    return null;
  }

  /**
   * @param {Settings} settings
   * @param {string} format
   * @param {boolean} mustBeModest
   * @returns {Promise<Success | null>}
   */
  plot(settings, format, mustBeModest) {
    return this.run({ job: "plot", values: settings.complete(), format, fileName: settings.data?.name, mustBeModest }, settings.data);
  }

  /** @param {boolean} mustBeModest */
  async draw(mustBeModest) {
    const settings = new Settings(this.settings.values, this.settings.data);
    const result = await this.plot(settings, "png", mustBeModest);
    if (!result) return;
    this.shown = settings;
    this.form.blame(null, {});
    const texts = { terms: result.terms, facts: result.facts, caption: result.caption, command: settings.command() };
    for (const [id, text] of Object.entries(texts)) element(id, HTMLElement).textContent = text;
    this.tell("ready", "");
    this.stage.showPicture(result);
    if (this.stage.isZooming) this.zoom();
  }

  /** While a picture is being drawn, that will ask for this itself. */
  async zoom() {
    if (!this.shown || this.engine.abandon) return;
    const settings = new Settings(this.shown.values, this.shown.data);
    settings.set("inset", "");
    const result = await this.plot(settings, "html", false);
    if (!result) return this.stage.setZooming(this.stage.isZooming && document.body.dataset.state === "busy");
    this.tell("ready", "");
    this.stage.showViewer(await result.file.text());
  }

  /** @param {string} extension */
  async save(extension) {
    const { shown } = this;
    const result = shown && (await this.plot(shown, extension, false));
    if (!result) return;
    const link = make("a", { href: URL.createObjectURL(result.file), download: shown.fileName(extension) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
    this.tell("ready", `Saved ${link.download}.`);
  }
}

/** The running playground, once the engine is compiled. */
const playground = compileEngine().then((module) => new Playground(new Engine(module)));

playground.catch((error) => (element("status", HTMLElement).textContent = `This browser cannot run the engine: ${error}`));
