// Sends jobs to a worker that runs the engine. One job runs at a time, and a new job cancels the running one.

/**
 * Returns the bytes that were deflated and then written as Base64 in `text`.
 * @param {string} text
 * @returns {Response}
 */
function unpacked(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) bytes[index] = letters.charCodeAt(index);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate")));
}

/** @returns {Promise<WebAssembly.Module>} */
async function compileEngine() {
  return WebAssembly.compile(await unpacked(element("engine", HTMLElement).textContent ?? "").arrayBuffer());
}

class Engine {
  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.module = module;
    this.source = URL.createObjectURL(new Blob([element("worker", HTMLElement).textContent ?? ""], { type: "text/javascript" }));
    this.worker = new Worker(this.source);
    /** @type {((reply: null) => void) | null} Resolves the running job's promise with `null`. It is `null` itself while no job runs. */
    this.abandon = null;
  }

  /**
   * @param {Job} job
   * @param {Uint8Array | undefined} content The bytes of the file that the job reads.
   * @param {(advance: Advance) => void} advanced
   * @returns {Promise<Success | Failure | null>} The reply, or `null` if the job is cancelled.
   */
  run(job, content, advanced) {
    this.cancel();
    return new Promise((resolve) => {
      this.abandon = resolve;
      this.worker.onmessage = ({ data }) => {
        if (data.advance) return advanced(data.advance);
        this.abandon = null;
        resolve({ ...data.reply, file: new Blob(data.parts) });
      };
      this.worker.postMessage({ engine: this.module, job, content: content ?? new Uint8Array() });
    });
  }

  /** Cancels the running job by replacing the worker, since a busy worker cannot receive a message. */
  cancel() {
    if (!this.abandon) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = new Worker(this.source);
    this.abandon(null);
    this.abandon = null;
  }
}
