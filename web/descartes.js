// What the page round a scene of Descartes expects of its player: the part of `descartesJS` that real sites' scripts use,
// and its own fonts. `build.sh` puts this before the loader.
/* exported offerDescartesJs, addApp, preparePage */

/**
 * What the page's `registerExternalValues` has defined, and the function that did so.
 * @type {{ register?: Function, functions: Record<string, Function>, variables: Record<string, unknown> }}
 */
const externals = { functions: {}, variables: {} };

/** @type {object[]} */
const apps = [];
/** @type {(() => void)[]} */
const whenAppsAreUsed = [];

function offerDescartesJs() {
  const own = { Parser: function () {}, get apps() { whenAppsAreUsed.forEach((act) => act()); return apps; } };
  window.descartesJS = Object.defineProperties(window.descartesJS || {}, Object.getOwnPropertyDescriptors(own));
}

/** Runs the page's `registerExternalValues`, unless it has run since the page gave it. */
function registerExternals() {
  const register = window.descartesJS?.Parser?.prototype.registerExternalValues;
  if (register && register !== externals.register) {
    externals.register = register;
    register.call(externals);
  }
}

/**
 * A fault in the page's function is the page's own, and must not stop the scene.
 * @param {string} name
 * @param {unknown[]} values
 */
function callExternal(name, values) {
  try {
    registerExternals();
    return Object.keys(externals.functions).includes(name) ? externals.functions[name](...values) : undefined;
  } catch (error) {
    return void console.error(error);
  }
}

/**
 * Adds a scene to `descartesJS.apps`.
 * @param {(call: (scene: Handle) => unknown) => unknown} use Calls the scene at once, if it is playing.
 * @param {HTMLElement} container
 */
function addApp(use, container) {
  const getVariable = (/** @type {string | symbol} */ name) => use((scene) => scene.value(String(name)));
  const setVariable = (/** @type {string | symbol} */ name, /** @type {unknown} */ value) =>
    use((scene) => scene.obey({ type: "set", name: String(name), value }));
  const getFunction = (/** @type {string | symbol} */ name) => externals.functions[String(name)] ||
    ((/** @type {unknown[]} */ ...values) => use((scene) => scene.value(String(name), values)));
  const variables = new Proxy({}, { get: (_, name) => getVariable(name), set: (_, name, value) => (setVariable(name, value), true) });
  const functions = new Proxy(externals.functions, { get: (_, name) => getFunction(name) });
  const update = () => void use((scene) => scene.obey({ type: "update" }));
  apps.push({ container, update, evaluator: { variables, functions, getVariable, setVariable, getFunction } });
  whenAppsAreUsed.push(() => use((scene) => scene.nameElements()));
  return {
    /** Gives the scene the page's variables, and tells the page that it plays. */
    started() {
      callExternal("", []);
      const given = Object.entries(externals.variables);
      given.forEach(([name, value]) => setVariable(name, value));
      if (given.length) update();
      dispatchEvent(new CustomEvent("descartesReady"));
    },
  };
}

/**
 * Waits for what the page may give its scenes, and promises that as `src/web/own_page.rs` takes it.
 * @param {Element | null} player The script that holds this.
 */
async function preparePage(player) {
  // A frame is made as large as its scene, with no room for a margin.
  if (parent !== window) document.body.style.margin = "0";
  const others = [...document.querySelectorAll("script:not([type^='descartes/']), link[rel=stylesheet]")];
  const mayGive = (/** @type {Element} */ element) =>
    element !== player && (element.matches("[src], [href]") || String(element.textContent).includes("descartesJS"));
  if (document.readyState !== "complete" && others.some(mayGive)) {
    // The page's own listeners come first.
    await new Promise((done) => addEventListener("load", () => setTimeout(done)));
  }
  const faces = [...document.fonts].filter((face) => face.family.includes("descartesJS_"));
  await Promise.allSettled(faces.map((face) => face.load()));
  const fonts = faces.filter((face) => face.status === "loaded").map((face) => face.family.replace(/["']/g, ""));
  return { fonts, call: callExternal };
}
