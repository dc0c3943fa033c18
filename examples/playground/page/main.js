// The playground's controller: an edit starts a job, and the job's result fills the page.

/** A job starts once the typing has paused for this long. */
const TYPING_PAUSE_MS = 250;

/** The time limit of a job that a link starts without a click. */
const UNASKED_MS = 6000;

/** How long a saved file's URL stays valid, so that the browser has time to start the download. */
const DOWNLOAD_MS = 60000;

/** Matches the names of files that hold a recipe. Any other file is read as terms or squares. */
const RECIPE_FILE = /\.(toml|a?png|gif|svg|pdf|jpe?g|webp|mp4)$/i;

/** "Surprise me" tries at most this many rules. */
const SURPRISE_TRIES = 40;

/** Keys that make the trial of a random rule quick. */
const TRIAL_KEYS = { size: "64", "search-limit": "100k" };

const HUGE = "This link asks for a long job. Press Draw to run it.";

class Playground {
  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.engine = new Engine(module);
    /** A second engine for saving files, so that an edit does not cancel a save. */
    this.saver = new Engine(module);
    this.settings = Settings.fromAddress(location.hash);
    /** Whether the picture and the results match the current settings. */
    this.isCurrent = false;
    this.lastEdited = "";
    /** @type {Settings | null} The settings from before a file was opened, kept until that file has been drawn. */
    this.beforeFile = null;
    /** @type {File | null} The file whose bytes are being read. Any other action abandons it. */
    this.reading = null;
    this.jobTimer = 0;
    this.note = new Note();
    this.form = new Form((name, text) => this.edit(name, text));
    this.tabs = new Tabs((subject) => this.changeTab(subject));
    this.pieces = new PieceButtons((piece) => this.choose(this.settings.withPiece(piece)));
    this.shelf = new Shelf((entry) => this.choose(new Settings(entry.values)));
    this.stage = new Stage(() => this.zoom(), (page) => this.listenToPage(page));
    this.trail = new Trail((settings, isFromTheAddress) => this.load(settings, isFromTheAddress));
    this.listenToButtons();
    this.listenToFileControls();
    this.listenToPage(document);
    this.load(this.settings, true);
  }

  listenToButtons() {
    onClick("new", () => this.choose(new Settings(this.settings.subject.usual)));
    onClick("surprise", () => this.surprise());
    onClick("link", () => this.copyLink());
    onClick("stop", () => this.stop());
    onClick("draw", () => this.draw(false));
    for (const button of element("saves", HTMLElement).querySelectorAll("button")) button.addEventListener("click", () => this.save(button.value));
  }

  listenToFileControls() {
    const chooser = element("file", HTMLInputElement);
    const format = element("format", HTMLSelectElement);
    format.append(...FILE_FORMATS.map((name) => new Option(name)));
    const column = element("column", HTMLInputElement);
    const reopen = () => {
      const { data } = this.settings;
      if (data) this.choose(this.settings.withData({ ...data, format: format.value, column: column.value.trim() }));
    };
    format.addEventListener("change", reopen);
    column.addEventListener("change", reopen);
    onClick("open", () => chooser.click());
    onClick("close", () => this.closeFile());
    chooser.addEventListener("change", () => {
      if (chooser.files?.length) this.open(chooser.files[0]);
      chooser.value = "";
    });
  }

  /**
   * Handles Escape and dropped files in the playground's own document, or in the viewer's.
   * @param {Document} page
   */
  listenToPage(page) {
    page.addEventListener("keydown", (event) => event.key === "Escape" && this.stop());
    page.addEventListener("dragover", (event) => event.preventDefault());
    page.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.open(event.dataTransfer.files[0]);
    });
  }

  /**
   * Sets the state of the page and its status message.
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
    if (this.saver.abandon) this.note.show("The file was not saved.");
    this.saver.cancel();
    this.showButtons();
    if (document.body.dataset.state === "busy") this.halt("Stopped.");
  }

  /**
   * Cancels the running job, and shows `text` as the reason.
   * @param {string} text
   */
  halt(text) {
    this.cancelJob();
    this.stage.setZooming(this.stage.isZooming && !this.stage.isStale);
    if (!this.isCurrent) return this.tell("stopped", text);
    this.tell("ready", "");
    this.note.show(text);
  }

  cancelJob() {
    clearTimeout(this.jobTimer);
    this.engine.cancel();
    this.reading = null;
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  edit(name, text) {
    this.note.edited(this.settings.set(name, text));
    if (RULE_GROUPS.includes(keyNamed(name)?.group ?? "")) this.tabs.isRuleNew = true;
    this.lastEdited = name;
    this.trail.edited(this.settings);
    this.settingsChanged();
    this.tell("busy", "");
    this.jobTimer = setTimeout(() => this.draw(false), TYPING_PAUSE_MS);
  }

  /**
   * Loads new settings as a step that Back can undo.
   * @param {Settings} settings
   */
  choose(settings) {
    this.trail.add(settings);
    this.load(settings, false);
  }

  /** @param {Subject} subject */
  changeTab(subject) {
    if (subject === this.settings.subject) return;
    this.choose(this.tabs.settingsFor(this.settings, subject));
    this.tabs.isRuleNew = false;
  }

  /** Tries random rules until one has an interesting picture, and then draws that rule. */
  async surprise() {
    this.cancelJob();
    for (let tries = 0; tries < SURPRISE_TRIES; tries++) {
      const rule = randomRule();
      if (hasSameRule(rule, this.settings.values)) continue;
      const reply = await this.run(Playground.plot(new Settings({ ...rule, ...TRIAL_KEYS }), "png", false), undefined);
      if (!reply) return;
      if ("error" in reply || !isInteresting(reply.facts)) continue;
      return this.choose(Object.assign(new Settings(rule), { name: "A surprise" }));
    }
    this.halt("No interesting rule turned up. Try again.");
  }

  /**
   * Replaces the settings, and draws them.
   * @param {Settings} settings
   * @param {boolean} isFromTheAddress
   */
  load(settings, isFromTheAddress) {
    this.settings = settings;
    this.lastEdited = "";
    this.form.arrange(settings);
    this.form.blame(null, {}, "");
    this.tabs.show(settings);
    this.tabs.isRuleNew = true;
    const buttons = samplesOf(settings.subject).map(({ name, values }) => make("button", { type: "button", onclick: () => this.choose(new Settings(values)) }, name));
    element("samples", HTMLElement).replaceChildren(...buttons);
    if (settings.subject === SUBJECTS.graph) this.stage.setZooming(false);
    this.note.hold("");
    this.settingsChanged();
    this.draw(isFromTheAddress);
  }

  settingsChanged() {
    this.cancelJob();
    this.isCurrent = false;
    if (!this.settings.data) this.beforeFile = null;
    this.form.show(this.settings);
    this.pieces.show(this.settings);
    this.showFile();
  }

  showFile() {
    const { data } = this.settings;
    const name = this.settings.fileName();
    element("opened", HTMLElement).hidden = !name;
    say("opened-name", name ?? "");
    Object.assign(element("format", HTMLSelectElement), { value: data?.format ?? "", disabled: !data });
    Object.assign(element("column", HTMLInputElement), { value: data?.column ?? "", disabled: !data });
  }

  closeFile() {
    if (this.beforeFile) return this.choose(this.beforeFile.copy());
    const settings = this.settings.copy();
    settings.closeFile();
    this.choose(settings);
  }

  /**
   * Opens a recipe or a file of terms. A file of terms stays open even if it cannot be drawn, since a key may fix that.
   * @param {File} file
   */
  async open(file) {
    const bytes = await this.read(file);
    if (!bytes) return;
    if (!RECIPE_FILE.test(file.name)) {
      this.beforeFile ??= this.settings;
      return this.choose(this.settings.withData({ name: file.name, bytes, format: "", column: "" }));
    }
    const reply = await this.run({ job: "open" }, bytes);
    if (!reply) return;
    if ("error" in reply) return this.reportFileError(file.name, reply.error);
    this.choose(new Settings(reply.values));
  }

  /**
   * Reads a file here in the page, because WebKit does not let the worker of a page on disk read one.
   * @param {File} file
   * @returns {Promise<Uint8Array | null>} The bytes, or `null` if reading failed or was abandoned.
   */
  async read(file) {
    this.cancelJob();
    this.reading = file;
    this.tell("busy", "");
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      return this.reading === file ? bytes : null;
    } catch (error) {
      if (this.reading === file) this.reportFileError(file.name, `the browser could not read it (${error})`);
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {string} message
   */
  reportFileError(name, message) {
    this.tell("failed", message.includes(name) ? message : `${name}: ${message}`);
  }

  /**
   * @param {Settings} settings
   * @param {string} format
   * @param {boolean} mustBeModest
   * @returns {Job}
   */
  static plot(settings, format, mustBeModest) {
    const { data } = settings;
    return { job: "plot", values: settings.complete(), format, fileName: data?.name, fileFormat: data?.format || undefined, fileColumn: data?.column || undefined, mustBeModest };
  }

  /**
   * @param {Job} job
   * @param {Uint8Array | undefined} content The bytes of the file that the job reads.
   * @returns {Promise<Success | Failure | null>} The reply, or `null` if the job is cancelled.
   */
  async run(job, content) {
    clearTimeout(this.jobTimer);
    if (job.job === "plot" && job.mustBeModest) this.jobTimer = setTimeout(() => this.halt(HUGE), UNASKED_MS);
    this.tell("busy", "");
    const reply = await this.engine.run(job, content, ({ isWalking, done, total }) => {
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
    const reply = await this.run(Playground.plot(settings, "png", mustBeModest), settings.data?.bytes);
    if (!reply) return;
    if (!("error" in reply)) this.present(reply);
    else if (reply.isHuge) this.tell("stopped", HUGE);
    else if (settings.data && !this.lastEdited) this.reportFileError(settings.data.name, reply.error);
    else this.tell("failed", this.form.blame(reply, settings.values, this.lastEdited) ? reply.error.split("\n")[0] : reply.error);
  }

  /** @param {Success} result */
  present(result) {
    this.isCurrent = true;
    this.form.blame(null, {}, "");
    this.beforeFile = null;
    const texts = {
      about: headingOf(this.settings),
      sentences: sentencesOf(this.settings, result),
      command: this.settings.command(),
      terms: result.terms,
      facts: result.summary,
      caption: result.facts.caption,
    };
    for (const [id, text] of Object.entries(texts)) say(id, text);
    this.tell("ready", "");
    this.stage.showPicture(result);
    if (this.stage.isZooming) this.zoom();
  }

  /** Builds the zoomable viewer. Does nothing while the picture is out of date, since `present` then calls this again. */
  async zoom() {
    if (!this.isCurrent) return;
    const settings = this.settings.copy();
    settings.set("inset", "");
    const reply = await this.run(Playground.plot(settings, "html", false), settings.data?.bytes);
    if (!reply) return;
    if ("error" in reply) this.stage.setZooming(false);
    else this.stage.showViewer(await reply.file.text());
    this.tell("error" in reply ? "failed" : "ready", "error" in reply ? reply.error : "");
  }

  /** @param {string} extension */
  async save(extension) {
    const name = this.settings.nameToSave(extension);
    const address = this.settings.address();
    const label = () => (this.settings.address() === address ? name : `${name}, from before your last change`);
    const saving = this.saver.run(Playground.plot(this.settings, extension, false), this.settings.data?.bytes, ({ done, total }) =>
      this.note.hold(`Making ${label()}${total > 0 ? `: ${Math.floor((100 * done) / total)}%` : "…"}`),
    );
    this.note.hold(`Making ${name}…`);
    this.showButtons();
    const reply = await saving;
    this.showButtons();
    if (!reply) return;
    if ("error" in reply) return this.note.hold(`${name} was not saved: ${reply.error}`);
    const link = make("a", { href: URL.createObjectURL(reply.file), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
    this.note.show(`Saved ${label()}.`);
  }

  async copyLink() {
    const link = new URL(this.settings.address(), location.href).href;
    const ofThePage = location.protocol === "file:" ? " This page is a file on this computer, so the link works only here." : "";
    const ofTheData = this.settings.fileName() ? ` It does not hold ${this.settings.fileName()}.` : "";
    try {
      await navigator.clipboard.writeText(link);
      this.note.show(`The link is copied.${ofThePage}${ofTheData}`);
    } catch {
      this.trail.flush();
      this.note.show(`The browser would not copy the link, but it is in the address bar.${ofThePage}${ofTheData}`);
    }
  }
}

/** The running playground, once the engine is compiled. */
const playground = compileEngine().then((module) => new Playground(module));
playground.catch((error) => say("status", `This browser cannot run the engine: ${error}`));

// A page that was built without licence notices has no such element.
const notices = document.querySelector("#notices pre");
if (notices instanceof HTMLElement) {
  unpacked(notices.dataset.packed ?? "").text().then((text) => notices.append(text));
}
