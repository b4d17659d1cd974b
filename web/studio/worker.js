// Runs the engine beside the page. The first message has the user's locale, and each later one is a request.

/** @type {Promise<{ answer(request: Uint8Array): Uint8Array }> | undefined} */
let engine;

/** @param {string} locale */
async function start(locale) {
  const zipped = await fetch(`data:;base64,${MODULE}`);
  const bytes = await new Response(zipped.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const bindings = studioBindings();
  await bindings({ module_or_path: await WebAssembly.compile(bytes) });
  return new bindings.Engine(locale);
}

self.onmessage = async ({ data }) => {
  if (!engine) {
    engine = start(data);
    return;
  }
  let hasStarted = false;
  try {
    const started = await engine;
    hasStarted = true;
    const answer = started.answer(data);
    self.postMessage({ answer }, { transfer: [answer.buffer] });
  } catch (error) {
    console.error(error);
    self.postMessage({ hasStarted });
  }
};
