// The screen on which a lesson is written: its files on one side, and the playing scene on the other.
import { redo, undo } from "@codemirror/commands";
import { startCompletion } from "@codemirror/autocomplete";
import { afterPause, byId, fileName, folderOf, make, program, say, tell } from "./dom.js";
import { addFiles, takeDrops } from "./dropping.js";
import { reveal, spanOf } from "./editor.js";
import { Refusal, ask } from "./engine.js";
import { askServer, rename } from "./language.js";
import { offerPointing } from "./pointing.js";
import { Preview } from "./preview.js";
import { showProblems } from "./problems.js";
import { downloadZip, offerSharing } from "./share.js";
import { Tabs } from "./tabs.js";

/** @typedef {import("./texts.js").OpenText} OpenText */

/** The pauses in typing, in milliseconds, after which the scene follows and its faults are shown. */
const PLAY_PAUSE = 60;
const CHECK_PAUSE = 350;
/** How often a save that has failed is tried again. */
const RETRY = 3000;

/** @param {unknown} failure Says whether the work is safe, and if not what to do. */
function showSaving(failure) {
  const saved = program ? say("Saved in its file", "Guardado en su archivo") : say("Saved in this browser", "Guardado en este navegador");
  byId("saving").textContent = failure ? say("Not saved", "Sin guardar") : saved;
  byId("saving").className = failure ? "error" : "";
  byId("unsaved").hidden = !failure;
  byId("rescue").hidden = Boolean(program);
  const refused = say("This browser will not store your work: it may be full, or in private mode. Download it before you close this page.",
    "Este navegador no guarda tu trabajo: puede estar lleno, o en modo privado. Descárgalo antes de cerrar esta página.");
  byId("why-unsaved").textContent = failure instanceof Refusal ? failure.message : refused;
}

/**
 * Makes some buttons choose one of their values.
 * @param {string} id
 * @param {(value: string) => void} choose
 */
function offerChoice(id, choose) {
  const buttons = [...byId(id).querySelectorAll("button")];
  for (const chosen of buttons) {
    chosen.onclick = () => {
      buttons.forEach((own) => own.setAttribute("aria-pressed", String(own === chosen)));
      choose(chosen.value);
    };
  }
}

/** @param {OpenText} scene */
function offerSceneTools({ path, view }) {
  byId("rename").onclick = () => rename(path, view);
  byId("add-line").onclick = () => {
    const { doc } = view.state;
    const insert = doc.line(doc.lines).length > 0 ? "\n" : "";
    view.dispatch({ changes: { from: doc.length, insert } });
    reveal(view, { from: view.state.doc.length, to: view.state.doc.length });
    startCompletion(view);
  };
  const chooser = /** @type {HTMLSelectElement} */ (byId("entries"));
  /** @type {{ name: string, selectionRange: TextRange, children: any[] }[]} */
  let entries = [];
  chooser.onchange = () => {
    const { from } = spanOf(view.state, entries[chooser.selectedIndex - 1].selectionRange);
    chooser.selectedIndex = 0;
    reveal(view, { from, to: from });
  };
  return async () => {
    /** @type {typeof entries} */
    const outline = await askServer(path, view.state, "documentSymbol");
    entries = outline.flatMap((entry) => [entry, ...entry.children.map((child) => ({ ...child, name: `\u2003${child.name}` }))]);
    chooser.replaceChildren(chooser.options[0], ...entries.map(({ name }) => make("option", {}, name)));
  };
}

/**
 * @param {import("./folder.js").Folder} folder
 * @param {string[]} unkept The files of a new lesson, which have yet to be stored.
 */
export async function showWorkspace(folder, unkept) {
  document.body.dataset.view = "work";
  const preview = new Preview();
  /** @type {unknown} Why the last save failed, if it did. */
  let failure;

  const play = afterPause(PLAY_PAUSE, async () => {
    const { tabs: others, edition } = await ask({ do: "play", path: folder.scene, known: preview.known });
    // A scene with an error has not read all of its files.
    tabs.list(edition ? others : [...tabs.tabs, ...others]);
    byId("waiting").hidden = Boolean(edition || preview.edition);
    byId("stale").hidden = Boolean(edition || !preview.edition);
    if (!edition) return;
    byId("title").textContent = edition.title;
    document.title = `${edition.title} · escena`;
    folder.setTitle(edition.title);
    await preview.play(edition);
  });
  const check = afterPause(CHECK_PAUSE, async () => {
    await showProblems(scene, showScene);
    await showOutline();
  });
  /** @param {unknown} [error] */
  function onSave(error) {
    failure = error ?? (tabs.texts.every((text) => text.isSaved) && unkept.length === 0 ? undefined : failure);
    showSaving(failure);
    play();
    check();
  }
  /** @param {string[]} paths */
  function keep(paths) {
    unkept = [...unkept, ...paths];
    return folder.keep(unkept).then(() => ((unkept = []), onSave()), onSave);
  }

  const tabs = new Tabs(folder, onSave);
  const showScene = () => void tabs.show(folder.scene);
  await tabs.show(folder.scene);
  const scene = /** @type {OpenText} */ (tabs.currentText);
  const showOutline = offerSceneTools(scene);
  const saved = () => Promise.all(tabs.texts.map((text) => text.work));
  byId("title").textContent = fileName(folder.scene);
  // On a touch screen this would bring up the keyboard.
  if (matchMedia("(pointer: fine)").matches) reveal(scene.view, { from: scene.text.length, to: scene.text.length });

  offerChoice("modes", offerPointing(preview, scene, showScene));
  offerChoice("sizes", (size) => preview.fit(size));
  byId("restart").onclick = () => byId("stale").hidden ? (preview.stop(), play()) : preview.tell("run", "key F5");
  byId("inspect").onclick = () => {
    // In a preview that has been scaled down it could not be read.
    byId("sizes").querySelector("button")?.click();
    return preview.tell("run", "key Ctrl+F12");
  };
  byId("rescue").onclick = () => saved().then(() => downloadZip(folder.scene));
  offerSharing(folder.scene, saved);
  takeDrops(async (files) => {
    const written = await addFiles(files, folderOf(folder.scene));
    await keep(written);
    tabs.follow();
    const names = [...new Set(written.map((path) => path.slice(folderOf(folder.scene).length).split("/")[0]))].slice(0, 5).join(", ");
    if (names) tell(say(`Added beside the scene: ${names}`, `Añadido junto a la escena: ${names}`));
  });
  folder.watch(() => tabs.follow());

  byId("undo").onclick = () => tabs.currentText && undo(tabs.currentText.view);
  document.addEventListener("keydown", (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    const isOwnField = event.target instanceof Element && event.target.closest("dialog, .cm-panels");
    if (event.defaultPrevented || isOwnField || !["z", "y", "s"].includes(key)) return;
    event.preventDefault();
    if (key === "s") tabs.texts.forEach((text) => text.save());
    else if (tabs.currentText) (key === "y" || event.shiftKey ? redo : undo)(tabs.currentText.view);
  });
  setInterval(() => failure && keep([]).then(() => tabs.texts.forEach((text) => text.save())), RETRY);
  addEventListener("beforeunload", (event) => (unkept.length > 0 || !tabs.texts.every((text) => text.isSaved)) && event.preventDefault());
  await keep([]);
}
