// A pupil's page. It says who is playing, keeps the game in the browser, and sends the record until the server has it.
/* global FIRST_FACTS, RETRY_DELAY, TAB_KEY, say, describeMark, showNotice, showCover, readItem, writeItem, reportOnLeaving,
   followServer, pause, findPupil, keepPupil, sendReport, sendStrandedMarks */

/** The gap between two reports, in milliseconds. */
const REPORT_GAP = 70;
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
const latestPupil = () => findPupil(tabLesson, pupilAtOpening.name) ?? pupilAtOpening;
/** The attempt that this tab last read or wrote. */
let knownAttempt = pupilAtOpening.attempt;
/** @type {Progress | undefined} */
let lastProgress;
/** @type {Progress | undefined} What has come since the class ended, in case it goes on. */
let waitingProgress;
let isSending = false;
let facts = FIRST_FACTS;
/** The door is closed, and this pupil had not come in. */
let isShutOut = Boolean(facts.room?.isDoorClosed) && !pupilAtOpening.mark;
/** What the pupil was last told about the mark. */
let lastNews = "";

const hasEnded = () => facts.lesson !== tabLesson || facts.room?.phase === "ended";
const nameElement = Object.assign(document.createElement("bdi"), { textContent: pupilAtOpening.newName ?? pupilName });
const goToJoin = () => location.assign(location.pathname);

/** Shows who is playing, with a way to hand the device to someone else. */
function showBar() {
  const bar = document.createElement("header");
  bar.style.cssText = `display:flex;gap:4px;align-items:center;justify-content:center;box-sizing:border-box;height:${BAR_HEIGHT}px;
    padding:0 48px;color:#fff;font:15px system-ui,sans-serif;white-space:nowrap`;
  nameElement.style.cssText = "overflow:hidden;text-overflow:ellipsis;font-weight:600";
  const link = Object.assign(document.createElement("a"), { href: location.pathname, textContent: say("Not you?", "¿No eres tú?") });
  link.style.cssText = `padding:0 12px;color:#5fe0c8;line-height:${BAR_HEIGHT}px`;
  bar.append(nameElement, link);
  document.body.prepend(bar);
}

/** Why the pupil cannot play now, or an empty text if they can. */
function reasonToWait() {
  const score = facts.you ? describeMark(facts.you.mark) : "";
  if (hasEnded()) return say("This class has ended.", "Esta clase ha terminado.") + (score ? `\n${say("Your mark", "Tu nota")}: ${score}` : "");
  if (facts.you?.isRemoved) return say("Your teacher has taken you off this class's list.", "Tu docente te ha quitado de la lista de esta clase.");
  if (isShutOut) return say("The door is closed.\nAsk your teacher to let you in.", "La puerta está cerrada.\nPide a tu docente que te deje entrar.");
  if (facts.room?.phase === "paused") return say("Paused.\nLook at your teacher.", "En pausa.\nAtiende a tu docente.");
  return facts.room?.phase === "lobby" ? say("Ready!\nWait for your teacher to start.", "¡Listo!\nEspera a que tu docente empiece.") : "";
}

/** Does what the teacher asks of the room. */
function followRoom() {
  const reason = reasonToWait();
  const isOwnLesson = facts.lesson === tabLesson;
  showCover(reason, isOwnLesson ? undefined : { label: say("Join the new class", "Entrar en la nueva clase"), act: goToJoin });
  nameElement.textContent = facts.you?.name ?? nameElement.textContent;
  const lead = { isPaused: reason !== "", ...(isOwnLesson ? { step: facts.room?.step, accepted: facts.accepted } : {}) };
  window.escena?.scenes[0]?.lead(lead).catch(() => {});
}

/** @param {Facts} next */
function takeFacts(next) {
  // What has just been answered still counts.
  window.escena?.scenes[0]?.report();
  const earlierStep = facts.room?.step;
  facts = next;
  const pupil = latestPupil();
  if (facts.you && facts.you.name !== (pupil.newName ?? pupil.name)) keepPupil({ ...pupil, newName: facts.you.name });
  if (waitingProgress) takeProgress(waitingProgress);
  followRoom();
  if (earlierStep !== facts.room?.step && !reasonToWait()) {
    const held = say("Your teacher is keeping the class at this step", "Tu docente mantiene a la clase en este paso");
    showNotice(facts.room?.step ? held : say("You can go on at your own pace", "Puedes seguir a tu ritmo"), { seconds: 4 });
  }
}

/**
 * Says that the pupil is in the class, or that the teacher has the final mark, unless that has been said.
 * @param {Mark} mark
 */
function showReceipt(mark) {
  const score = describeMark(mark);
  const isFinal = mark.finished || hasEnded();
  const receipt = isFinal
    ? say("Finished. Your teacher has your mark", "Terminado. Tu docente ya tiene tu nota") + (score ? `: ${score}` : "")
    : say("You are in the class, ", "Ya estás en la clase, ") + nameElement.textContent;
  if (receipt !== lastNews) showNotice(receipt, { seconds: isFinal ? 5 : 2.5 });
  lastNews = receipt;
}

/** @param {number} status */
function showTrouble(status) {
  const isFinal = latestPupil().mark?.finished || hasEnded();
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
    if (status === 410) break;
    if ((mark || status === 423) && isShutOut !== (status === 423)) {
      isShutOut = status === 423;
      followRoom();
    }
    if (!mark && !isShutOut) showTrouble(status);
    if (mark && latestPupil().isStored) showReceipt(mark);
    await pause(mark ? REPORT_GAP : RETRY_DELAY * (0.5 + Math.random()));
  }
  isSending = false;
}

/** @param {Progress} progress */
function takeProgress(progress) {
  waitingProgress = hasEnded() ? progress : undefined;
  if (waitingProgress) return;
  const { mark, record, step } = progress;
  const isNews = !lastProgress || JSON.stringify([mark, record, step]) !== JSON.stringify([lastProgress.mark, lastProgress.record, lastProgress.step]);
  const pupil = latestPupil();
  // Opening a scene that cannot resume leaves the earlier game stored, in case the teacher undoes the change.
  knownAttempt = lastProgress || !pupil.attempt ? progress.attempt : pupil.attempt;
  lastProgress = progress;
  // The clock keeps the numbers growing even across two tabs of one pupil.
  const sequence = isNews ? Math.max(pupil.sequence + 1, Date.now()) : pupil.sequence;
  keepPupil({ ...pupil, mark, record, step, attempt: knownAttempt, sequence, isStored: pupil.isStored && !isNews });
  void sendUntilStored();
}

function otherAttempt() {
  const { attempt } = latestPupil();
  return attempt === knownAttempt ? null : attempt;
}

writeItem(TAB_KEY, tabLesson, "sessionStorage");
window.escenaOptions = { ...window.escenaOptions, attempt: knownAttempt, otherAttempt, barHeight: BAR_HEIGHT, onProgress: takeProgress };
showBar();
addEventListener("DOMContentLoaded", () => {
  followRoom();
  void window.escena?.ready.then(followRoom);
});
reportOnLeaving(() => latestPupil().isStored || void sendReport(latestPupil()));
void sendUntilStored();
void sendStrandedMarks(pupilAtOpening);
followServer({ onFacts: takeFacts, onLoss() {}, pupil: pupilAtOpening.id });
