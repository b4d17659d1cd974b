// The page's line to the engine, which is `src/studio`: in a worker or, under `escena edit`, in the program.
import { byId, program, say } from "./dom.js";

/** The engine has declined a request, for a reason that the teacher can be told. */
export class Refusal extends Error {}

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * The text of a script that `build.js` has put in the page.
 * @param {"module" | "worker" | "frame" | "loader" | "whole" | "small"} name
 */
export const scriptText = (name) => String(byId(`script-${name}`).textContent);

/** @returns {(request: Bytes) => Promise<Bytes>} */
function startWorker() {
  const worker = new Worker(URL.createObjectURL(new Blob([scriptText("module"), scriptText("worker")], { type: "text/javascript" })));
  worker.postMessage(navigator.language);
  const stopped = say("The studio has stopped through a fault of its own. Reload the page: what was stored is still there.",
    "El estudio se ha detenido por un fallo propio. Recarga la página: lo que estaba guardado sigue ahí.");
  const tooOld = say("This browser is too old for the studio. Update it, or try another.", "Este navegador es demasiado antiguo para el estudio. Actualízalo, o prueba con otro.");
  return (request) => new Promise((done, fail) => {
    worker.onmessage = ({ data }) => (data.answer ? done(data.answer) : fail(new Refusal(data.hasStarted ? stopped : tooOld)));
    worker.onerror = () => fail(new Refusal(tooOld));
    worker.postMessage(request, [request.buffer]);
  });
}

/** @param {Bytes} body */
async function askProgram(body) {
  const response = await fetch("ask", { method: "POST", body }).catch(() => undefined);
  if (response?.ok) return new Uint8Array(await response.arrayBuffer());
  throw new Refusal(say("escena has stopped, so nothing is being saved. Copy your text before you close this page.",
    "escena se ha detenido, así que no se guarda nada. Copia tu texto antes de cerrar esta página."));
}

const send = program ? askProgram : startWorker();
/** @type {Promise<unknown>} Requests go one at a time, so that each sees what those before it have written. */
let last = Promise.resolve();

/**
 * Sends a request of `src/studio/requests.rs`, perhaps with a file, and promises its answer with the file that it has.
 * @param {{ do: string } & Record<string, unknown>} request
 * @param {Uint8Array} attached
 * @returns {Promise<{ value: any, file: Bytes }>}
 */
export function askWithFile(request, attached = new Uint8Array()) {
  const line = new TextEncoder().encode(`${JSON.stringify(request)}\n`);
  const whole = new Uint8Array(line.length + attached.length);
  whole.set(line);
  whole.set(attached, line.length);
  const answered = last.then(() => send(whole));
  last = answered.catch(() => {});
  return answered.then((answer) => {
    const end = answer.indexOf(10);
    const { value, refusal } = JSON.parse(new TextDecoder().decode(answer.subarray(0, end)));
    if (refusal) throw new Refusal(refusal);
    return { value, file: answer.slice(end + 1) };
  });
}

/** @param {{ do: string } & Record<string, unknown>} request */
export const ask = async (request) => (await askWithFile(request)).value;
