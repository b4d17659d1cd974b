// A pupil's page. It says who is playing, keeps the game in the browser, and sends the record until the server has it.
/* global FIRST_FACTS, RETRY_DELAY, TAB_KEY, say, describeMark, showNotice, showCover, readItem, writeItem, reportOnLeaving,
   followServer, pause, findPupil, keepPupil, sendReport, sendStrandedMarks */

/** The gap between two reports, in milliseconds. */
const REPORT_GAP = 150;
const MOST_NAME_CHARACTERS = 60;
const BAR_HEIGHT = 36;

const pupilName = [...(new URLSearchParams(location.search).get("name") || "").trim()].slice(0, MOST_NAME_CHARACTERS).join("");
/** A tab stays with the lesson that it joined, so one that wakes up or reloads later stays out of the next group's. */
const tabLesson = readItem(TAB_KEY, "sessionStorage") ?? FIRST_FACTS.lesson;

/** @returns {Pupil} */
function newPupil() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const id = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return { id, name: pupilName, lesson: tabLesson, sequence: 0, isStored: true, mark: null, record: null, attempt: null };
}

const pupilAtOpening = findPupil(tabLesson, pupilName) ?? newPupil();
/** The pupil as last stored, by this tab or another. */
const latestPupil = () => findPupil(tabLesson, pupilName) ?? pupilAtOpening;
/** The attempt that this tab last read or wrote. */
let knownAttempt = pupilAtOpening.attempt;
/** @type {Progress | undefined} */
let lastProgress;
let isSending = false;
let hasEnded = false;
/** What the pupil was last told about the mark. */
let lastNews = "";

const goToJoin = () => location.assign(location.pathname);

/** Shows who is playing, with a way to hand the device to someone else. */
function showBar() {
  const bar = document.createElement("header");
  bar.style.cssText = `display:flex;gap:4px;align-items:center;justify-content:center;box-sizing:border-box;height:${BAR_HEIGHT}px;
    padding:0 48px;color:#fff;font:15px system-ui,sans-serif;white-space:nowrap`;
  const name = Object.assign(document.createElement("bdi"), { textContent: pupilName });
  name.style.cssText = "overflow:hidden;text-overflow:ellipsis;font-weight:600";
  const link = Object.assign(document.createElement("a"), { href: location.pathname, textContent: say("Not you?", "¿No eres tú?") });
  link.style.cssText = `padding:0 12px;color:#5fe0c8;line-height:${BAR_HEIGHT}px`;
  bar.append(name, link);
  document.body.prepend(bar);
}

function showEnd() {
  if (hasEnded) return;
  window.escena?.scenes[0]?.report();
  hasEnded = true;
  showCover(say("This class has ended.", "Esta clase ha terminado."), { label: say("Join the new class", "Entrar en la nueva clase"), act: goToJoin });
}

/**
 * Says that the pupil is in the class, or that the teacher has the final mark, unless that has been said.
 * @param {Mark} mark
 */
function showReceipt(mark) {
  const score = describeMark(mark);
  const isFinal = mark.finished || hasEnded;
  const receipt = isFinal
    ? say("Finished. Your teacher has your mark", "Terminado. Tu docente ya tiene tu nota") + (score ? `: ${score}` : "")
    : say(`You are in the class, ${pupilName}`, `Ya estás en la clase, ${pupilName}`);
  if (receipt !== lastNews) showNotice(receipt, { seconds: isFinal ? 5 : 2.5 });
  lastNews = receipt;
}

/** @param {number} status */
function showTrouble(status) {
  const isFinal = latestPupil().mark?.finished || hasEnded;
  const texts = new Map([
    [400, say("This name will not do. Go back and write another.", "Este nombre no sirve. Vuelve atrás y escribe otro.")],
    [507, say("The class is full. Tell your teacher.", "La clase está llena. Avisa a tu docente.")],
  ]);
  const usual = isFinal
    ? say("No connection. Leave this page open until your mark has been sent.", "Sin conexión. Deja abierta esta página hasta que se envíe tu nota.")
    : say("No connection. Keep playing: your mark will be sent later.", "Sin conexión. Sigue jugando: tu nota se enviará después.");
  const text = texts.get(status) || usual;
  // During play the notice goes away, so that it does not cover the game.
  if (text !== lastNews) showNotice(text, { isTrouble: true, seconds: isFinal ? undefined : 6 });
  lastNews = text;
}

/** Sends the record, and any that follow it, until the server has the latest. */
async function sendUntilStored() {
  if (isSending) return;
  isSending = true;
  while (!latestPupil().isStored) {
    const { status, mark } = await sendReport(latestPupil());
    if (status === 410) {
      showEnd();
      break;
    }
    if (!mark) showTrouble(status);
    else if (latestPupil().isStored) showReceipt(mark);
    await pause(mark ? REPORT_GAP : RETRY_DELAY * (0.5 + Math.random()));
  }
  isSending = false;
}

/** @param {Progress} progress */
function takeProgress(progress) {
  if (hasEnded) return;
  const { mark, record } = progress;
  const isNews = !lastProgress || JSON.stringify([mark, record]) !== JSON.stringify([lastProgress.mark, lastProgress.record]);
  const pupil = latestPupil();
  // Opening a scene that cannot resume leaves the earlier game stored, in case the teacher undoes the change.
  knownAttempt = lastProgress || !pupil.attempt ? progress.attempt : pupil.attempt;
  lastProgress = progress;
  // The clock keeps the numbers growing even across two tabs of one pupil.
  const sequence = isNews ? Math.max(pupil.sequence + 1, Date.now()) : pupil.sequence;
  keepPupil({ ...pupil, mark, record, attempt: knownAttempt, sequence, isStored: pupil.isStored && !isNews });
  void sendUntilStored();
}

function otherAttempt() {
  const { attempt } = latestPupil();
  return attempt === knownAttempt ? null : attempt;
}

writeItem(TAB_KEY, tabLesson, "sessionStorage");
window.escenaOptions = { ...window.escenaOptions, attempt: knownAttempt, otherAttempt, barHeight: BAR_HEIGHT, onProgress: takeProgress };
showBar();
if (tabLesson !== FIRST_FACTS.lesson) showEnd();
reportOnLeaving(() => latestPupil().isStored || void sendReport(latestPupil()));
void sendUntilStored();
void sendStrandedMarks(pupilAtOpening);
followServer({ onFacts: ({ lesson }) => lesson === tabLesson || showEnd(), onLoss() {} });
