// The picture area, which shows either the PNG that would be saved or the zoomable viewer.

class Stage {
  /**
   * @param {() => void} zoomAsked
   * @param {(page: Document) => void} viewerLoaded Receives each viewer's document, whose events never reach this page.
   */
  constructor(zoomAsked, viewerLoaded) {
    this.viewerLoaded = viewerLoaded;
    this.image = element("picture", HTMLImageElement);
    this.frame = element("viewer", HTMLIFrameElement);
    this.toggle = element("zoom", HTMLButtonElement);
    this.isZooming = false;
    /** Whether the viewer was built for an earlier picture. */
    this.isStale = true;

    /** @type {(isOn: boolean) => void} */
    const zoom = (isOn) => {
      if (this.toggle.disabled) return;
      this.setZooming(isOn);
      if (isOn && this.isStale) zoomAsked();
    };
    this.toggle.addEventListener("click", () => zoom(!this.isZooming));
    this.image.addEventListener("click", () => zoom(true));
    this.image.addEventListener("wheel", (event) => event.deltaY < 0 && !this.isZooming && zoom(true), { passive: true });
  }

  /** @param {boolean} isOn */
  setZooming(isOn) {
    this.isZooming = isOn;
    this.toggle.ariaPressed = String(isOn);
    this.frame.hidden = !isOn || this.isStale;
    const wasShown = document.body.classList.contains("zooming");
    // On a phone the viewer fills the screen, and so cannot stay above the fields as the picture does.
    if (document.body.classList.toggle("zooming", !this.frame.hidden) && !wasShown) scrollTo(0, 0);
  }

  /**
   * Shows a new PNG. The browser keeps the old one on screen until the new one is decoded.
   * @param {Success} result
   */
  showPicture({ file, facts }) {
    URL.revokeObjectURL(this.image.src);
    this.isStale = true;
    this.image.src = URL.createObjectURL(new Blob([file], { type: "image/png" }));
    this.image.alt = facts.caption;
    this.image.hidden = false;
  }

  /** @param {string} page */
  showViewer(page) {
    // The frame is replaced because loading a second page into it would add an entry to the browser's history.
    const frame = make("iframe", { id: "viewer", title: this.frame.title, srcdoc: page });
    frame.addEventListener("load", () => frame.contentDocument && this.viewerLoaded(frame.contentDocument));
    this.frame.replaceWith(frame);
    this.frame = frame;
    this.isStale = false;
    this.setZooming(this.isZooming);
  }
}
