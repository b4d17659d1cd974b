// The helpers that the scripts of this folder share. The program puts this file before each script, in one function.
/* exported say, translatePage, describeMark, showNotice */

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

/** @type {HTMLElement | undefined} */
let noticeElement;
let noticeTimer = 0;

/**
 * Shows a notice at the top of the window, replacing the last one. Touches pass through it to the scene.
 * @param {string} text An empty text hides the notice.
 * @param {{ isTrouble?: boolean, seconds?: number }} options Without `seconds`, the notice stays.
 */
function showNotice(text, { isTrouble = false, seconds } = {}) {
  if (!noticeElement) {
    noticeElement = document.body.appendChild(document.createElement("div"));
    noticeElement.setAttribute("role", "status");
    noticeElement.style.cssText = `position:fixed;top:8px;left:0;right:0;z-index:10000;box-sizing:border-box;
      width:fit-content;max-width:calc(100% - 16px);margin:auto;padding:8px 16px;border-radius:18px;
      box-shadow:0 2px 8px #0008;font:15px/1.3 system-ui,sans-serif;text-align:center;text-wrap:balance;overflow-wrap:anywhere;
      pointer-events:none;transition:opacity .3s`;
  }
  clearTimeout(noticeTimer);
  noticeElement.style.opacity = text ? "1" : "0";
  if (!text) return;
  noticeElement.textContent = text;
  noticeElement.style.background = isTrouble ? "#ffd166" : "#12715f";
  noticeElement.style.color = isTrouble ? "#2b2100" : "#fff";
  if (seconds) noticeTimer = setTimeout(() => showNotice(""), 1000 * seconds);
}
