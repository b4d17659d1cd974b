// Making the web file, the Moodle package, the worksheet and the zip of the lesson's own files.
import { byId, download, fileName, make, program, say } from "./dom.js";
import { askWithFile, scriptText } from "./engine.js";

/** @param {string} scene */
export async function downloadZip(scene) {
  download(`${fileName(scene).replace(/\..*/, "")}.zip`, (await askWithFile({ do: "zip" })).file);
}

/**
 * @param {string} scene
 * @param {() => Promise<unknown>} saved Promises that the engine has every text as it is now.
 */
export function offerSharing(scene, saved) {
  const [dialog, result] = [/** @type {HTMLDialogElement} */ (byId("sharing")), byId("made")];
  const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

  /** @param {string} kind */
  async function makeProduct(kind) {
    result.replaceChildren(say("Making it…", "Creando…"));
    const product = { kind, copies: Math.max(1, Math.floor(field("copies").valueAsNumber) || 1), hasKey: field("key").checked };
    try {
      await saved();
      const { value, file } = await askWithFile({ do: "make", path: scene, product }, new TextEncoder().encode(`${scriptText("whole")}\0${scriptText("small")}`));
      download(value.name, file);
      const items = make("ul", {}, ...value.items.map((/** @type {string} */ item) => make("li", {}, item)));
      result.replaceChildren(
        make("b", {}, say(`${value.name} is in your downloads.`, `${value.name} está en tus descargas.`)),
        ...value.warnings.map((/** @type {string} */ warning) => make("p", { className: "warning" }, warning)),
        ...(value.summary ? [make("details", { open: value.items.length < 8 }, make("summary", {}, value.summary), items)] : []));
    } catch (error) {
      result.replaceChildren(make("p", { className: "error" }, error instanceof Error ? error.message : String(error)));
    }
  }

  for (const kind of ["web", "moodle", "worksheet"]) byId(`make-${kind}`).onclick = () => makeProduct(kind);
  // Under `escena edit` the files are on the disk already, and their folder may hold much else.
  byId("zipping").hidden = Boolean(program);
  byId("make-zip").onclick = () => saved().then(() => downloadZip(scene)).then(() => result.replaceChildren());
  byId("share").onclick = () => {
    result.replaceChildren();
    dialog.showModal();
  };
}
