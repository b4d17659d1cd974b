// The files of a lesson that can be opened: its scene, its texts, and its lists as grids.
import { EditorView } from "@codemirror/view";
import { button, byId, fileName, make, say } from "./dom.js";
import { editing } from "./editor.js";
import { ask } from "./engine.js";
import { Grid } from "./grid.js";
import { sceneLanguage } from "./language.js";
import { OpenText } from "./texts.js";

/** @typedef {{ element: HTMLElement, text?: OpenText, refresh?: () => unknown }} Pane */

export class Tabs {
  /**
   * @param {import("./folder.js").Folder} folder
   * @param {(failure?: unknown) => void} onSave
   */
  constructor(folder, onSave) {
    this.folder = folder;
    this.onSave = onSave;
    /** @type {Tab[]} */
    this.tabs = [{ path: folder.scene, kind: "scene" }];
    /** @type {Map<string, Pane>} Those that have been opened, by path. */
    this.panes = new Map();
    this.current = folder.scene;
  }

  get texts() {
    return [...this.panes.values()].flatMap(({ text }) => text ?? []);
  }

  get currentText() {
    return this.panes.get(this.current)?.text;
  }

  /** @param {Tab[]} others The files that the scene has read. One that is open stays. */
  list(others) {
    const kept = this.tabs.filter(({ path }) => this.panes.has(path));
    this.tabs = [...new Map([...others, ...kept].map((tab) => [tab.path, tab])).values()];
    this.tabs.sort((one, other) => Number(other.kind === "scene") - Number(one.kind === "scene") || one.path.localeCompare(other.path));
    const signature = JSON.stringify([this.tabs, this.current]);
    if (byId("tabs").dataset.shows === signature) return;
    byId("tabs").dataset.shows = signature;
    byId("tabs").replaceChildren(...this.tabs.map(({ path, kind }) => {
      const icon = kind === "list" || kind === "workbook" ? "▦ " : "";
      return Object.assign(button(icon + fileName(path), () => this.show(path)), { title: path, ariaCurrent: String(path === this.current) });
    }));
  }

  /** @param {string} path */
  async show(path) {
    const kind = this.tabs.find((tab) => tab.path === path)?.kind ?? "list";
    if (!this.panes.has(path)) {
      const pane = kind === "workbook" ? this.workbookPane(path) : await this.textPane(path, kind);
      if (!this.panes.has(path)) byId("panes").append(this.panes.set(path, pane).get(path)?.element ?? "");
    }
    this.current = path;
    this.panes.forEach(({ element }, own) => (element.hidden = own !== path));
    byId("scene-tools").hidden = kind !== "scene";
    this.list(this.tabs);
    await this.panes.get(path)?.refresh?.();
  }

  /** Takes in what has been changed elsewhere. */
  follow() {
    this.texts.forEach((text) => text.follow());
    if (!this.currentText) void this.panes.get(this.current)?.refresh?.();
  }

  /**
   * @param {string} path
   * @param {Tab["kind"]} kind
   * @returns {Promise<Pane>}
   */
  async textPane(path, kind) {
    const written = await ask({ do: "read", path });
    const isCode = kind === "scene" || (kind === "text" && /^[A-Z]_\S* /m.test(written));
    const onChange = EditorView.updateListener.of((update) => update.docChanged && refresh());
    const text = new OpenText(this.folder, path, written, [isCode ? sceneLanguage(path) : [], editing(fileName(path)), onChange], this.onSave);
    /** @type {Promise<unknown>} Each edit of a cell starts from the text that the one before has made. */
    let turn = Promise.resolve();
    const grid = new Grid((edit) => {
      const edited = turn.then(async () => text.replace(await ask({ do: "editCells", path, text: text.text, edit }), !edit.isPasted));
      turn = edited.catch(() => {});
    });
    const element = make("div", {}, text.view.dom);
    async function refresh() {
      if (kind !== "list") return;
      // A list whose cells cannot be told apart is shown as the text that it is, to be mended.
      const cells = await ask({ do: "cells", path, text: text.text, sheet: "" }).catch(() => undefined);
      const wanted = cells && !text.view.hasFocus ? grid.element : text.view.dom;
      if (element.firstChild !== wanted) element.replaceChildren(wanted);
      if (cells) grid.show(cells.rows);
    }
    return { element, text, refresh };
  }

  /**
   * @param {string} path
   * @returns {Pane}
   */
  workbookPane(path) {
    const grid = new Grid();
    const chooser = make("select", { ariaLabel: say("Sheet", "Hoja"), onchange: refresh });
    async function refresh() {
      const { rows, sheets } = await ask({ do: "cells", path, sheet: chooser.value });
      const chosen = chooser.value;
      chooser.replaceChildren(...sheets.map((/** @type {string} */ name) => make("option", { selected: name === chosen }, name)));
      chooser.hidden = sheets.length < 2;
      grid.show(rows);
    }
    const copyToEdit = async () => {
      const copy = await ask({ do: "copySheet", path, sheet: chooser.value });
      await this.folder.keep([copy]);
      const scene = /** @type {OpenText} */ (this.panes.get(this.folder.scene)?.text);
      scene.replace(await ask({ do: "useCopy", text: scene.text, path, sheet: chooser.value, copy }));
      this.tabs.push({ path: copy, kind: "list" });
      await this.show(copy);
    };
    const note = make("span", {}, say("A workbook is edited in your spreadsheet.", "Un libro se edita en tu hoja de cálculo."));
    const bar = make("div", { className: "row note" }, chooser, note, button(say("Edit a copy here", "Editar una copia aquí"), copyToEdit));
    return { element: make("div", {}, bar, grid.element), refresh };
  }
}
