// Reports a pupil's progress to a SCORM 1.2 platform, and carries on from the last attempt. It runs before the player.
/* global MAX_GRADE, say, showNotice, showCover, readItem, writeItem, reportOnLeaving, keepWorkInBrowser, findPlatform, makeOutbox */

/**
 * @typedef {object} Copy The browser's copy of a pupil's latest work, for another tab, or in case it never arrives.
 * @property {string | null} attempt
 * @property {number} grade The least that the platform must hold.
 * @property {number} time When it was written, in milliseconds since 1970.
 * @property {string | null} unsentAfter While the work is unsent, the attempt that the platform was last known to have.
 */

/** The most characters that `cmi.suspend_data` can hold, less one for the space of its stand-in. */
const ATTEMPT_ROOM = 4095;
/** The most characters in the id or the response of an interaction, likewise. */
const INTERACTION_ROOM = 250;
/** The milliseconds before committing a change that leaves the mark alone. */
const COMMIT_DELAY = 2000;

/**
 * A question as the id of an interaction, which can have only ASCII and no spaces.
 * @param {string} question
 */
function interactionId(question) {
  const words = question.normalize("NFD").replace(/\p{M}/gu, "").match(/[\w+*/^=.-]+/g) ?? ["question"];
  return words.join("_").slice(0, INTERACTION_ROOM);
}

/**
 * What the platform holds, on the scale of `MAX_GRADE`, or -1 if it holds no score. An earlier package may have used
 * another scale.
 * @param {string} raw
 * @param {string} max
 */
function heldGrade(raw, max) {
  if (raw.trim() === "" || !Number.isFinite(Number(raw))) return -1;
  const grade = Number(max) > 0 && Number(max) !== MAX_GRADE ? (Number(raw) * MAX_GRADE) / Number(max) : Number(raw);
  return Math.min(Math.round(grade * 100) / 100, MAX_GRADE);
}

function askToEnterAgain() {
  showCover(say(
    "This page is out of date, so nothing done here would count. Go back to the course and enter the activity again.",
    "Esta página ha caducado, así que nada de lo que hagas aquí contaría. Vuelve al curso y entra otra vez en la actividad.",
  ));
}

