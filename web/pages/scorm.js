// Reports a pupil's progress to a SCORM 1.2 platform, and carries on from the last attempt. It runs before the player.
/* global say, showNotice */

/**
 * @typedef {object} Platform
 * @property {(nothing: "") => unknown} LMSInitialize
 * @property {(nothing: "") => unknown} LMSFinish
 * @property {(nothing: "") => unknown} LMSCommit
 * @property {(name: string) => unknown} LMSGetValue
 * @property {(name: string, value: string) => unknown} LMSSetValue
 */

/** The most characters that `cmi.suspend_data` can hold. */
const MOST_SUSPENDED_CHARACTERS = 4096;
/** The milliseconds before committing a change that leaves the mark alone. A commit may block the page. */
const COMMIT_DELAY = 2000;
/** The most windows to search for the platform, since windows may open each other in a cycle. */
const MOST_WINDOWS = 100;

/**
 * The nearest platform in the frames round this one, or in the windows that opened those.
 * @returns {Platform | undefined}
 */
function findPlatform() {
  /** @type {(Window & { API?: Platform })[]} */
  const windows = [window];
  for (let index = 0; index < Math.min(windows.length, MOST_WINDOWS); index++) {
    const candidate = windows[index];
    try {
      if (candidate.API?.LMSInitialize) return candidate.API;
    } catch {
      // This window is from another site, but its parent or opener may not be.
    }
    const next = [candidate.parent, candidate.opener];
    windows.push(...next.filter((other) => other && !windows.includes(other)));
  }
  return undefined;
}

/**
 * A length of time as SCORM 1.2 writes it, such as 0000:03:07.25.
 * @param {number} milliseconds
 */
function timespan(milliseconds) {
  const hundredths = Math.floor(milliseconds / 10);
  const digits = (/** @type {number} */ number, count = 2) => String(Math.floor(number)).padStart(count, "0");
  const hours = digits(Math.min(hundredths / 360000, 9999), 4);
  return `${hours}:${digits((hundredths / 6000) % 60)}:${digits((hundredths / 100) % 60)}.${digits(hundredths % 100)}`;
}

/** @param {Platform} platform A platform on which `LMSInitialize` has succeeded. */
function reportTo(platform) {
  const get = (/** @type {string} */ name) => String(platform.LMSGetValue(name) ?? "");
  const set = (/** @type {string} */ name, /** @type {string} */ value) => platform.LMSSetValue(name, value);
  const startedAt = Date.now();
  const earlier = { attempt: get("cmi.suspend_data"), score: get("cmi.core.score.raw") };
  const status = get("cmi.core.lesson_status");
  // A platform with a pass mark turns `completed` into `passed` or `failed`.
  let isCompleted = ["completed", "passed", "failed"].includes(status);
  /** @type {Progress | undefined} */
  let last;
  let commitTimer = 0;
  let hasWarned = false;
  let hasEnded = false;

  function commit() {
    clearTimeout(commitTimer);
    commitTimer = 0;
    set("cmi.core.session_time", timespan(Date.now() - startedAt));
    platform.LMSCommit("");
  }

  /** @param {string} attempt */
  function suspend(attempt) {
    // If the game does not fit, keep the last one that did, since a truncated game could not be loaded.
    if (attempt.length <= MOST_SUSPENDED_CHARACTERS) {
      set("cmi.suspend_data", attempt);
    } else if (!hasWarned) {
      hasWarned = true;
      const text = say(
        "This game is too long for the platform to keep. Your mark counts, but finish before you leave.",
        "Esta partida es demasiado larga para que la plataforma la guarde. Tu nota cuenta, pero termina antes de salir.",
      );
      showNotice(text, { isTrouble: true, seconds: 10 });
    }
  }

  /**
   * Reports the progress. An earlier attempt's mark and game stay until the pupil changes them. Otherwise merely
   * opening a scene that cannot resume would wipe out the mark.
   * @param {Progress} progress
   */
  function onProgress(progress) {
    if (hasEnded) return;
    const { mark, percent, attempt } = progress;
    const hasNewScore = last ? percent !== last.percent : earlier.score === "" || attempt === earlier.attempt;
    const hasNewAttempt = last ? attempt !== last.attempt : earlier.attempt === "";
    const isNewlyCompleted = mark.finished && !isCompleted;
    last = progress;
    if (percent !== null && (hasNewScore || isNewlyCompleted)) {
      set("cmi.core.score.min", "0");
      set("cmi.core.score.max", "100");
      set("cmi.core.score.raw", String(percent));
    }
    if (isNewlyCompleted) {
      isCompleted = true;
      set("cmi.core.lesson_status", "completed");
    }
    if (attempt !== null && hasNewAttempt) suspend(attempt);
    if (hasNewScore || isNewlyCompleted) commit();
    else commitTimer = commitTimer || setTimeout(commit, COMMIT_DELAY);
  }

  function flush() {
    if (hasEnded) return;
    window.escena?.scenes.forEach((scene) => scene.report());
    commit();
  }

  // Set this at the start, since a phone may close the page with no warning.
  set("cmi.core.exit", "suspend");
  if (!isCompleted) set("cmi.core.lesson_status", "incomplete");
  window.escenaOptions = { ...window.escenaOptions, attempt: earlier.attempt, onProgress };
  document.addEventListener("visibilitychange", () => document.hidden && flush());
  addEventListener("pagehide", () => {
    flush();
    if (!hasEnded) platform.LMSFinish("");
    hasEnded = true;
  });
  // The Back button can bring back a page whose attempt has ended.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

const foundPlatform = findPlatform();
if (foundPlatform && String(foundPlatform.LMSInitialize("")) === "true") reportTo(foundPlatform);
