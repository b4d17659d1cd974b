// The teacher's lessons in the browser's database. Each write is complete in itself, so a tab may be closed at any moment.

/** The version of the stored format. `tests/fixtures/studio-1.json` has its records. */
const VERSION = 1;

/**
 * @typedef {{ id: string, title: string, scene: string, changed: number }} Lesson
 * @typedef {object} StoredFile
 * @property {string} lesson
 * @property {string} path
 * @property {ArrayBuffer} [bytes] The file as it came.
 * @property {string} [text] What it has been edited to. It is written in the encoding of `bytes`.
 */

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const outcome = (request) => new Promise((done, fail) => Object.assign(request, { onsuccess: () => done(request.result), onerror: () => fail(request.error) }));

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

async function open() {
  const request = indexedDB.open("escena studio", VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("lessons", { keyPath: "id" });
    request.result.createObjectStore("files", { keyPath: ["lesson", "path"] });
  };
  const database = await outcome(request);
  // A newer studio in another tab must be able to upgrade the database.
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Does some work as one transaction, and promises its result once that is stored.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(lessons: IDBObjectStore, files: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  const transaction = (await (opening ??= open())).transaction(["lessons", "files"], mode);
  const stored = new Promise((done, fail) => Object.assign(transaction, { oncomplete: done, onabort: () => fail(transaction.error) }));
  const [result] = await Promise.all([work(transaction.objectStore("lessons"), transaction.objectStore("files")), stored]);
  return result;
}

/** @param {string} lesson */
const filesOf = (lesson) => IDBKeyRange.bound([lesson], [lesson, []]);

/** @returns {Promise<Lesson[]>} */
export const allLessons = () => transact("readonly", (lessons) => outcome(lessons.getAll()));

/** @type {(lesson: string) => Promise<number>} */
export const hasLesson = (lesson) => transact("readonly", (lessons) => outcome(lessons.count(lesson)));

/** @type {(lesson: string) => Promise<StoredFile[]>} */
export const allFiles = (lesson) => transact("readonly", (_, files) => outcome(files.getAll(filesOf(lesson))));

/** @type {(lesson: string, path: string) => Promise<StoredFile | undefined>} */
export const storedFile = (lesson, path) => transact("readonly", (_, files) => outcome(files.get([lesson, path])));

/** @type {(lesson: Lesson, added: StoredFile[]) => Promise<void>} */
export const store = (lesson, added) => transact("readwrite", async (lessons, files) => {
  lessons.put(lesson);
  added.forEach((file) => files.put(file));
});

/**
 * Stores a text, unless another tab has changed it from `base`. Then it promises what that tab has stored.
 * @type {(lesson: Lesson, path: string, base: string, text: string) => Promise<string | null>}
 */
export const swapText = (lesson, path, base, text) => transact("readwrite", async (lessons, files) => {
  /** @type {StoredFile | undefined} */
  const earlier = await outcome(files.get([lesson.id, path]));
  if (earlier?.text !== undefined && earlier.text !== base) return earlier.text;
  files.put({ ...earlier, lesson: lesson.id, path, text });
  lessons.put(lesson);
  return null;
});

/** @param {string} lesson */
export const forget = (lesson) => transact("readwrite", async (lessons, files) => {
  lessons.delete(lesson);
  files.delete(filesOf(lesson));
});