/** @param {Platform} platform A platform on which `LMSInitialize` has succeeded. */
function reportTo(platform) {
  const get = (/** @type {string} */ name) => String(platform.LMSGetValue(name) ?? "");
  /** The attempt that the platform is known to have. */
  let delivered = get("cmi.suspend_data").trim();
  if (get("cmi.core.credit") === "no-credit" || ["review", "browse"].includes(get("cmi.core.lesson_mode"))) {
    // Moodle would store whatever it was given, even by `LMSFinish`.
    window.escenaOptions = { ...window.escenaOptions, attempt: delivered };
    showNotice(say("This is a review, so your grade will not change.", "Esto es un repaso, así que tu nota no cambiará."), { seconds: 6 });
    return;
  }

  const openedAt = Date.now();
  // The address of a package in Moodle has a number that changes with each upload.
  const copyKey = `escena.platform.1:${location.pathname.replace(/\/content\/\d+\//, "/")}\n${get("cmi.core.student_id")}`;
  /** @type {Copy | null} */
  const left = readItem(copyKey);
  const unsent = left?.unsentAfter === delivered ? left : null;
  const held = heldGrade(get("cmi.core.score.raw"), get("cmi.core.score.max"));
  /** The grade never goes below what the platform held, or what another tab has reported since. */
  let leastGrade = Math.max(held, unsent?.grade ?? -1);
  let grade = held;
  let attempt = unsent?.attempt ?? delivered;
  // A platform with a pass mark turns `completed` into `passed` or `failed`.
  let isCompleted = ["completed", "passed", "failed"].includes(get("cmi.core.lesson_status"));
  let interactionCount = Number(get("cmi.interactions._count")) || 0;
  const reportedReplies = new Set();
  /** @type {Progress | undefined} */
  let last;
  /** The time of the copy that this tab last read or wrote. */
  let copyTime = openedAt;
  let commitTimer = 0;
  let hasWarned = false;
  let hasEnded = false;

  const outbox = makeOutbox(platform, () => {
    delivered = attempt;
    const copy = readItem(copyKey);
    if (copy?.time === copyTime) writeItem(copyKey, { ...copy, unsentAfter: null });
  });

  /** The attempt that another tab has written since this one opened. */
  function otherAttempt() {
    /** @type {Copy | null} */
    const copy = readItem(copyKey);
    if (!copy || copy.time <= copyTime) return null;
    copyTime = copy.time;
    leastGrade = Math.max(leastGrade, copy.grade);
    return copy.attempt;
  }

  /** @param {string} line */
  function suspend(line) {
    // If the game does not fit, keep the last one that did, since a truncated game could not be loaded.
    if (line.length <= ATTEMPT_ROOM) {
      attempt = line;
      outbox.set("cmi.suspend_data", line);
    } else if (!hasWarned) {
      hasWarned = true;
      const text = say(
        "This game is too long for the platform to keep. Your mark counts, but finish before you leave.",
        "Esta partida es demasiado larga para que la plataforma la guarde. Tu nota cuenta, pero termina antes de salir.",
      );
      showNotice(text, { isTrouble: true, seconds: 10 });
    }
  }

  /** @param {Progress["replies"][0]} reply */
  function addInteraction({ question, given, right, answer }) {
    const name = `cmi.interactions.${interactionCount++}`;
    outbox.set(`${name}.id`, interactionId(question));
    outbox.set(`${name}.type`, "fill-in");
    if (answer) outbox.set(`${name}.correct_responses.0.pattern`, answer.slice(0, INTERACTION_ROOM));
    outbox.set(`${name}.student_response`, given.slice(0, INTERACTION_ROOM));
    outbox.set(`${name}.result`, right ? "correct" : "wrong");
  }

  /**
   * Reports the mark, and returns whether the platform lacked it. A scene that is finished as it opens has earned that.
   * @param {Progress} progress
   */
  function reportMark({ mark, percent, isEarned }) {
    const own = percent !== null && (isEarned || mark.finished) ? Math.round(percent * MAX_GRADE) / 100 : -1;
    const isNewGrade = Math.max(own, leastGrade) !== grade;
    const isNewlyCompleted = mark.finished && !isCompleted;
    if (isNewGrade) {
      grade = Math.max(own, leastGrade);
      outbox.set("cmi.core.score.min", "0");
      outbox.set("cmi.core.score.max", String(MAX_GRADE));
      outbox.set("cmi.core.score.raw", String(Math.max(grade, 0)));
    }
    if (isNewlyCompleted) {
      isCompleted = true;
      outbox.set("cmi.core.lesson_status", "completed");
    }
    return isNewGrade || isNewlyCompleted;
  }

  /**
   * The first progress is what the scene opened with, of which only work that never arrived is news.
   * @param {Progress} progress
   */
  function onProgress(progress) {
    if (hasEnded) return;
    const hasNewMark = reportMark(progress);
    const replies = progress.replies.filter(({ id }) => !reportedReplies.has(id));
    replies.forEach(({ id }) => reportedReplies.add(id));
    if (last) replies.forEach(addInteraction);
    const line = last ? progress.attempt !== last.attempt && progress.attempt : unsent?.attempt;
    const isUrgent = !last || hasNewMark || replies.length > 0;
    last = progress;
    if (line) suspend(line);
    if (line || hasNewMark) {
      copyTime = Math.max(copyTime + 1, Date.now());
      writeItem(copyKey, { attempt, grade, time: copyTime, unsentAfter: delivered });
    }
    if (isUrgent) {
      outbox.commitAtPause();
    } else if (!commitTimer) {
      commitTimer = setTimeout(() => {
        commitTimer = 0;
        if (!hasEnded) outbox.commitAtPause();
      }, COMMIT_DELAY);
    }
  }

  /** Ends the session. A tab that has done nothing new sends no score, and so cannot undo another's. */
  function finish() {
    if (hasEnded) return;
    hasEnded = true;
    const isBehind = otherAttempt() !== null || leastGrade > grade;
    outbox.commit({ isLast: !isBehind });
    platform.LMSFinish("");
  }

  // Set this at the start, since a phone may close the page with no warning.
  outbox.set("cmi.core.exit", "suspend");
  if (!isCompleted) outbox.set("cmi.core.lesson_status", "incomplete");
  window.escenaOptions = { ...window.escenaOptions, attempt, attemptRoom: ATTEMPT_ROOM, otherAttempt, onProgress };
  reportOnLeaving(() => hasEnded || outbox.commit());
  addEventListener("pagehide", finish);
  // The Back button can bring back a page whose session has ended.
  addEventListener("pageshow", (event) => event.persisted && askToEnterAgain());
}

/**
 * Whether the Back button has brought a platform's page from the cache, with the values of an earlier visit in it.
 * @param {Window} home
 */
function isFromCache(home) {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (home.performance.getEntriesByType("navigation"));
  return navigation?.type === "back_forward";
}

const found = findPlatform();
if (found && isFromCache(found.home)) askToEnterAgain();
else if (found && String(found.platform.LMSInitialize("")) === "true") reportTo(found.platform);
else keepWorkInBrowser();
