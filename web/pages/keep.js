// Keeps a pupil's work in the browser, for a pack that is opened on its own. It runs before the player.
/* global say, showNotice, readItem, writeItem, reportOnLeaving */
/* exported keepWorkInBrowser */

/** How many seconds the offer to start afresh stays. Each reload makes it again. */
const OFFER_SECONDS = 10;

function keepWorkInBrowser() {
  const scene = document.querySelector("escena-scene")?.getAttribute("data-saves");
  /** The item holds an attempt's line. The 1 is the version of the stored format. */
  const key = `escena.work.1:${location.pathname}\n${scene}`;
  /** The line that this tab last read or wrote. */
  let known = readItem(key);
  /** The line that the scene last gave. */
  let last = "";
  let isLeaving = false;

  /**
   * Opens the page again on other work.
   * @param {string | null} line
   * @param {string | null} discarded The work that is put aside, which the pupil can still take back.
   */
  function reopenWith(line, discarded) {
    isLeaving = true;
    writeItem(key, line);
    writeItem(key, discarded, "sessionStorage");
    location.reload();
  }

  function offerAChange() {
    const discarded = readItem(key, "sessionStorage");
    writeItem(key, null, "sessionStorage");
    if (known) {
      const offer = { label: say("Start afresh", "Empezar de nuevo"), act: () => reopenWith(null, readItem(key)) };
      showNotice(say("You are carrying on.", "Sigues donde lo dejaste."), { offer, seconds: OFFER_SECONDS });
    } else if (discarded) {
      const offer = { label: say("Undo", "Deshacer"), act: () => reopenWith(discarded, null) };
      showNotice(say("This is a fresh start.", "Has empezado de nuevo."), { offer, seconds: OFFER_SECONDS });
    }
  }

  /**
   * Stores the work once it differs from what the scene opened with, so that an idle tab overwrites nothing.
   * @param {Progress} progress
   */
  function onProgress({ attempt, hasGame }) {
    if (!hasGame || !attempt || isLeaving) return;
    if (!last) {
      offerAChange();
    } else if (attempt !== last) {
      known = attempt;
      writeItem(key, attempt);
    }
    last = attempt;
  }

  function otherAttempt() {
    const stored = readItem(key);
    return stored === known ? null : stored;
  }

  // A page that wraps the pack may follow the progress itself.
  if (window.escenaOptions?.onProgress) return;
  window.escenaOptions = { attempt: known, ...window.escenaOptions, otherAttempt, onProgress };
  reportOnLeaving();
}
