// What the parts of the teacher's page share: the server's data, the teacher's choices, and the making of elements.
// Whatever comes from the server goes in as text, never as HTML.
/* global say, readItem */
/* exported HIDING_KEY, view, actions, byId, make, button, fill, typeset, pictureOf, post, order, openDialog */

/**
 * @typedef {{ text: string, wasOffered: boolean, values?: [string, number][] }} Given
 * @typedef {{ given: Given, plain: string, isRight: boolean, isAccepted: boolean, group: number, answer: string | null }} Reply
 * @typedef {object} Column A question, as `src/desktop/class/grid.rs` has it.
 * @property {number} index
 * @property {string} name
 * @property {string} plain
 * @property {string} text
 * @property {string} detail
 * @property {string} activity
 * @property {string[]} answers
 * @property {boolean} isMaths
 * @property {string[]} choices
 * @property {Reply[]} replies
 *
 * @typedef {object} Row A pupil, from the same file.
 * @property {number} number
 * @property {string} name
 * @property {Mark} mark
 * @property {Mark} firstMark
 * @property {number | null} percent
 * @property {number | null} firstPercent
 * @property {string | null} step
 * @property {string} joined
 * @property {string | null} finished
 * @property {number} time
 * @property {string[]} otherNames
 * @property {number | null} namesake
 * @property {(number | null)[]} cells
 *
 * @typedef {{ isError: boolean, place: string, text: string, excerpt: string }} Fault
 * @typedef {object} Status As `status` in `src/desktop/serve/teacher_routes.rs` makes it.
 * @property {string} version
 * @property {string} title
 * @property {{ id: string, title: string | null, bookmark: string }[]} steps
 * @property {number | null} heldStep
 * @property {string[]} addresses
 * @property {string} lesson
 * @property {string} started
 * @property {boolean} isEarlier
 * @property {boolean} canCarryOn
 * @property {boolean} isCarriedOn
 * @property {Room} room
 * @property {{ questions: Column[], pupils: Row[], removed: [number, string][] }} grid
 * @property {Record<number, "here" | "away" | undefined>} attention
 * @property {string} sheet
 * @property {string} sheetName
 * @property {string | null} trouble
 * @property {Fault[]} faults
 *
 * @typedef {Node | string} Child
 */

/** The size of the text round a formula in its picture, as `src/desktop/serve/formula.rs` sets it. */
const FORMULA_SIZE = 40;
const HIDING_KEY = "escena.teacher.1:hidesMarks";
const PICTURE_NAME = /\.(png|jpe?g|gif|svg|webp|bmp)$/i;

/** What the teacher has chosen to see. */
const view = {
  /** It is stored, since marks that came back at a reload might do so on the projector. */
  hidesMarks: readItem(HIDING_KEY) === true,
  /** The id of the earlier class that is shown, if one is. */
  lesson: new URLSearchParams(location.search).get("lesson") ?? "",
  sort: { column: "name", isDescending: false },
  /** The index of the question beside the grid, or -1 for the most missed. */
  question: -1,
  /** @type {"podium" | "question" | "answer" | undefined} */
  projected: undefined,
  /** @type {boolean | undefined} Whether the code is large, if the teacher has said. */
  showsCode: undefined,
  /** How many times the teacher has asked for another address. */
  addressChoice: 0,
};

/**
 * What each button does, by its `data-do`. It is given the button's `data-key`. The page is drawn again afterwards.
 * @type {Record<string, (status: Status, key: string) => unknown>}
 */
const actions = {};

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {string | Record<string, string>} attributes A text is the class.
 * @param {Child[]} children
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} action
 * @param {string | number} key
 * @param {Child[]} children
 */
function button(className, action, key, ...children) {
  return make("button", { class: className, type: "button", "data-do": action, "data-key": String(key) }, ...children);
}

/** @type {WeakMap<Element, string>} */
const lastFilled = new WeakMap();

/**
 * Replaces an element's children only if they differ, so that a screen reader does not repeat them and a selection
 * lasts. The focus stays on the button that had it.
 * @param {Element} element
 * @param {Child[]} children
 */
function fill(element, ...children) {
  const fresh = make("div", "", ...children);
  if (fresh.innerHTML === lastFilled.get(element)) return;
  lastFilled.set(element, fresh.innerHTML);
  const focused = element.contains(document.activeElement) ? /** @type {HTMLElement} */ (document.activeElement).dataset : undefined;
  element.replaceChildren(...fresh.childNodes);
  if (!focused?.do) return;
  const buttons = [.../** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll("[data-do]"))];
  (buttons.find(({ dataset }) => dataset.do === focused.do && dataset.key === focused.key) ?? buttons[0])?.focus({ preventScroll: true });
}

/** @param {string} source */
function formulaOf(source) {
  const image = /** @type {HTMLImageElement} */ (make("img", { class: "formula", alt: source, src: `formula.svg?text=${encodeURIComponent(source)}` }));
  image.onload = () => (image.style.width = `${image.naturalWidth / FORMULA_SIZE}em`);
  return image;
}

/**
 * The picture that a text names, if it names one.
 * @param {string} name
 */
function pictureOf(name) {
  return PICTURE_NAME.test(name) ? [make("img", { class: "picture", alt: name, src: `picture?text=${encodeURIComponent(name)}` })] : [];
}

/**
 * A text of the teacher's own, with its formulas set, or the picture that it names.
 * @param {string} text
 * @returns {Child[]}
 */
function typeset(text) {
  if (PICTURE_NAME.test(text)) return pictureOf(text);
  return text.split(/\\\((.*?)\\\)/s).map((piece, index) => (index % 2 ? formulaOf(piece) : piece));
}

/**
 * A request that fails is dropped: the page then shows that the server is lost, and that nothing has changed.
 * @param {string} address
 * @param {object} [body]
 */
function post(address, body) {
  return fetch(address, { method: "POST", body: JSON.stringify(body) }).catch(() => {});
}

/**
 * @param {Status} status
 * @param {object} body An `Order` of `src/desktop/class/orders.rs`.
 */
function order(status, body) {
  return post(`order?lesson=${status.lesson}`, body);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
function openDialog(title, ...children) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  const close = button("plain", "closeDialog", "", "✕");
  close.ariaLabel = say("Close", "Cerrar");
  dialog.replaceChildren(make("div", "heading", make("h2", { id: "dialog-title" }, make("bdi", "", title)), close), ...children);
  if (!dialog.open) dialog.showModal();
}

actions.closeDialog = () => /** @type {HTMLDialogElement} */ (byId("dialog")).close();
