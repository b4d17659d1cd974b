// From the playing scene to its text, and back: clicking, dragging, placing labels, and the outline of the caret's entry.
import { isolateHistory } from "@codemirror/commands";
import { Transaction } from "@codemirror/state";
import { afterPause, byId, say, tell } from "./dom.js";
import { changesOf, offsetOf, positionOf, reveal, spanOf } from "./editor.js";
import { ask } from "./engine.js";
import { difference } from "./texts.js";

/** A press that moves fewer pixels than this is a click. */
const LEAST_DRAG = 4;
/** How often the outline follows a scene that may be moving, in milliseconds. */
const OUTLINE_INTERVAL = 200;

/**
 * @param {import("./preview.js").Preview} preview
 * @param {import("./texts.js").OpenText} scene
 * @param {() => void} showScene Brings the scene's tab to the front.
 * @returns {(mode: string) => void} Sets what the pointer does: `play`, `point` or `label`.
 */
export function offerPointing(preview, scene, showScene) {
  const { view } = scene;
  const cover = byId("cover");
  let mode = "play";
  const isPlayingThisText = () => preview.edition?.text === scene.text;

  const outline = afterPause(0, async () => {
    const { line, character } = positionOf(view.state, view.state.selection.main.head);
    const isWanted = (view.hasFocus || mode !== "play") && isPlayingThisText();
    const path = isWanted && await preview.tell("outlineAt", line, character);
    byId("outline").setAttribute("d", typeof path === "string" ? path : "");
  });
  setInterval(outline, OUTLINE_INTERVAL);

  /** While a label is typed, its own quote is written twice, and Enter finishes it. Neither must break its line. */
  function guardLabel() {
    const quote = view.state.sliceDoc(view.state.selection.main.to).match(/["']/)?.[0];
    const typing = new AbortController();
    const options = { capture: true, signal: typing.signal };
    view.dom.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== quote) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.key === quote) return view.dispatch(view.state.replaceSelection(quote + quote), { userEvent: "input.type" });
      const { to } = view.state.doc.lineAt(view.state.selection.main.head);
      reveal(view, { from: to, to });
      typing.abort();
    }, options);
    document.addEventListener("pointerdown", () => typing.abort(), options);
  }

  /** After a click that has placed no label, what is typed for it must not go into the scene's text. */
  function refuseLabel() {
    if (mode !== "label") return;
    view.contentDOM.blur();
    tell(say("Click on a picture or a figure to put a label there.", "Haz clic en una imagen o una figura para poner ahí una etiqueta."));
  }

  /** @param {object} found What the frame has found under the pointer. */
  async function click(found) {
    const { state } = view;
    const { edits, selection } = await ask({ do: "point", text: scene.text, gesture: { ...found, labelsAnything: mode === "label" } });
    if (view.state.doc !== state.doc) return;
    if (selection) {
      view.dispatch({ changes: changesOf(state, edits), annotations: isolateHistory.of("full") });
      reveal(view, spanOf(view.state, selection));
      guardLabel();
    } else {
      refuseLabel();
    }
  }

  /**
   * Rewrites the numbers of a graphic while it is dragged. The whole drag is one step for Ctrl+Z.
   * @param {{ zoom: number }} found
   * @param {() => number[]} movement How far the pointer has gone, in the page's pixels.
   */
  function startDrag(found, movement) {
    const { state } = view;
    const text = scene.text;
    let shown = text;
    /** @param {string} next */
    const showQuietly = (next) => {
      view.dispatch({ changes: difference(shown, next), annotations: Transaction.addToHistory.of(false) });
      shown = next;
    };
    /** @type {Promise<unknown>} */
    let turn = Promise.resolve();
    /** @param {boolean} isLast */
    return (isLast) => (turn = turn.then(async () => {
      const step = movement().map((pixels) => pixels / preview.zoom / found.zoom);
      const { edits } = await ask({ do: "point", text, gesture: { ...found, step } });
      if (scene.text !== shown) return;
      const changes = changesOf(state, edits);
      showQuietly(isLast ? text : changes.apply(state.doc).toString());
      if (!isLast) return;
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
      if (edits.length === 0) tell(say("Only a position that is plain numbers can be dragged.", "Solo se puede arrastrar lo que tiene números como posición."));
    }));
  }

  /** @param {PointerEvent} press */
  async function follow(press) {
    press.preventDefault();
    if (!isPlayingThisText()) return tell(say("Mend the scene's errors first.", "Corrige antes los errores de la escena."));
    cover.setPointerCapture(press.pointerId);
    const box = cover.getBoundingClientRect();
    let [movement, isDragged] = [[0, 0], false];
    /** @type {ReturnType<typeof startDrag> | undefined} */
    let drag;
    const dragSoon = afterPause(0, async () => drag?.(false));
    cover.onpointermove = ({ clientX, clientY }) => {
      movement = [clientX - press.clientX, clientY - press.clientY];
      isDragged ||= mode === "point" && Math.hypot(...movement) > LEAST_DRAG;
      if (isDragged) dragSoon();
    };
    const released = new Promise((done) => (cover.onlostpointercapture = done)).then(() => (cover.onpointermove = null));
    const answer = await preview.tell("pointedAt", (press.clientX - box.left) / preview.zoom, (press.clientY - box.top) / preview.zoom);
    if (typeof answer !== "string") return refuseLabel();
    const { position, point, scale, picturePixel, pictureShares, zoom } = JSON.parse(answer);
    const found = { position, point, scale, picturePixel, pictureShares, zoom };
    const start = offsetOf(view.state, position);
    showScene();
    reveal(view, { from: start, to: start });
    const dragging = (drag = startDrag(found, () => movement));
    await released;
    drag = undefined;
    await (isDragged ? dragging(true) : click(found));
  }

  cover.onpointerdown = follow;
  return (chosen) => {
    mode = chosen;
    cover.className = mode;
  };
}
