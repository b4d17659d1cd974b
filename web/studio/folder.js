// Where the open lesson's files are kept: in the browser or, under `escena edit`, on the disk. The engine has them all either way.
import { program } from "./dom.js";
import { ask, askWithFile } from "./engine.js";
import * as storage from "./storage.js";

/**
 * @typedef {object} Folder
 * @property {string} scene The scene's path.
 * @property {(path: string, base: string, text: string) => Promise<string | null>} swap Saves a text unless someone else has
 *   changed it from `base`, and then promises theirs.
 * @property {(paths: string[]) => Promise<void>} keep Keeps files that the engine has just written.
 * @property {(title: string) => void} setTitle
 * @property {(onChange: () => void) => void} watch Calls `onChange` when the engine has files that were changed elsewhere.
 */

/** How often the disk is looked at, in milliseconds. */
const POLL = 400;

/** @returns {Folder} */
export function folderOnDisk() {
  const scene = program?.scene ?? "";
  return {
    scene,
    swap: (path, base, text) => ask({ do: "write", path, base, text }),
    keep: async () => {},
    setTitle() {},
    watch(onChange) {
      let known = "";
      const look = async () => {
        const now = await ask({ do: "changes", path: scene }).catch(() => known);
        if (now !== known) onChange();
        known = now;
        setTimeout(look, POLL);
      };
      void look();
    },
  };
}

/** @param {storage.StoredFile} file */
async function giveToEngine({ path, bytes, text }) {
  if (bytes) await askWithFile({ do: "put", path, replaces: true }, new Uint8Array(bytes));
  if (text !== undefined) await ask({ do: "write", path, text });
}

/**
 * @param {storage.Lesson} lesson
 * @returns {Folder}
 */
export function folderInBrowser(lesson) {
  const otherTabs = new BroadcastChannel(`escena studio ${lesson.id}`);
  const touched = () => Object.assign(lesson, { changed: Date.now() });
  /** @type {Set<string>} The files that the browser has refused so far. No later write counts as stored until they are. */
  const unkept = new Set();

  /** @param {string[]} paths */
  async function keep(paths) {
    paths.forEach((path) => unkept.add(path));
    // Another tab may have deleted the lesson. Working on it here brings it back, whole.
    if (!await storage.hasLesson(lesson.id)) (await ask({ do: "files" })).forEach((/** @type {string} */ path) => unkept.add(path));
    const wanted = [...unkept];
    if (wanted.length === 0) return;
    const read = async (/** @type {string} */ path) => ({ lesson: lesson.id, path, bytes: (await askWithFile({ do: "get", path })).file.buffer });
    await storage.store(touched(), await Promise.all(wanted.map(read)));
    wanted.forEach((path) => unkept.delete(path));
    otherTabs.postMessage(wanted);
  }

  return {
    scene: lesson.scene,
    keep,
    async swap(path, base, text) {
      // The engine gets the text whatever the browser does with it, so that it can still be played and downloaded.
      ask({ do: "write", path, text }).catch(() => {});
      await keep([]);
      const theirs = await storage.swapText(touched(), path, base, text);
      if (theirs === null) otherTabs.postMessage([path]);
      else await ask({ do: "write", path, text: theirs });
      return theirs;
    },
    setTitle(title) {
      if (title !== lesson.title) keep([]).then(() => storage.store(Object.assign(lesson, { title }), [])).catch(() => {});
    },
    watch(onChange) {
      otherTabs.onmessage = async ({ data: paths }) => {
        for (const path of paths) {
          const file = await storage.storedFile(lesson.id, path);
          if (file) await giveToEngine(file);
        }
        onChange();
      };
    },
  };
}

/** @param {storage.Lesson} lesson */
export async function reopen(lesson) {
  for (const file of await storage.allFiles(lesson.id)) await giveToEngine(file);
  return folderInBrowser(lesson);
}
