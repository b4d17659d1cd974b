// Finds a SCORM 1.2 platform, and delivers values to it. Moodle counts a value as sent before it is, sends only those
// that have changed, and says that all is well while it is offline, so a value may have to be made to go again.
/* global MAX_GRADE, say, showNotice */
/* exported findPlatform, makeOutbox */

/**
 * @typedef {object} Platform
 * @property {(nothing: "") => unknown} LMSInitialize
 * @property {(nothing: "") => unknown} LMSFinish
 * @property {(nothing: "") => unknown} LMSCommit
 * @property {(name: string) => unknown} LMSGetValue
 * @property {(name: string, value: string) => unknown} LMSSetValue
 */

/** The most windows to search for the platform, since windows may open each other in a cycle. */
const MOST_WINDOWS = 100;
/** In milliseconds: the wait before trying again, and how often to look for a pause in a scene that is moving. */
const RESEND_DELAY = 5000;
const PAUSE_POLL = 250;
/** A scene that never pauses is committed after this many milliseconds all the same. */
const LONGEST_WAIT_FOR_PAUSE = 60000;
/** The values whose loss would cost the pupil something. They always go again at exit. */
const PRECIOUS = ["cmi.core.score.raw", "cmi.suspend_data"];

/**
 * The nearest platform in the frames round this one, or in the windows that opened those, and the window that has it.
 * @returns {{ platform: Platform, home: Window } | undefined}
 */
function findPlatform() {
  /** @type {(Window & { API?: Platform })[]} */
  const windows = [window];
  for (let index = 0; index < Math.min(windows.length, MOST_WINDOWS); index++) {
    const candidate = windows[index];
    try {
      if (candidate.API?.LMSInitialize) return { platform: candidate.API, home: candidate };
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

/**
 * A value that differs from `value` and does no harm. Setting it and then `value` makes Moodle send that again.
 * @param {string} name
 * @param {string} value
 */
function standIn(name, value) {
  if (name.includes(".score.")) return String(Number(value) + (Number(value) < MAX_GRADE ? 0.0001 : -0.0001));
  if (name.endsWith(".lesson_status")) return value === "incomplete" ? "browsed" : "incomplete";
  if (name.endsWith(".exit")) return "";
  if (name.endsWith(".result")) return "neutral";
  if (name.endsWith(".type")) return "performance";
  return name.endsWith(".id") ? `${value}_` : `${value} `;
}

/**
 * Makes the one way by which values reach a platform.
 * @param {Platform} platform A platform on which `LMSInitialize` has succeeded.
 * @param {() => void} onDelivery Called after each commit that seems to have arrived.
 */
function makeOutbox(platform, onDelivery) {
  const startedAt = Date.now();
  /** Every value that this page has for the platform. */
  const values = new Map();
  /** The values that the platform has been given, and counts as sent. */
  const given = new Map();
  /** Some of `given` may never have arrived. */
  let isInDoubt = false;
  let isPupilWarned = false;
  /** @type {number | undefined} */
  let waitingSince;
  let timer = 0;

  /** @param {Iterable<[string, string]>} entries */
  function deliver(entries) {
    try {
      for (const [name, value] of entries) platform.LMSSetValue(name, value);
      platform.LMSSetValue("cmi.core.session_time", timespan(Date.now() - startedAt));
      return String(platform.LMSCommit("")) === "true" && navigator.onLine;
    } catch {
      return false;
    }
  }

  /** @param {boolean} hasArrived */
  function tellPupil(hasArrived) {
    if (!hasArrived) {
      const text = say("No connection. Keep this page open, and your work will be sent.", "Sin conexión. Deja abierta esta página y tu trabajo se enviará.");
      showNotice(text, { isTrouble: true });
    } else if (isPupilWarned) {
      showNotice(say("The connection is back, and your work has been sent.", "Ha vuelto la conexión y tu trabajo se ha enviado."), { seconds: 4 });
    }
    isPupilWarned = !hasArrived;
  }

  /**
   * Sends what has changed, and whatever may have been lost. While offline it waits, unless the page is closing.
   * @param {{ isLast?: boolean }} options
   */
  function commit({ isLast = false } = {}) {
    clearTimeout(timer);
    waitingSince = undefined;
    const isUnchanged = (/** @type {[string, string]} */ [name, value]) => given.get(name) === value;
    const again = [...values].filter(isUnchanged).filter(([name]) => isInDoubt || (isLast && PRECIOUS.includes(name)));
    const changed = [...values].filter((entry) => !isUnchanged(entry));
    if (again.length + changed.length === 0 && !isLast) return;
    let hasArrived = false;
    if (navigator.onLine || isLast) {
      if (again.length > 0) deliver(again.map(([name, value]) => [name, standIn(name, value)]));
      hasArrived = deliver([...again, ...changed]);
      changed.forEach(([name, value]) => given.set(name, value));
      isInDoubt = !hasArrived;
    }
    tellPupil(hasArrived);
    if (hasArrived) onDelivery();
    else if (!isLast) timer = setTimeout(commitAtPause, RESEND_DELAY);
  }

  /** Commits now, or once the scene stands still, since a commit blocks the page until the platform answers. */
  function commitAtPause() {
    clearTimeout(timer);
    waitingSince = waitingSince ?? Date.now();
    const isMoving = window.escena?.scenes.some((scene) => scene.isMoving());
    if (isMoving && Date.now() - waitingSince < LONGEST_WAIT_FOR_PAUSE) timer = setTimeout(commitAtPause, PAUSE_POLL);
    else commit();
  }

  // A browser notices a lost network some time after it is lost.
  addEventListener("offline", () => (isInDoubt = true));
  addEventListener("online", commitAtPause);
  return { set: (/** @type {string} */ name, /** @type {string} */ value) => void values.set(name, value), commit, commitAtPause };
}
