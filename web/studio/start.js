// The first screen: a pasted list, dropped files, an example, or a lesson from earlier.
import { askInDialog, button, byId, isSpanish, make, say } from "./dom.js";
import { addFiles, takeDrops } from "./dropping.js";
import { ask } from "./engine.js";
import { Grid } from "./grid.js";
import * as storage from "./storage.js";

/** @type {Record<string, string>} */
const ICONS = {
  flashcards: "🗂️", pairs: "🃏", quiz: "❓", match: "🔗", hangman: "🔤", wordsearch: "🔍", crossword: "✏️", alphabet: "🎡", sorter: "🧺", order: "🔢",
  gaps: "📝", label: "📍", exercise: "➗", cube: "🧊", slide: "🧩", tiles: "🗺️", breakout: "🧱", algebra: "🧮", plot: "📈", triangle: "📐",
};

/** @typedef {(start: { scene: string, files: string[] }) => Promise<void>} Begin Opens a new lesson, whose files the engine has. */

/**
 * @param {Card} card
 * @param {() => unknown} act
 */
function cardButton({ id, title, meaning }, act) {
  const card = button("", act, "card");
  card.append(make("span", { className: "icon", ariaHidden: "true" }, ICONS[id] ?? "▶"), make("b", {}, title), make("small", {}, meaning));
  return card;
}

/**
 * Lets the teacher choose activities for their lists. Each that is chosen is a step of the lesson.
 * @param {Survey} survey
 * @param {Begin} begin
 */
function chooseActivities({ sources }, begin) {
  /** @type {string[]} */
  const lines = [];
  const [chooser, create] = [/** @type {HTMLSelectElement} */ (byId("source")), /** @type {HTMLButtonElement} */ (byId("create"))];
  const grid = new Grid();
  const [checkbox, title] = ["headings", "name"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
  /** @type {Set<number>} The sources whose first row the teacher has said is headings. */
  const withHeadings = new Set();

  /** @param {string} line */
  function finished(line) {
    const number = sources.findIndex(({ offers }) => offers.some((offer) => offer.line === line && offer.takesHeadings));
    return withHeadings.has(number) ? line + sources[number].headings : line;
  }

  function showOffers() {
    byId("offers").replaceChildren(...sources[chooser.selectedIndex].offers.map(({ card, line }) => cardButton(card, () => {
      if (lines.includes(line)) lines.splice(lines.indexOf(line), 1);
      else lines.push(line);
      markChosen();
    })));
    markChosen();
  }

  function markChosen() {
    sources[chooser.selectedIndex].offers.forEach(({ line }, number) => {
      const card = /** @type {HTMLElement} */ (byId("offers").children[number]);
      card.setAttribute("aria-pressed", String(lines.includes(line)));
      card.dataset.step = String(lines.indexOf(line) + 1);
    });
    create.disabled = lines.length === 0;
  }

  async function showSource() {
    const { path, sheet, headings } = sources[chooser.selectedIndex];
    byId("about-headings").hidden = !headings;
    checkbox.checked = withHeadings.has(chooser.selectedIndex);
    showOffers();
    const cells = await ask({ do: "cells", path, sheet }).catch(() => undefined);
    byId("sample").hidden = !cells;
    grid.show(cells?.rows ?? []);
  }

  const nameOf = (/** @type {Survey["sources"][0]} */ { path, sheet }) => (path === "." ? say("The pictures", "Las imágenes") : path) + (sheet && ` › ${sheet}`);
  chooser.replaceChildren(...sources.map((source) => make("option", {}, nameOf(source))));
  Object.assign(chooser, { hidden: sources.length < 2, onchange: showSource });
  checkbox.onchange = () => withHeadings[checkbox.checked ? "add" : "delete"](chooser.selectedIndex);
  create.onclick = async () => begin(await ask({ do: "compose", title: title.value, lines: lines.map(finished) }));
  byId("sample").replaceChildren(grid.element);
  if (document.body.dataset.view !== "choose") history.pushState(null, "");
  document.body.dataset.view = "choose";
  void showSource();
}

/**
 * @param {Survey} survey
 * @param {Begin} begin
 */
async function useFiles(survey, begin) {
  const { scenes, files } = survey;
  if (scenes.length === 0) return chooseActivities(survey, begin);
  const chooser = make("select", { ariaLabel: say("Scene", "Escena") }, ...scenes.map((path) => make("option", {}, path)));
  const choose = () => askInDialog(say("Which scene?", "¿Qué escena?"), [chooser], [say("Open", "Abrir"), say("Cancel", "Cancelar")]);
  if (scenes.length === 1 || await choose() === 0) await begin({ scene: scenes[chooser.selectedIndex], files });
  else await ask({ do: "clear" });
}

/** @param {storage.Lesson[]} lessons */
function showLessons(lessons) {
  const when = new Intl.DateTimeFormat(isSpanish ? "es" : "en-GB", { dateStyle: "medium", timeStyle: "short" });
  byId("earlier").hidden = lessons.length === 0;
  byId("lessons").replaceChildren(...lessons.sort((one, other) => other.changed - one.changed).map(({ id, title, changed }) => {
    async function remove() {
      const question = say(`Delete “${title}” for good?`, `¿Borrar «${title}» para siempre?`);
      if (await askInDialog(question, [], [say("Keep it", "Conservar"), say("Delete", "Borrar")]) !== 1) return;
      await storage.forget(id);
      showLessons(await storage.allLessons());
    }
    const removal = Object.assign(button("✕", remove, "quiet"), { ariaLabel: `${say("Delete", "Borrar")} ${title}` });
    return make("li", {}, make("a", { href: `#${id}` }, make("b", {}, title), make("small", {}, when.format(changed))), removal);
  }));
}

/**
 * @param {storage.Lesson[]} lessons
 * @param {Begin} begin
 */
export async function showStart(lessons, begin) {
  document.body.dataset.view = "start";
  showLessons(lessons);
  const list = /** @type {HTMLTextAreaElement} */ (byId("list"));
  const paste = async (/** @type {string} */ text) => text.trim() && useFiles(await ask({ do: "paste", text }), begin);
  byId("use-list").onclick = () => (list.value.trim() ? paste(list.value) : list.focus());
  document.onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // Part of a list that is being typed is just put in its place.
    if (document.body.dataset.view !== "start" || list.value.trim() || !text.trim().includes("\n")) return;
    event.preventDefault();
    list.value = text;
    void paste(text);
  };
  takeDrops(async (files) => {
    await addFiles(files, "");
    // Files that are of no use must not stay, to be stored with the next lesson.
    const survey = await ask({ do: "survey" }).catch((refusal) => ask({ do: "clear" }).then(() => Promise.reject(refusal)));
    await useFiles(survey, begin);
  });
  byId("back").onclick = () => history.back();
  addEventListener("popstate", async () => {
    if (document.body.dataset.view !== "choose") return;
    await ask({ do: "clear" });
    document.body.dataset.view = "start";
  });
  const open = async (/** @type {string} */ name) => begin(await ask({ do: "example", name }));
  byId("empty").onclick = () => open("");
  list.focus();
  /** @type {Record<string, Card[]>} */
  const { activities, others } = await ask({ do: "examples" });
  byId("examples").replaceChildren(...[...activities, ...others].map((card) => cardButton(card, () => open(card.id))));
}
