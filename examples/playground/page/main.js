// Joins the parts: an edit starts a job, and its result fills the page.

/** A job starts once the typing has paused for this long. */
const TYPING_PAUSE_MS = 250;

/** A job that came from the address is stopped after this long, unless it has been clicked for. */
const UNASKED_MS = 6000;

/** A saved file must outlive the start of its download. */
const DOWNLOAD_MS = 60000;

/** A file with one of these holds a recipe, and any other a walk. */
const RECIPE_FILE = /\.(toml|a?png|gif|svg|pdf|jpe?g|webp|mp4)$/i;

const HUGE = "This link asks for a long job. Press Draw to run it.";

class Playground {
  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.engine = new Engine(module);
    /** Files are made apart, so that an edit does not cancel one. */
    this.saver = new Engine(module);
    this.settings = Settings.fromAddress(location.hash);
    /** Whether the picture and the results are those of the settings. */
    this.isCurrent = false;
    this.lastEdited = "";
    /** @type {File | null} One that could not be read, but may be in another format. */
    this.unread = null;
    this.jobTimer = 0;
    this.form = new Form((name, text) => this.edit(name, text));
    this.shelf = new Shelf((entry) => this.choose(new Settings(entry.values)));
    this.stage = new Stage(() => this.zoom());
    this.trail = new Trail((settings, isFromTheAddress) => this.load(settings, isFromTheAddress));
    this.listen();
    this.listenForFiles();
    this.load(this.settings, true);
  }

  listen() {
    for (const [id, subject] of Object.entries(SUBJECTS)) {
      element("subjects", HTMLElement).append(make("button", { type: "button", id: `subject-${id}` }, subject.name));
      onClick(`subject-${id}`, () => subject !== this.settings.subject && this.choose(this.settings.as(subject)));
    }
    onClick("new", () => this.choose(new Settings(this.settings.subject.usual)));
    onClick("link", () => this.copyLink());
    onClick("stop", () => this.stop());
    onClick("draw", () => this.draw(false));
    for (const button of element("saves", HTMLElement).querySelectorAll("button")) button.addEventListener("click", () => this.save(button.value));
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.stop());
  }

  listenForFiles() {
    const chooser = element("file", HTMLInputElement);
    const format = element("format", HTMLSelectElement);
    format.append(...FILE_FORMATS.map((name) => new Option(name)));
    const column = element("column", HTMLInputElement);
    const reopen = () => this.open(this.unread ?? this.settings.data?.file, format.value, column.value.trim());
    format.addEventListener("change", reopen);
    column.addEventListener("change", reopen);
    onClick("open", () => chooser.click());
    onClick("close", () => this.closeFile());
    chooser.addEventListener("change", () => {
      this.open(chooser.files?.[0], "");
      chooser.value = "";
    });
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.open(event.dataTransfer.files[0], "");
    });
  }

  /**
   * @param {"busy" | "ready" | "stopped" | "failed"} state
   * @param {string} text
   */
  tell(state, text) {
    document.body.dataset.state = state;
    say("status", text);
    element("progress", HTMLProgressElement).removeAttribute("value");
    this.showButtons();
  }

  showButtons() {
    const { isCurrent, settings } = this;
    document.body.classList.toggle("outdated", !isCurrent);
    document.body.classList.toggle("saving", this.saver.abandon !== null);
    this.stage.toggle.disabled = settings.subject === SUBJECTS.graph || !(isCurrent || this.stage.isZooming);
    for (const button of element("saves", HTMLElement).querySelectorAll("button")) {
      button.disabled = !isCurrent || this.saver.abandon !== null || !settings.canSave(button.value);
    }
  }

  stop() {
    if (this.saver.abandon) say("note", "The file was not saved.");
    this.saver.cancel();
    this.showButtons();
    if (document.body.dataset.state === "busy") this.halt("Stopped.");
  }

  /** @param {string} text */
  halt(text) {
    clearTimeout(this.jobTimer);
    this.engine.cancel();
    this.stage.setZooming(this.stage.isZooming && !this.stage.isStale);
    this.tell(this.isCurrent ? "ready" : "stopped", text);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  edit(name, text) {
    const note = this.settings.set(name, text);
    if (note) say("note", note);
    this.lastEdited = name;
    this.trail.edited(this.settings);
    this.settingsChanged();
    this.tell("busy", "");
    this.jobTimer = setTimeout(() => this.draw(false), TYPING_PAUSE_MS);
  }

  /** @param {Settings} settings */
  choose(settings) {
    this.trail.add(settings);
    this.load(settings, false);
  }

  /**
   * @param {Settings} settings
   * @param {boolean} isFromTheAddress
   */
  load(settings, isFromTheAddress) {
    this.adopt(settings);
    this.draw(isFromTheAddress);
  }

  /** @param {Settings} settings */
  adopt(settings) {
    this.settings = settings;
    this.lastEdited = "";
    this.form.arrange(settings);
    this.form.blame(null, {}, "");
    for (const [id, subject] of Object.entries(SUBJECTS)) element(`subject-${id}`, HTMLElement).ariaPressed = String(subject === settings.subject);
    const buttons = samplesOf(settings.subject).map(({ name, values }) => make("button", { type: "button", onclick: () => this.choose(new Settings(values)) }, name));
    element("samples", HTMLElement).replaceChildren(...buttons);
    if (settings.subject === SUBJECTS.graph) this.stage.setZooming(false);
    say("note", "");
    this.settingsChanged();
  }

  settingsChanged() {
    const { values } = this.settings;
    clearTimeout(this.jobTimer);
    this.engine.cancel();
    this.isCurrent = false;
    this.form.show(this.settings);
    this.showFile(null);
    const published = values.description && `${values.id ?? "A walk"}: ${values.description}${values.author ? ` (${values.author})` : ""}`;
    say("about", this.settings.fileName() ? "" : published || "A rule of your own");
  }

  /** @param {File | null} unread */
  showFile(unread) {
    const name = unread?.name ?? this.settings.fileName();
    this.unread = unread;
    element("opened", HTMLElement).hidden = !name;
    say("opened-name", name ?? "");
    if (!unread) element("format", HTMLSelectElement).value = this.settings.data?.format ?? "";
    element("format", HTMLSelectElement).disabled = !unread && !this.settings.data;
    if (!unread) element("column", HTMLInputElement).value = this.settings.data?.column ?? "";
    element("column", HTMLInputElement).disabled = !unread && !this.settings.data;
  }

  closeFile() {
    const settings = this.settings.copy();
    if (this.unread) return this.load(settings, false);
    settings.closeFile();
    this.choose(settings);
  }

  /**
   * The settings stay as they are until the file has been read.
   * @param {File | undefined} file
   * @param {string} format
   * @param {string} [column]
   */
  async open(file, format, column = "") {
    if (!file) return;
    const isARecipe = RECIPE_FILE.test(file.name);
    const settings = this.settings.withData({ file, format, column });
    const reply = await (isARecipe ? this.run({ job: "open" }, file) : this.run(Playground.plot(settings, "png", false), file));
    if (!reply) return;
    if ("error" in reply) {
      this.showFile(isARecipe ? null : file);
      return this.tell("failed", reply.error.includes(file.name) ? reply.error : `${file.name}: ${reply.error}`);
    }
    if (isARecipe) return this.choose(new Settings(reply.values));
    this.trail.add(settings);
    this.adopt(settings);
    this.present(reply);
  }

  /**
   * @param {Settings} settings
   * @param {string} format
   * @param {boolean} mustBeModest
   * @returns {Job}
   */
  static plot(settings, format, mustBeModest) {
    const { data } = settings;
    return { job: "plot", values: settings.complete(), format, fileName: data?.file.name, fileFormat: data?.format || undefined, fileColumn: data?.column || undefined, mustBeModest };
  }

  /**
   * @param {Job} job
   * @param {Blob | undefined} file
   * @returns {Promise<Success | Failure | null>} It is `null` if the job is cancelled.
   */
  async run(job, file) {
    clearTimeout(this.jobTimer);
    if (job.job === "plot" && job.mustBeModest) this.jobTimer = setTimeout(() => this.halt(HUGE), UNASKED_MS);
    this.tell("busy", "");
    const reply = await this.engine.run(job, file ?? null, ({ isWalking, done, total }) => {
      say("status", isWalking ? `${done.toLocaleString("en")} steps` : "Drawing");
      if (total > 0) element("progress", HTMLProgressElement).value = done / total;
    });
    if (reply) clearTimeout(this.jobTimer);
    return reply;
  }

  /** @param {boolean} mustBeModest */
  async draw(mustBeModest) {
    const { settings } = this;
    if (settings.fault) return this.tell("failed", settings.fault);
    if (settings.fileName() && !settings.data) return this.tell("failed", `This recipe draws the file ${settings.fileName()}. Open that, or close it.`);
    const reply = await this.run(Playground.plot(settings, "png", mustBeModest), settings.data?.file);
    if (!reply) return;
    if (!("error" in reply)) this.present(reply);
    else if (reply.isHuge) this.tell("stopped", HUGE);
    else this.tell("failed", this.form.blame(reply, settings.values, this.lastEdited) ? reply.error.split("\n")[0] : reply.error);
  }

  /** @param {Success} result */
  present(result) {
    this.isCurrent = true;
    this.form.blame(null, {}, "");
    const texts = { terms: result.terms, facts: result.facts, caption: result.caption, command: this.settings.command() };
    for (const [id, text] of Object.entries(texts)) say(id, text);
    this.tell("ready", "");
    this.stage.showPicture(result);
    if (this.stage.isZooming) this.zoom();
  }

  /** While a picture is being drawn, that will ask for this itself. */
  async zoom() {
    if (!this.isCurrent) return;
    const settings = this.settings.copy();
    settings.set("inset", "");
    const reply = await this.run(Playground.plot(settings, "html", false), settings.data?.file);
    if (!reply) return;
    if ("error" in reply) this.stage.setZooming(false);
    else this.stage.showViewer(await reply.file.text());
    this.tell("error" in reply ? "failed" : "ready", "error" in reply ? reply.error : "");
  }

  /** @param {string} extension */
  async save(extension) {
    const name = this.settings.nameToSave(extension);
    const saving = this.saver.run(Playground.plot(this.settings, extension, false), this.settings.data?.file ?? null, ({ done, total }) =>
      say("note", `Making ${name}${total > 0 ? `: ${Math.floor((100 * done) / total)}%` : "…"}`),
    );
    say("note", `Making ${name}…`);
    this.showButtons();
    const reply = await saving;
    this.showButtons();
    if (!reply) return;
    if ("error" in reply) return say("note", `${name} was not saved: ${reply.error}`);
    const link = make("a", { href: URL.createObjectURL(reply.file), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
    say("note", `Saved ${name}.`);
  }

  async copyLink() {
    const link = new URL(this.settings.address(), location.href).href;
    const ofThePage = location.protocol === "file:" ? " This page is a file on this computer, so the link works only here." : "";
    const ofTheData = this.settings.fileName() ? ` It does not hold ${this.settings.fileName()}.` : "";
    try {
      await navigator.clipboard.writeText(link);
      say("note", `The link is copied.${ofThePage}${ofTheData}`);
    } catch {
      this.trail.flush();
      say("note", `The browser would not copy the link, but it is in the address bar.${ofThePage}${ofTheData}`);
    }
  }
}

/** The running playground, once the engine is compiled. */
const playground = compileEngine().then((module) => new Playground(module));
playground.catch((error) => say("status", `This browser cannot run the engine: ${error}`));
