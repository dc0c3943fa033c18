// The worker. It runs each job in a fresh instance of the engine, so that the job's memory is freed afterwards.

const PROGRESS_INTERVAL_MS = 80;

/** @param {MessageEvent<{engine: WebAssembly.Module, job: object, content: Uint8Array}>} event */
async function work({ data: { engine, job, content } }) {
  const request = new TextEncoder().encode(JSON.stringify(job));
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const parts = [];
  let reply = "";
  let lastProgress = performance.now();

  /** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytes = (at, length) => new Uint8Array(/** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer, at >>> 0, length);
  /** @type {Record<string, (...numbers: number[]) => void>} */
  const page = {
    read_request: (at) => bytes(at, request.length).set(request),
    read_file: (at) => bytes(at, content.length).set(content),
    write_reply: (at, length) => (reply = new TextDecoder().decode(bytes(at, length))),
    write_file: (at, length) => parts.push(bytes(at, length).slice()),
    advance: (isWalking, done, total) => {
      if (performance.now() - lastProgress < PROGRESS_INTERVAL_MS) return;
      lastProgress = performance.now();
      postMessage({ advance: { isWalking, done, total } });
    },
  };
  const instance = await WebAssembly.instantiate(engine, { page });
  try {
    /** @type {CallableFunction} */ (instance.exports.run)(request.length, content.length);
  } catch (error) {
    // A panic has already written its reply.
    if (!reply) throw error;
  }
  postMessage({ reply: JSON.parse(reply), parts }, parts.map((part) => part.buffer));
}

/**
 * Returns the message for an exception. The engine executes `unreachable` without a reply only if an allocation fails.
 * @param {unknown} error
 * @returns {string}
 */
function explain(error) {
  const isOutOfMemory = /unreachable|out of memory|allocat/i.test(String(error));
  return isOutOfMemory ? "The job ran out of memory. Ask for fewer steps or a smaller picture." : `The job failed: ${error}`;
}

onmessage = (event) => work(event).catch((error) => postMessage({ reply: { error: explain(error) }, parts: [] }));
