// Runs in the frame in which the scene plays. The frame has no origin, no network and only the scene's own files, since a
// stranger's scene may bring scripts. It answers the studio's page, and that trusts none of its answers.

/** @type {ReturnType<typeof studioBindings> | undefined} The module's instance that plays the scene. */
let bindings;

// A frame with no origin has no storage, so saved games last for as long as the frame does.
/** @type {Map<string, string>} */
const stored = new Map();
const storage = {
  get length() { return stored.size; },
  key: (/** @type {number} */ index) => [...stored.keys()][index] ?? null,
  getItem: (/** @type {string} */ key) => stored.get(key) ?? null,
  setItem: (/** @type {string} */ key, /** @type {string} */ value) => void stored.set(key, value),
};
Object.defineProperty(window, "localStorage", { value: storage });

/** @param {Edition} edition Puts its files in the page, as a pack has them. */
function holdFiles({ files, folders }) {
  const held = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("script[type^='escena/']"))];
  const known = new Map(held.map((element) => [element.dataset.digest, element.textContent]));
  held.forEach((element) => element.remove());
  const hold = (/** @type {string} */ type, /** @type {object} */ data, text = "") => {
    const element = Object.assign(document.createElement("script"), { type, textContent: text });
    Object.assign(element.dataset, data);
    document.body.append(element);
  };
  folders.forEach((path) => hold("escena/folder", { path }));
  for (const { path, digest, size, data } of files) hold("escena/file", { path, digest, ...(size && { size }) }, data ?? known.get(digest) ?? "");
}

const playing = () => /** @type {PlayingScene} */ (window.escena?.scenes[0]);

/** @type {Record<string, (...values: any[]) => unknown>} */
const orders = {
  /** @type {(edition: Edition, module: string, loader: string) => Promise<void>} */
  async start(edition, module, loader) {
    holdFiles(edition);
    const scene = document.createElement("escena-scene");
    scene.setAttribute("src", edition.scene);
    scene.setAttribute("expand", "fit");
    document.body.prepend(scene);
    window.escenaOptions = { author: true };
    // The loader makes its instance through `newBindings`.
    new Function("keep", `${module}\nconst newBindings = () => keep(studioBindings());\n${loader}`)((/** @type {any} */ made) => (bindings = made));
    await window.escena?.ready;
    bindings?.closeNotice();
  },
  /** @param {Edition} edition */
  async refresh(edition) {
    holdFiles(edition);
    await playing().refresh();
    bindings?.closeNotice();
  },
  run: (script) => playing().run(script),
  pointedAt: (x, y) => bindings?.pointedAt(x, y),
  outlineAt: (line, character) => bindings?.outlineAt(line, character),
};

addEventListener("message", async ({ source, data, ports: [port] }) => {
  if (source !== parent || !port) return;
  try {
    port.postMessage(await orders[data.order](...data.values));
  } catch (error) {
    console.error(error);
    port.postMessage(undefined);
  }
});
