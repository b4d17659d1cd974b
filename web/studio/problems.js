// The scene's errors and warnings: underlined in the text, and listed below it with their fixes.
import { setDiagnostics } from "@codemirror/lint";
import { button, byId, make, say } from "./dom.js";
import { changesOf, reveal, spanOf } from "./editor.js";
import { ask } from "./engine.js";
import { askServer } from "./language.js";

const MOST_LISTED = 20;
/** Each fix is tried before it is offered, so only the first faults get theirs. */
const MOST_FIXED = 3;

/**
 * @typedef {{ range: TextRange, severity: number, message: string, fix?: { name: string, apply: () => void } }} Fault
 * @param {import("./texts.js").OpenText} scene
 * @param {() => void} showScene Brings the scene's tab to the front.
 */
export async function showProblems({ path, view }, showScene) {
  const { state } = view;
  const isCurrent = () => view.state.doc === state.doc;
  /** @type {Fault[]} */
  const faults = await ask({ do: "check", path, text: state.doc.toString() });
  faults.sort((one, other) => one.severity - other.severity);

  function show() {
    if (!isCurrent()) return;
    view.dispatch(setDiagnostics(view.state, faults.map(({ range, severity, message, fix }) =>
      ({ ...spanOf(state, range), severity: severity === 1 ? "error" : "warning", message, actions: fix ? [fix] : [] }))));
    byId("problems").replaceChildren(...faults.slice(0, MOST_LISTED).map(({ range, severity, message, fix }) => {
      const go = button("", () => (showScene(), reveal(view, spanOf(view.state, range))), "quiet");
      go.append(make("b", {}, `${say("Line", "Línea")} ${range.start.line + 1}`), " ", message.replace(/\n/g, " ").replace(/`/g, ""));
      return make("li", { className: severity === 1 ? "error" : "warning" }, go, ...(fix ? [button(fix.name, fix.apply)] : []));
    }));
  }

  show();
  for (const fault of faults.slice(0, MOST_FIXED)) {
    if (!isCurrent()) return;
    const actions = await askServer(path, state, "codeAction", { range: fault.range });
    const action = actions.find((/** @type {any} */ own) => own.diagnostics[0].message === fault.message);
    if (!action) continue;
    fault.fix = { name: action.title, apply() {
      if (isCurrent()) view.dispatch({ changes: changesOf(state, action.edit.changes.studio) });
      view.focus();
    } };
    show();
  }
}
