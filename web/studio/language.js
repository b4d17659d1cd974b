// What the editor knows of a scene's text. It all comes from the engine's language server.
import { acceptCompletion, autocompletion, startCompletion } from "@codemirror/autocomplete";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, WidgetType, hoverTooltip, keymap } from "@codemirror/view";
import { afterPause, askInDialog, make, say } from "./dom.js";
import { changesOf, positionOf, reveal, spanOf } from "./editor.js";
import { ask } from "./engine.js";

/** @typedef {import("@codemirror/state").EditorState} EditorState */

/** The classes of words, in the order of the server's roles. */
const ROLES = ["label", "attribute", "keyword", "choice", "number", "text", "comment", "variable", "function"]
  .map((role) => Decoration.mark({ class: `word-${role}` }));
/** The server's kind of completion for a label. */
const LABEL = 7;

/**
 * Asks the server about a text as it is now.
 * @param {string} path
 * @param {EditorState} state
 * @param {string} method
 */
export const askServer = (path, state, method, parameters = {}) => ask({ do: "language", path, text: state.doc.toString(), method, parameters });

/** @param {EditorState} state */
const atCaret = (state) => ({ position: positionOf(state, state.selection.main.head) });

/** @param {string} markdown Only its code is set apart. */
function explanation(markdown) {
  const pieces = markdown.replace(/```\w*\n?/g, "`").split("`");
  return make("div", { className: "explanation" }, ...pieces.map((piece, number) => (number % 2 ? make("code", {}, piece.trim()) : piece)));
}

/** @param {string} path */
function completion(path) {
  /** @type {import("@codemirror/autocomplete").CompletionSource} */
  async function source({ state, pos, explicit }) {
    if (!explicit && !/[\p{L}_=[/'.]$/u.test(state.sliceDoc(pos - 1, pos))) return null;
    /** @type {{ label: string, kind: number, documentation?: { value: string }, textEdit: TextEdit }[]} */
    const items = await askServer(path, state, "completion", { position: positionOf(state, pos) });
    if (!items?.length) return null;
    const { from } = spanOf(state, items[0].textEdit.range);
    const options = items.map(({ label, kind, documentation, textEdit: { newText } }, rank) => ({
      label,
      sortText: String(rank).padStart(5, "0"),
      // A label's letter says nothing by itself.
      detail: kind === LABEL ? documentation?.value.replace(/`/g, "") : undefined,
      info: documentation && kind !== LABEL ? () => explanation(documentation.value) : undefined,
      /** @type {(view: EditorView, _: unknown, from: number, to: number) => void} */
      apply(view, _, from, to) {
        view.dispatch({ changes: { from, to, insert: newText }, selection: { anchor: from + newText.length }, userEvent: "input.complete" });
        if (/[= ]$/.test(newText)) startCompletion(view);
      },
    }));
    // A word that is whole needs no list, which would take the Enter that is meant to end its line.
    const isWhole = !explicit && items.some(({ textEdit }) => textEdit.newText.trim() === state.sliceDoc(from, pos));
    return isWhole ? null : { from, options };
  }
  return [autocompletion({ override: [source], activateOnTypingDelay: 40, icons: false }), keymap.of([{ key: "Tab", run: acceptCompletion }])];
}

/** @param {string} path */
const hover = (path) => hoverTooltip(async ({ state }, offset) => {
  const found = await askServer(path, state, "hover", { position: positionOf(state, offset) });
  if (!found) return null;
  const { from, to } = spanOf(state, found.range);
  return { pos: from, end: to, above: true, create: () => ({ dom: explanation(found.contents.value) }) };
});

/** A colour's sample before its value, which opens the browser's picker. */
class Swatch extends WidgetType {
  /** @param {Record<string, number>} color */
  constructor({ red, green, blue }) {
    super();
    this.hex = [red, green, blue].map((channel) => Math.round(255 * channel).toString(16).padStart(2, "0")).join("");
  }

  /** @param {Swatch} other */
  eq(other) {
    return other.hex === this.hex;
  }

  /** @param {EditorView} view */
  toDOM(view) {
    const input = make("input", { type: "color", className: "swatch", value: `#${this.hex}`, tabIndex: -1, ariaLabel: say("Colour", "Color") });
    input.onchange = () => {
      const from = view.posAtDOM(input);
      const written = /^[#\p{L}\d]*/u.exec(view.state.sliceDoc(from, from + 30))?.[0] ?? "";
      const transparency = /^#?([\da-f]{2})[\da-f]{6}$/i.exec(written)?.[1] ?? "";
      view.dispatch({ changes: { from, to: from + written.length, insert: transparency + input.value.slice(1) } });
    };
    return input;
  }
}

/** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
const setColors = StateEffect.define();
const colors = StateField.define({
  create: () => Decoration.none,
  update: (earlier, { effects, changes }) => effects.find((effect) => effect.is(setColors))?.value ?? earlier.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** @param {string} path */
const coloring = (path) => ViewPlugin.define((view) => {
  const color = afterPause(20, async () => {
    const { state } = view;
    const [words, written] = await Promise.all([askServer(path, state, "semanticTokens/full"), askServer(path, state, "documentColor")]);
    if (view.state.doc !== state.doc) return;
    const marks = [];
    for (let [index, line, column] = [0, 1, 0]; index < words.data.length; index += 5) {
      const [down, across, length, role] = words.data.slice(index, index + 4);
      [line, column] = [line + down, down ? across : column + across];
      const from = state.doc.line(line).from + column;
      marks.push(ROLES[role].range(from, from + length));
    }
    for (const { range, color } of written) marks.push(Decoration.widget({ widget: new Swatch(color), side: -1 }).range(spanOf(state, range).from));
    view.dispatch({ effects: setColors.of(Decoration.set(marks, true)) });
  });
  color();
  return { update: (/** @type {import("@codemirror/view").ViewUpdate} */ update) => update.docChanged && color() };
});

/** @param {string} path @param {EditorView} view */
export async function goToDefinition(path, view) {
  const found = await askServer(path, view.state, "definition", atCaret(view.state));
  if (found?.uri === "studio") reveal(view, spanOf(view.state, found.range));
}

/** @param {string} path @param {EditorView} view */
export async function rename(path, view) {
  const { state } = view;
  const { from, to } = spanOf(state, await askServer(path, state, "prepareRename", atCaret(state)));
  const field = make("input", { value: state.sliceDoc(from, to), ariaLabel: say("The new name", "El nombre nuevo") });
  const asked = askInDialog(say("Rename everywhere", "Renombrar en todas partes"), [field], [say("Rename", "Renombrar"), say("Cancel", "Cancelar")]);
  field.select();
  if (await asked !== 0) return;
  const { changes } = await askServer(path, state, "rename", { ...atCaret(state), newName: field.value });
  if (view.state.doc === state.doc) view.dispatch({ changes: changesOf(state, changes.studio) });
  view.focus();
}

/** @param {string} path */
export const sceneLanguage = (path) => [
  completion(path),
  hover(path),
  colors,
  coloring(path),
  keymap.of([
    { key: "F2", run: (view) => Boolean(rename(path, view)) },
    { key: "F12", run: (view) => Boolean(goToDefinition(path, view)) },
  ]),
  EditorView.domEventHandlers({ click: (event, view) => void ((event.ctrlKey || event.metaKey) && goToDefinition(path, view)) }),
];
