// The teacher's page: the address for pupils, and their marks as they come. Server data goes in as text, never HTML.
/* global say, translatePage, describeMark */

/**
 * @typedef {{ name: string, mark: Mark, firstMark: Mark | null, percent: number | null, joined: string, finished: string | null }} Row
 * @typedef {{ isError: boolean, place: string, text: string, excerpt: string }} Fault
 * @typedef {object} Status As `status` in `src/desktop/serve/class_routes.rs` makes it.
 * @property {string} title
 * @property {string[]} addresses
 * @property {Row[]} pupils
 * @property {string | null} carriedOnFrom
 * @property {string} sheet
 * @property {string} sheetName
 * @property {string | null} trouble
 * @property {Fault[]} faults
 */

/** The time between requests for the status, in milliseconds. */
const POLL_INTERVAL = 400;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** How many times the teacher has asked for another address. */
let addressChoice = 0;
/** @type {Status | undefined} */
let shownStatus;
let isServerLost = false;

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * Replaces an element's children only if they differ, so that a screen reader does not repeat them and a selection lasts.
 * @param {string} id
 * @param {(Node | string)[]} children
 */
function fill(id, ...children) {
  const fresh = make("div", "", ...children);
  if (fresh.innerHTML !== byId(id).innerHTML) byId(id).replaceChildren(...fresh.childNodes);
}

/** @param {string[]} addresses */
function showInvitation(addresses) {
  const address = addresses[addressChoice % addresses.length];
  byId("code").hidden = !address;
  byId("other-address").hidden = addresses.length < 2;
  if (!address) {
    fill("address");
    fill("invitation", say(
      "This computer is on no network. Join the pupils' Wi-Fi, or turn on its mobile hotspot.",
      "Este ordenador no está en ninguna red. Conéctalo a la wifi de la clase, o activa su punto de acceso.",
    ));
    return;
  }
  const source = `qr.svg?address=${encodeURIComponent(address)}`;
  if (byId("code").getAttribute("src") !== source) byId("code").setAttribute("src", source);
  fill("invitation", say("Scan the code, or type this in a browser:", "Escanea el código, o escribe en un navegador:"));
  fill("address", address.replace(/^http:\/\/|\/$/g, ""));
}

/** @param {Row} row */
function makeRow({ name, mark, firstMark, percent, joined, finished }) {
  const bar = percent === null ? [] : [Object.assign(document.createElement("progress"), { max: 100, value: percent, ariaHidden: "true" })];
  const first = firstMark ? [make("span", "quiet small", say("first try: ", "primer intento: ") + describeMark(firstMark))] : [];
  const state = finished ? `✓ ${say("Finished", "Terminado")}` : say("Playing", "Jugando");
  const time = finished || say("since ", "desde las ") + joined;
  return make("tr", "",
    make("td", "name", make("bdi", "", name)),
    make("td", "mark", make("span", "", describeMark(mark) || "–"), ...bar, ...first),
    make("td", finished ? "state done" : "state", state, " ", make("span", "quiet small", time)));
}

/** @param {Status} status */
function makeAlerts({ faults, trouble, carriedOnFrom }) {
  const alerts = [];
  if (isServerLost) {
    alerts.push(make("div", "alert error", say(
      "This class has stopped. Its marks are in the sheet. If you start it again, this page carries on.",
      "Esta clase se ha detenido. Sus notas están en la hoja. Si la vuelves a empezar, esta página continúa.",
    )));
  }
  if (trouble) alerts.push(make("div", "alert", trouble));
  if (faults.length > 0) {
    const hasError = faults.some((fault) => fault.isError);
    const heading = say(
      "Your last save has an error, so pupils keep the version before it.",
      "Lo último que has guardado tiene un error, así que la clase sigue con la versión anterior.",
    );
    const items = faults.map(({ place, text, excerpt }) =>
      make("p", "small", make("b", "", place), "\n", text, ...(excerpt.trim() ? [make("code", "", excerpt)] : [])));
    alerts.push(make("div", hasError ? "alert error" : "alert", hasError ? heading : "", ...items));
  }
  if (carriedOnFrom) {
    alerts.push(make("p", "quiet small", say(
      `This carries on the class of ${carriedOnFrom}. For another group, press New class.`,
      `Continúa la clase del ${carriedOnFrom}. Para otro grupo, pulsa Nueva clase.`,
    )));
  }
  return alerts;
}

/** @param {Status} status */
function showStatus(status) {
  const { title, pupils, sheet, sheetName } = status;
  const finished = pupils.filter((pupil) => pupil.finished).length;
  document.title = `${title} — ${say("class", "clase")}`;
  fill("title", title);
  showInvitation(status.addresses);
  fill("attendance", say(`Joined: ${pupils.length} · Finished: ${finished}`, `Han entrado: ${pupils.length} · Han terminado: ${finished}`));
  fill("alerts", ...makeAlerts(status));
  fill("pupils", ...pupils.map(makeRow));
  fill("sheet", say("The marks are saved in ", "Las notas se guardan en ") + sheet);
  byId("waiting").hidden = pupils.length > 0;
  byId("register").hidden = pupils.length === 0;
  byId("download").setAttribute("download", sheetName);
  document.body.classList.toggle("crowded", pupils.length > 12);
}

async function poll() {
  try {
    const response = await fetch("status");
    // A 404 means that the server now has another scene's class.
    isServerLost = response.status === 404;
    if (response.ok) shownStatus = await response.json();
  } catch {
    isServerLost = true;
  }
  if (shownStatus) showStatus(shownStatus);
  setTimeout(poll, POLL_INTERVAL);
}

/** Keeps the screen on while this page is shown. A browser drops the lock each time that the page is hidden. */
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

translatePage();
keepAwake();
document.addEventListener("visibilitychange", keepAwake);
byId("other-address").addEventListener("click", () => addressChoice++);
byId("hide").addEventListener("click", () => {
  byId("hide").setAttribute("aria-pressed", String(document.body.classList.toggle("discreet")));
});
byId("new-class").addEventListener("click", () => {
  const question = say(
    "Start a new class, with an empty list? The marks so far stay in their sheet.",
    "¿Empezar una clase nueva, con la lista vacía? Las notas de ahora se quedan en su hoja.",
  );
  if (confirm(question)) fetch("new-class", { method: "POST" }).catch(() => {});
});
void poll();
