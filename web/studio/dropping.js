// Files that the teacher drops on the page, or chooses.
import { askInDialog, byId, make, say } from "./dom.js";
import { askWithFile } from "./engine.js";

/** @typedef {{ path: string, file: File }} Given */

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Given[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const all = [];
  // A folder is read in batches, and the last is empty.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return all;
    for (const inner of batch) all.push(...await filesIn(inner));
  }
}

/** @param {DataTransferItem} item */
async function filesOfItem(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return file ? [{ path: file.name, file }] : [];
  return filesIn(entry).catch(() => {
    // Chromium does not let a page from a disk read a dropped folder.
    throw new Error(say("This browser cannot read a dropped folder here. Use the button to choose it.", "Este navegador no puede leer aquí una carpeta soltada. Usa el botón para elegirla."));
  });
}

/** @param {(files: Given[]) => unknown} take */
export function takeDrops(take) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  const veil = byId("drop");
  document.ondragenter = (event) => (veil.hidden = !hasFiles(event));
  veil.ondragleave = () => (veil.hidden = true);
  document.ondragover = (event) => hasFiles(event) && event.preventDefault();
  document.ondrop = async (event) => {
    veil.hidden = true;
    if (!hasFiles(event)) return;
    event.preventDefault();
    await take((await Promise.all([...event.dataTransfer?.items ?? []].map(filesOfItem))).flat());
  };
  for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("input[type=file]"))) {
    input.onchange = async () => {
      const files = [...input.files ?? []].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
      await take(files);
      input.value = "";
    };
  }
}

/**
 * Gives files to the engine, in a `folder` of its own, and promises the paths that it has written. It asks before it replaces any.
 * @param {Given[]} files
 * @param {string} folder
 */
export async function addFiles(files, folder) {
  /** @type {Set<string>} */
  const written = new Set();
  /** @param {boolean} replaces */
  async function add(replaces) {
    const clashes = [];
    for (const { path, file } of files) {
      const request = { do: "put", path: folder + path, unzips: !path.includes("/"), replaces };
      const { value } = await askWithFile(request, new Uint8Array(await file.arrayBuffer()));
      value.written.forEach((/** @type {string} */ own) => written.add(own));
      clashes.push(...value.clashes);
    }
    return clashes;
  }
  const clashes = await add(false);
  const title = say("Replace the files of these names?", "¿Reemplazar los archivos que se llaman así?");
  const choices = [say("Replace", "Reemplazar"), say("Keep the earlier ones", "Conservar los anteriores")];
  if (clashes.length > 0 && await askInDialog(title, [make("p", {}, clashes.slice(0, 12).join(", "))], choices) === 0) await add(true);
  return [...written];
}
