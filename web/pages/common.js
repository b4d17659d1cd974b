// The helpers that the scripts of this folder share. The program puts this file before each script, in one function.
/* exported say, translatePage, describeMark, showNotice, showCover, readItem, writeItem, reportOnLeaving, pause, fetchWithin */

/**
 * Chooses the English or the Spanish text. The teacher's page names its language; any other page follows the browser,
 * as the scene does.
 * @param {string} english
 * @param {string} spanish
 */
function say(english, spanish) {
  const language = document.documentElement.dataset.language || navigator.language;
  return /^(es|ca|eu|gl)\b/i.test(language) ? spanish : english;
}

/** Translates the page for its reader. An element with text holds its Spanish in `data-es`. */
function translatePage() {
  document.documentElement.lang = say("en", "es");
  for (const element of document.querySelectorAll("[data-es]")) {
    element.textContent = say(element.textContent || "", element.getAttribute("data-es") || "");
  }
}

/**
 * A mark as a text such as "7.5 / 10", or an empty text if there is no score.
 * @param {Mark} mark
 */
function describeMark({ score, maxScore }) {
  const digits = (/** @type {number} */ number) => number.toLocaleString(say("en", "es"), { maximumFractionDigits: 2 });
  if (score === null) return "";
  return maxScore === null ? digits(score) : `${digits(score)} / ${digits(maxScore)}`;
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * `fetch` with a timeout. Without one, a request that is sent as the network drops may never end.
 * @param {string} address
 * @param {number} milliseconds
 * @param {RequestInit} options
 */
function fetchWithin(address, milliseconds, options = {}) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return fetch(address, { ...options, signal: controller.signal });
}

/**
 * Reads a value from the browser's storage. It is null if there is none, or if the browser forbids storage.
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} storage
 * @returns {any}
 */
function readItem(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(key) || "null");
  } catch {
    return null;
  }
}

/**
 * Stores a value, or with null removes it. Where storage is forbidden or full, nothing happens.
 * @param {string} key
 * @param {unknown} value
 * @param {"localStorage" | "sessionStorage"} storage
 */
function writeItem(key, value, storage = "localStorage") {
  try {
    if (value === null) window[storage].removeItem(key);
    else window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // The work then lasts only as long as the page does.
  }
}

/**
 * Takes the latest progress whenever the page is hidden, since a phone may then close it with no further warning.
 * @param {() => void} afterwards
 */
function reportOnLeaving(afterwards = () => {}) {
  const leave = () => {
    window.escena?.scenes.forEach((scene) => scene.report());
    afterwards();
  };
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  addEventListener("pagehide", leave);
}

/** @typedef {{ label: string, act: () => void }} Offer A button, and what it does. */

/** @param {Offer} offer */
function makeButton({ label, act }) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick: act });
  button.style.cssText = `flex:none;min-height:44px;padding:0 18px;border:0;border-radius:22px;background:#fff;color:#10161d;
    font:inherit;font-weight:600;cursor:pointer;pointer-events:auto`;
  return button;
}

/** @type {HTMLElement | undefined} */
let noticeElement;
let noticeTimer = 0;

/**
 * Shows a notice at the top of the window, replacing the last one. Touches pass through it, unless they hit its button.
 * @param {string} text An empty text hides the notice.
 * @param {{ isTrouble?: boolean, seconds?: number, offer?: Offer }} options Without `seconds`, the notice stays.
 */
function showNotice(text, { isTrouble = false, seconds, offer } = {}) {
  if (!noticeElement) {
    noticeElement = document.body.appendChild(document.createElement("div"));
    noticeElement.setAttribute("role", "status");
    noticeElement.style.cssText = `position:fixed;left:0;right:0;z-index:10000;
      display:flex;gap:12px;align-items:center;box-sizing:border-box;width:fit-content;max-width:calc(100% - 16px);margin:auto;
      box-shadow:0 2px 8px #0008;font:15px/1.3 system-ui,sans-serif;text-align:center;text-wrap:balance;overflow-wrap:anywhere;
      pointer-events:none;transition:opacity .3s,visibility .3s`;
  }
  clearTimeout(noticeTimer);
  removeEventListener("pointerdown", passOverOffer, true);
  Object.assign(noticeElement.style, text ? { opacity: "1", visibility: "visible" } : { opacity: "0", visibility: "hidden" });
  if (!text) return;
  noticeElement.replaceChildren(text, ...(offer ? [makeButton(offer)] : []));
  Object.assign(noticeElement.style, {
    // A button must not lie where a lesson has Back and Next.
    top: `${(offer ? 64 : 8) + (window.escenaOptions?.barHeight ?? 0)}px`,
    padding: offer ? "5px 5px 5px 18px" : "8px 16px",
    borderRadius: offer ? "27px" : "18px",
    background: isTrouble ? "#ffd166" : "#12715f",
    color: isTrouble ? "#2b2100" : "#fff",
  });
  if (seconds) noticeTimer = setTimeout(() => showNotice(""), 1000 * seconds);
  if (seconds && offer) addEventListener("pointerdown", passOverOffer, true);
}

/**
 * A pupil who plays on does not want the offer, and it may lie over the scene.
 * @param {Event} press
 */
function passOverOffer({ target }) {
  if (!(target instanceof Node && noticeElement?.contains(target))) showNotice("");
}

/** @type {HTMLElement | undefined} */
let coverElement;

/**
 * Hides the scene behind a message, and keeps it from being played.
 * @param {string} text An empty text takes the cover away.
 * @param {Offer} [offer]
 */
function showCover(text, offer) {
  for (const element of document.querySelectorAll("main")) element.toggleAttribute("inert", text !== "");
  if (coverElement?.textContent === text + (offer?.label ?? "")) return;
  coverElement?.remove();
  coverElement = undefined;
  if (!text) return;
  coverElement = document.body.appendChild(document.createElement("div"));
  coverElement.setAttribute("role", "alert");
  coverElement.style.cssText = `position:fixed;inset:${window.escenaOptions?.barHeight ?? 0}px 0 0;z-index:9999;display:grid;gap:24px;
    place-content:center;justify-items:center;padding:24px;background:#16263a;color:#fff;font:22px/1.5 system-ui,sans-serif;
    text-align:center;text-wrap:balance;white-space:pre-line;overflow-wrap:anywhere`;
  coverElement.append(text, ...(offer ? [makeButton(offer)] : []));
}
