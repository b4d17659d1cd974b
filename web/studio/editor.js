// CodeMirror, as every text has it.
import { defaultKeymap, history, historyKeymap, toggleComment } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, drawSelection, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { isSpanish } from "./dom.js";

const SPANISH = {
  "Find": "Buscar", "Replace": "Reemplazar", "next": "siguiente", "previous": "anterior", "all": "todo", "match case": "mayúsculas",
  "regexp": "expresión regular", "by word": "palabra entera", "replace": "reemplazar", "replace all": "reemplazar todo", "close": "cerrar",
  "Go to line": "Ir a la línea", "go": "ir", "Completions": "Sugerencias", "Diagnostics": "Avisos", "No diagnostics": "Sin avisos",
};

/** @param {string} name What a screen reader calls the text. */
export const editing = (name) => [
  lineNumbers(),
  history(),
  drawSelection(),
  highlightActiveLine(),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": name }),
  EditorState.phrases.of(isSpanish ? SPANISH : {}),
  EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
  keymap.of([{ key: "Mod-/", run: toggleComment }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
];

/** @type {(state: EditorState, position: Position) => number} */
export function offsetOf({ doc }, { line, character }) {
  const own = doc.line(Math.max(1, Math.min(doc.lines, line + 1)));
  return Math.min(own.to, own.from + Math.max(0, character));
}

/** @type {(state: EditorState, offset: number) => Position} */
export function positionOf({ doc }, offset) {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

/** @param {EditorState} state @param {TextRange} range */
export const spanOf = (state, { start, end }) => ({ from: offsetOf(state, start), to: offsetOf(state, end) });

/** @param {EditorState} state @param {TextEdit[]} edits */
export const changesOf = (state, edits) => state.changes(edits.map(({ range, newText }) => ({ ...spanOf(state, range), insert: newText })));

/**
 * Selects a part of the text, and brings it into view.
 * @param {EditorView} view
 * @param {{ from: number, to: number }} span
 */
export function reveal(view, { from, to }) {
  view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: 80 }) });
  view.focus();
}
