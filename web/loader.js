// Finds the scenes of a page, and gives each a box and its own instance of the player. All else is in src/web.
// `build.sh` puts `MODULE` and `newBindings` before this. It is all ASCII, since its page may be in any encoding.
/* global offerDescartesJs, addApp, preparePage */

/**
 * @typedef {object} Handle One scene, as `src/web/api.rs` has it.
 * @property {(script: string) => Promise<unknown[]>} run
 * @property {(text: string) => Promise<void>} reload
 * @property {() => Promise<void>} refresh
 * @property {(room?: number) => string | undefined} progress
 * @property {(line: string) => void} merge
 * @property {(lead: string) => void} lead
 * @property {() => boolean} isMoving
 * @property {(event: MessageEvent) => void} hear
 * @property {(name: string, values?: unknown[]) => unknown} value
 * @property {(message: object) => void} obey
 * @property {() => void} nameElements
 */

const SCENES = "ajs[code*=descartes i], applet[code*=descartes i], escena-scene";
/** The most messages that are queued while the page is still being parsed. */
const MOST_EARLY_MESSAGES = 10000;
/** While a scene keeps changing, its progress is reported no more often than this, in milliseconds. */
const PROGRESS_INTERVAL = 200;

const isSpanish = /^es/i.test(navigator.language);
const TOO_OLD = isSpanish
  ? "Este navegador es demasiado antiguo para esta escena. Actual\u00edzalo, o prueba con otro."
  : "This browser is too old to play this scene. Update it, or try another.";
const STOPPED = isSpanish
  ? "Esta escena se ha detenido: necesita m\u00e1s de lo que el navegador le da. Recarga la p\u00e1gina para empezar de nuevo."
  : "This scene has stopped: it needs more than the browser gives it. Reload the page to start again.";
const FAILED = isSpanish
  ? "escena se ha detenido por un fallo del propio programa, y se ha perdido lo que no estuviera guardado. Recarga la p\u00e1gina para seguir."
  : "escena has stopped through a fault of its own, and anything that was not saved is lost. Reload the page to go on.";
const GET_REPORT = isSpanish ? "Descargar un informe para enviarlo" : "Download a report to send";
/** Matches the start of the message that `report_panic` in `src/web/callbacks.rs` throws. */
const PANIC = /^escena \S+ panicked/;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
const ownScript = document.currentScript;

/** @param {string} text */
function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

/** Compiles the module once for all the scenes. It fails in a browser that lacks a feature that the player needs. */
function compile() {
  return (compiled = compiled || (async () => {
    // A Blob would take the bytes to another process and back.
    const { readable, writable } = new DecompressionStream("gzip");
    const writer = writable.getWriter();
    void writer.write(fromBase64(MODULE));
    void writer.close();
    return WebAssembly.compile(await new Response(readable).arrayBuffer());
  })());
}

/**
 * Makes the element in which a scene plays. It has its size from the start, so that the page does not jump.
 * @param {HTMLElement} source
 */
function makeBox(source) {
  const box = document.createElement("div");
  const isOurs = source.localName === "escena-scene";
  const side = (/** @type {string} */ name, /** @type {number} */ usual) =>
    parseInt(source.getAttribute(name) || "", 10) || usual;
  box.className = isOurs ? "escena" : "escena DescartesAppContainer";
  box.style.cssText = `position:relative;overflow:hidden;overflow:clip;width:${side("width", 640)}px;height:${side("height", 420)}px`;
  if (isOurs) {
    box.style.maxWidth = "100%";
    source.style.display = "block";
    source.textContent = "";
    source.append(box);
  } else {
    source.before(box);
    source.style.display = "none";
  }
  return box;
}

/**
 * Puts a message in the place of a scene.
 * @param {HTMLElement} box
 * @param {string} text
 */
function sayInstead(box, text) {
  const message = document.createElement("p");
  message.setAttribute("role", "alert");
  message.style.cssText =
    "box-sizing:border-box;height:100%;margin:0;padding:1em;background:#fff4f2;color:#5c1408;font:16px/1.4 sans-serif";
  message.textContent = text;
  box.textContent = "";
  return box.appendChild(message);
}

/**
 * Tells why a scene has stopped. A panic is a fault of the player, so its message is offered as a file.
 * @param {HTMLElement} box
 * @param {unknown} error
 */
function sayStopped(box, error) {
  if (!(error instanceof Error && PANIC.test(error.message))) {
    sayInstead(box, STOPPED);
    return;
  }
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([`${error.message}\n${navigator.userAgent}\n`], { type: "text/plain" }));
  link.download = "escena.txt";
  link.textContent = GET_REPORT;
  link.style.cssText = "display:block;margin-top:1em;color:inherit";
  sayInstead(box, FAILED).append(link);
}

