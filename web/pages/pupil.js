// A pupil's page. It keeps the game in the browser, and sends each mark until the server has stored it.
// Plain http is not a secure context, so this script uses no API that needs one.
/* global FIRST_FACTS, say, describeMark, showNotice, followServer, fetchWithin, pause */

/**
 * @typedef {object} Pupil What the browser keeps of one pupil in one scene.
 * @property {string} id
 * @property {string | null} lesson The lesson that last stored the mark.
 * @property {number} sequence The sequence number of the latest mark.
 * @property {boolean} isStored Whether the server has stored the latest mark.
 * @property {Mark | null} mark
 * @property {string | null} attempt
 */

/** In milliseconds: the gap between two reports, the delay before a retry, and the longest wait for an answer. */
const REPORT_GAP = 150;
const RETRY_DELAY = 1000;
const LONGEST_REPORT = 8000;
const MOST_NAME_CHARACTERS = 60;

const pupilName = [...(new URLSearchParams(location.search).get("name") || "").trim()].slice(0, MOST_NAME_CHARACTERS).join("");
/** The pupil's key in the browser's storage. The 1 is the version of the stored format. */
const PUPIL_KEY = `escena.class.1:${FIRST_FACTS.scene}\n${pupilName.toLowerCase()}`;

/**
 * The stored pupil of this name, or a new one. A game from an earlier lesson is resumed only if its mark has yet to be
 * stored, or if this same tab was playing it.
 * @returns {Pupil}
 */
function findPupil() {
  try {
    /** @type {Pupil} */
    const kept = JSON.parse(localStorage.getItem(PUPIL_KEY) || "");
    if (kept.id && (kept.lesson === FIRST_FACTS.lesson || !kept.isStored || sessionStorage.getItem(PUPIL_KEY))) return kept;
  } catch {
    // Nothing is kept, or the browser forbids it.
  }
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const id = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return { id, lesson: null, sequence: 0, isStored: false, mark: null, attempt: null };
}

const pupil = findPupil();
/** @type {Progress | undefined} */
let lastProgress;
let isSending = false;
/** What the pupil was last told about the mark. */
let lastNews = "";

function keepPupil() {
  try {
    localStorage.setItem(PUPIL_KEY, JSON.stringify(pupil));
    sessionStorage.setItem(PUPIL_KEY, "playing");
  } catch {
    // Without storage, the game lasts only as long as the page does.
  }
}

/** Sends the mark once, and gives the status of the answer, or 0 if none came. */
async function sendMark() {
  const { id, sequence, mark } = pupil;
  const body = JSON.stringify({ scene: FIRST_FACTS.scene, pupil: id, name: pupilName, sequence, mark });
  try {
    const headers = { "content-type": "application/json" };
    const response = await fetchWithin("report", LONGEST_REPORT, { method: "POST", headers, body, keepalive: true });
    if (response.ok) {
      // A school's login page may answer in the server's place. Its answer is not JSON, so this throws and we retry.
      pupil.lesson = (await response.json()).lesson;
      pupil.isStored = pupil.sequence === sequence;
      keepPupil();
    }
    return response.status;
  } catch {
    return 0;
  }
}

/** Says that the pupil is in the class, or that the teacher has the final mark, unless that has been said. */
function showReceipt() {
  const mark = pupil.mark && describeMark(pupil.mark);
  const receipt = pupil.mark?.finished
    ? say("Finished. Your teacher has your mark", "Terminado. Tu docente ya tiene tu nota") + (mark ? `: ${mark}` : "")
    : say(`You are in the class, ${pupilName}`, `Ya estás en la clase, ${pupilName}`);
  if (receipt !== lastNews) showNotice(receipt, { seconds: pupil.mark?.finished ? 5 : 2.5 });
  lastNews = receipt;
}

/** @param {number} status */
function showTrouble(status) {
  const texts = new Map([
    [400, say("This name will not do. Go back and write another.", "Este nombre no sirve. Vuelve atrás y escribe otro.")],
    [507, say("The class is full. Tell your teacher.", "La clase está llena. Avisa a tu docente.")],
  ]);
  const usual = pupil.mark?.finished
    ? say("No connection. Leave this page open until your mark has been sent.", "Sin conexión. Deja abierta esta página hasta que se envíe tu nota.")
    : say("No connection. Keep playing: your mark will be sent later.", "Sin conexión. Sigue jugando: tu nota se enviará después.");
  const text = texts.get(status) || usual;
  // During play the notice goes away, so that it does not cover the game.
  if (text !== lastNews) showNotice(text, { isTrouble: true, seconds: pupil.mark?.finished ? undefined : 6 });
  lastNews = text;
}

/** Sends the mark, and any that follow it, until the server has the latest. */
async function sendUntilStored() {
  if (isSending || !pupil.mark) return;
  isSending = true;
  while (!pupil.isStored) {
    const status = await sendMark();
    if (status !== 200) showTrouble(status);
    else if (pupil.isStored) showReceipt();
    await pause(status === 200 ? REPORT_GAP : RETRY_DELAY * (0.5 + Math.random()));
  }
  isSending = false;
}

function announceMark() {
  // The clock keeps the numbers growing even across two tabs of one pupil.
  pupil.sequence = Math.max(pupil.sequence + 1, Date.now());
  pupil.isStored = false;
  keepPupil();
  void sendUntilStored();
}

/** @param {Progress} progress */
function takeProgress(progress) {
  const { mark, attempt } = progress;
  const isFirst = !lastProgress;
  // A scene that cannot resume starts from nothing. The earlier mark stands until the pupil earns another.
  const isNewMark = lastProgress
    ? JSON.stringify(mark) !== JSON.stringify(lastProgress.mark)
    : !pupil.mark || (attempt !== null && attempt === pupil.attempt);
  lastProgress = progress;
  if (isNewMark) pupil.mark = { ...mark, finished: mark.finished || Boolean(pupil.mark?.finished && !pupil.isStored) };
  pupil.attempt = attempt ?? pupil.attempt;
  if (isNewMark || isFirst) announceMark();
  else keepPupil();
}

/** Sends the latest mark when the page is hidden, since a phone may then close it with no further warning. */
function leave() {
  window.escena?.scenes[0]?.report();
  if (!pupil.isStored && pupil.mark) void sendMark();
}

window.escenaOptions = { ...window.escenaOptions, attempt: pupil.attempt, onProgress: takeProgress };
document.addEventListener("visibilitychange", () => document.hidden && leave());
addEventListener("pagehide", leave);
followServer({
  onFacts({ lesson }) {
    // Join a new lesson only while visible, so that a page left open in a pocket stays out of the next class.
    if (lesson !== pupil.lesson && pupil.isStored && !document.hidden) announceMark();
  },
  onLoss() {},
});
