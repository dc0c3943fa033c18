// Runs one job after another, each in a fresh instance of the engine, so that its memory is given back.

const PROGRESS_INTERVAL_MS = 80;

/** @param {MessageEvent<{engine: WebAssembly.Module, job: object, file: Blob | null}>} event */
async function work({ data: { engine, job, file } }) {
  const request = new TextEncoder().encode(JSON.stringify(job));
  const content = new Uint8Array((await file?.arrayBuffer()) ?? new ArrayBuffer(0));
  /** @type {BlobPart[]} */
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
  /** @type {CallableFunction} */ (instance.exports.run)(request.length, content.length);
  postMessage({ reply: { ...JSON.parse(reply), file: new Blob(parts) } });
}

onmessage = (event) =>
  work(event).catch((error) => postMessage({ reply: { error: `The job failed, most likely for want of memory; ask for less. (${error})` } }));
