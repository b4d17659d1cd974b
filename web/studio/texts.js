// A text that is open. It is saved at each change, and what is changed elsewhere meanwhile is merged in and never overwritten.
import { isolateHistory } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";
import { fileName, say, tell } from "./dom.js";
import { ask } from "./engine.js";

/** @typedef {import("./folder.js").Folder} Folder */

/**
 * The least change that makes one text of another, so that the caret and the underlines stay where they are.
 * @param {string} before
 * @param {string} after
 */
export function difference(before, after) {
  let [from, same] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (from < shorter && before[from] === after[from]) from++;
  while (from + same < shorter && before[before.length - 1 - same] === after[after.length - 1 - same]) same++;
  return { from, to: before.length - same, insert: after.slice(from, after.length - same) };
}

export class OpenText {
  /**
   * @param {Folder} folder
   * @param {string} path
   * @param {string} text
   * @param {import("@codemirror/state").Extension} extensions
   * @param {(failure?: unknown) => void} onSave Is called after each try at saving.
   */
  constructor(folder, path, text, extensions, onSave) {
    this.folder = folder;
    this.onSave = onSave;
    this.path = path;
    this.view = new EditorView({ doc: text, extensions: [extensions, EditorView.updateListener.of((update) => update.docChanged && this.save())] });
    /** The text that the file had when it was last read or written. */
    this.base = text;
    /** @type {Promise<unknown>} The saves and merges, which take turns. */
    this.work = Promise.resolve();
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get isSaved() {
    return this.text === this.base;
  }

  /** @param {string} text It is one step for Ctrl+Z, unless it is a letter that `isTyped` after others. */
  replace(text, isTyped = false) {
    if (text !== this.text) this.view.dispatch({ changes: difference(this.text, text), annotations: isTyped ? [] : isolateHistory.of("full") });
  }

  /** @param {() => Promise<unknown>} job */
  inTurn(job) {
    this.work = this.work.then(job).then(() => this.onSave(), this.onSave);
  }

  save() {
    this.inTurn(async () => {
      const text = this.text;
      if (text === this.base) return;
      const theirs = await this.folder.swap(this.path, this.base, text);
      if (theirs === null) this.base = text;
      else await this.merge(theirs);
    });
  }

  /** Takes in what has been done to the file elsewhere. A file that cannot be read for the moment is left as it was. */
  follow() {
    this.inTurn(async () => {
      // An unsaved text learns of the other edit when it is saved.
      const theirs = this.isSaved && await ask({ do: "read", path: this.path }).catch(() => false);
      if (typeof theirs === "string" && theirs !== this.base) await this.merge(theirs);
    });
    this.save();
  }

  /** @param {string} theirs */
  async merge(theirs) {
    const mine = this.text;
    const merged = mine === this.base ? theirs : await ask({ do: "merge", base: this.base, mine, theirs });
    // More has been typed meanwhile. Its save finds the other edit again.
    if (this.text !== mine) return;
    this.base = theirs;
    this.replace(merged ?? theirs);
    if (merged !== null) return;
    const copy = await ask({ do: "keepCopy", path: this.path, text: mine });
    const [name, kept] = [fileName(this.path), fileName(copy)];
    tell(say(`The same lines of ${name} were changed elsewhere, and that change stands. Yours is in “${kept}”, and Ctrl+Z brings it back.`,
      `Las mismas líneas de ${name} se han cambiado en otro sitio, y vale ese cambio. El tuyo está en «${kept}», y Ctrl+Z lo recupera.`), { lasting: true });
    await this.folder.keep([copy]);
  }
}