/**
 * Starts one scene.
 * @param {HTMLElement} source
 */
function play(source) {
  const element = makeBox(source);
  /** @type {(error: unknown) => void} */
  let reportFailure;
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => (reportFailure = reject));
  failure.catch(() => {});
  let hasStopped = false;

  /** Wraps every call into the module. After a trap the module's memory cannot be trusted, so no more calls are made. */
  const guard = (/** @type {(value: any) => unknown} */ callback) => (/** @type {unknown} */ value) => {
    try {
      return hasStopped ? undefined : callback(value);
    } catch (error) {
      if (!hasStopped) sayStopped(element, error);
      hasStopped = true;
      console.error(error);
      reportFailure(error);
      return undefined;
    }
  };

  const options = window.escenaOptions || {};
  /** @type {Handle | undefined} */
  let running;
  let lastProgress = "";
  let isReportDue = false;
  let replyCount = 0;

  const readProgress = () => guard(() => running && running.progress(options.attemptRoom))(undefined);
  /** Calls `onProgress` now, if the progress has changed since the last call. */
  const report = () => {
    let progress = options.onProgress && readProgress();
    if (!options.onProgress || typeof progress !== "string" || progress === lastProgress) return;
    const other = options.otherAttempt && options.otherAttempt();
    if (other) {
      guard(() => running && running.merge(other))(undefined);
      progress = readProgress() || progress;
    }
    lastProgress = String(progress);
    options.onProgress(JSON.parse(lastProgress));
  };
  /** A new reply is reported at once, since a teacher may be watching for it. */
  const reportSoon = (/** @type {number} */ count) => {
    if (!options.onProgress) return;
    if (count !== replyCount) setTimeout(report);
    replyCount = count;
    if (isReportDue) return;
    isReportDue = true;
    setTimeout(() => {
      isReportDue = false;
      report();
    }, PROGRESS_INTERVAL);
  };

  const isInPage = source.localName !== "escena-scene";
  const app = isInPage && addApp((call) => guard(() => running && call(running))(undefined), element);
  const page = isInPage && preparePage(ownScript);

  /** @type {Promise<Handle>} */
  const handle = compile().then(
    async (module) => {
      const bindings = newBindings();
      await bindings({ module_or_path: module });
      running = await Promise.race([bindings.start(source, element, options, guard, reportSoon, await page), failure]);
      if (app) app.started();
      report();
      return running;
    },
    (error) => {
      sayInstead(element, TOO_OLD);
      throw error;
    },
  );
  handle.catch((error) => element.firstChild || guard(() => { throw error; })(undefined));

  /** @param {(scene: Handle) => unknown} call */
  const ask = async (call) => Promise.race([failure, guard(call)(await handle)]).finally(report);
  return {
    element,
    started: handle.then(() => {}, () => {}),
    run: (/** @type {string} */ script) => ask((scene) => scene.run(String(script))),
    reload: (/** @type {string} */ text) => ask((scene) => scene.reload(String(text))),
    refresh: () => ask((scene) => scene.refresh()),
    lead: (/** @type {object} */ lead) => ask((scene) => scene.lead(JSON.stringify(lead))),
    report,
    isMoving: () => Boolean(guard(() => running && running.isMoving())(undefined)),
    hear: (/** @type {MessageEvent} */ event) => void ask((scene) => scene.hear(event)).catch(() => {}),
  };
}

function begin() {
  /** @type {ReturnType<typeof play>[]} */
  const scenes = [];
  /** @type {MessageEvent[] | undefined} */
  let early = [];
  const seen = new WeakSet();
  const playNewScenes = () => {
    document.querySelectorAll(SCENES).forEach((source) => {
      if (!seen.has(source)) scenes.push(play(/** @type {HTMLElement} */ (source)));
      seen.add(source);
    });
  };

  addEventListener("message", (event) => {
    if (!early) scenes.forEach((scene) => scene.hear(event));
    else if (early.length < MOST_EARLY_MESSAGES) early.push(event);
  });
  const parsed = new Promise((done) => {
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", done);
    else done(undefined);
  });
  const ready = parsed.then(async () => {
    playNewScenes();
    (early || []).forEach((event) => scenes.forEach((scene) => scene.hear(event)));
    early = undefined;
    if (window.customElements && !customElements.get("escena-scene")) {
      customElements.define("escena-scene", class extends HTMLElement {
        connectedCallback() { playNewScenes(); }
      });
    }
    await Promise.all(scenes.map((scene) => scene.started));
  });
  window.escena = { scenes, ready };
  offerDescartesJs();
  // Start compiling now, while the page is still being parsed.
  compile().catch(() => {});
}

// A page may load the script twice, under two names.
if (!window.escena || !window.escena.scenes) begin();
