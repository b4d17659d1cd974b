// The studio's page. It shows and stores; all that it knows of scenes comes from the engine.
//
// | Script | Job |
// |---|---|
// | `engine`, `worker` | The line to the engine |
// | `storage`, `folder`, `texts` | Keeping the work: the database, a lesson's files, and an open text |
// | `start`, `dropping` | The first screen, and files that are dropped or chosen |
// | `workspace`, `tabs`, `share` | The screen on which a lesson is written |
// | `editor`, `language`, `problems`, `grid` | CodeMirror with the language server; a list's cells |
// | `preview`, `frame`, `pointing` | The playing scene |
import { byId, program, say, tell, translatePage } from "./dom.js";
import { folderInBrowser, folderOnDisk, reopen } from "./folder.js";
import { showStart } from "./start.js";
import { allLessons } from "./storage.js";
import { showWorkspace } from "./workspace.js";

/** @type {import("./start.js").Begin} */
async function begin({ scene, files }) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  history[document.body.dataset.view === "choose" ? "replaceState" : "pushState"](null, "", `#${id}`);
  // This asks the browser not to clear the lessons when it is short of room.
  void navigator.storage?.persist?.().catch(() => {});
  await showWorkspace(folderInBrowser({ id, title: scene, scene, changed: Date.now() }), files);
}

async function main() {
  translatePage();
  // A refusal is worded for the teacher, so whatever fails with one shows it.
  addEventListener("unhandledrejection", ({ reason }) => tell(reason instanceof Error ? reason.message : String(reason)));
  if (program) {
    byId("home").removeAttribute("href");
    return showWorkspace(folderOnDisk(), []);
  }
  // The engine holds one lesson's files, so each lesson has a page of its own.
  addEventListener("hashchange", () => location.reload());
  const lessons = await allLessons().catch(() => {
    tell(say("This browser will not store your work. You can still make a lesson and download it.",
      "Este navegador no guarda tu trabajo. Aun así puedes crear una lección y descargarla."), { lasting: true });
    return [];
  });
  const lesson = lessons.find(({ id }) => `#${id}` === location.hash);
  return lesson ? showWorkspace(await reopen(lesson), []) : showStart(lessons, begin);
}

void main();
