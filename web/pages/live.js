// Keeps a served page's scene up to date: it hears of each save, fetches the files that have changed, and reloads.
/* global FIRST_FACTS, pause, fetchWithin */
/* exported followServer */

/**
 * @typedef {{ path: string, digest: string, size: string | null }} ListedFile
 * @typedef {{ title: string, files: ListedFile[], folders: string[], needsWholePlayer: boolean }} Edition
 */

/** A socket that has been silent for this many milliseconds is dead, since the server sends every five seconds. */
const LONGEST_SILENCE = 12000;
const RECONNECT_DELAY = 700;
/** A file that has not come in this many milliseconds is asked for again. */
const LONGEST_FETCH = 60000;
/** How many milliseconds a reload waits for an answer to be finished, and how often it looks. */
const [LONGEST_TYPING, TYPING_POLL] = [120000, 500];

/**
 * Makes a script element of the kind in which the page stores the scene's files and folders.
 * @param {string} type
 * @param {Record<string, string>} data
 */
function holder(type, data) {
  const element = document.createElement("script");
  element.type = type;
  Object.assign(element.dataset, data);
  return element;
}

/** @param {ListedFile} file */
async function fetchFile({ path, digest, size }) {
  const response = await fetchWithin(`files/${digest}`, LONGEST_FETCH);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((done, fail) => Object.assign(reader, { onload: done, onerror: fail }));
  const element = holder("escena/file", size ? { path, digest, size } : { path, digest });
  element.textContent = String(reader.result).split(",")[1] || "";
  return element;
}

/**
 * Fetches an edition's new files, swaps them into the page once all have arrived, and reloads the scene if any differ.
 * @param {Edition} edition
 */
async function takeEdition({ title, files, folders }) {
  const held = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("script[type^='escena/']"))];
  const byName = new Map(held.map((element) => [`${element.dataset.digest || ""}/${element.dataset.path}`, element]));
  const wanted = new Set(await Promise.all([
    ...folders.map((path) => byName.get(`/${path}`) || holder("escena/folder", { path })),
    ...files.map((file) => byName.get(`${file.digest}/${file.path}`) || fetchFile(file)),
  ]));
  const unwanted = held.filter((element) => !wanted.has(element));
  const added = [...wanted].filter((element) => !element.isConnected);
  if (unwanted.length + added.length === 0) return;
  unwanted.forEach((element) => element.remove());
  document.body.append(...added);
  document.title = title;
  await window.escena?.scenes[0].refresh();
}

/** Reloading the page keeps the pupil's game, but not an answer that is half typed. */
async function reloadBetweenAnswers() {
  const latest = Date.now() + LONGEST_TYPING;
  const isTyping = () => document.activeElement?.matches("input, textarea") && /** @type {HTMLInputElement} */ (document.activeElement).value;
  while (isTyping() && Date.now() < latest) await pause(TYPING_POLL);
  location.reload();
}

/**
 * Listens to the server for as long as the page is open, through sleep, lost networks and restarts.
 * @param {{ onFacts: (facts: Facts) => void, onLoss: () => void, pupil?: string }} listener With the id of a `pupil`, the
 *   server learns that they are there.
 */
function followServer({ onFacts, onLoss, pupil }) {
  /** @type {Edition | undefined} */
  let waiting;
  let isTaking = false;
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = 0;

  /** @param {Edition} edition */
  async function take(edition) {
    waiting = edition;
    if (isTaking) return;
    isTaking = true;
    await window.escena?.ready;
    while (waiting) {
      /** @type {Edition} */
      const next = waiting;
      waiting = undefined;
      try {
        await takeEdition(next);
      } catch {
        // The network has gone, or a later save has replaced a file.
        await pause(RECONNECT_DELAY);
        waiting = waiting || next;
      }
    }
    isTaking = false;
  }

  /** @param {number} milliseconds */
  function connectIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  function sayWhoIsHere() {
    if (pupil && socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ pupil, isHidden: document.hidden }));
  }

  function connect() {
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    socket = new WebSocket(new URL("updates", location.href).href.replace(/^http/, "ws"));
    connectIn(LONGEST_SILENCE);
    socket.onopen = sayWhoIsHere;
    socket.onclose = () => {
      onLoss();
      // A random delay keeps a whole class from reconnecting at once.
      connectIn(RECONNECT_DELAY * (0.5 + Math.random()));
    };
    socket.onmessage = (event) => {
      connectIn(LONGEST_SILENCE);
      const { facts, edition } = JSON.parse(event.data);
      if (facts && facts.scene !== FIRST_FACTS.scene) {
        socket?.close();
        location.reload();
      } else if (facts) {
        onFacts(facts);
      } else if (edition?.needsWholePlayer && document.querySelector("script[src^='escena-small']")) {
        void reloadBetweenAnswers();
      } else if (edition) {
        void take(edition);
      } else {
        sayWhoIsHere();
      }
    };
  }

  if (FIRST_FACTS.seed !== null) window.escenaOptions = { seed: FIRST_FACTS.seed, ...window.escenaOptions };
  addEventListener("DOMContentLoaded", connect);
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => (document.hidden ? sayWhoIsHere() : connect()));
}
