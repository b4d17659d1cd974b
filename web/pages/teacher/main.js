// The teacher's page as a whole: it follows the server, and has the invitation, the alerts and the controls of the room.
/* global say, translatePage, writeItem, pause, HIDING_KEY, view, actions, byId, make, button, fill, post, order, openDialog,
   showGrid, nameOfStep, showQuestions, namesakeOffers, showProjector */

/** In milliseconds: the least time between two requests for the status, and the delay after one that has failed. */
const STATUS_GAP = 30;
const STATUS_RETRY = 500;

const shownMenu = /** @type {HTMLSelectElement} */ (byId("shown"));
/** @type {Status | undefined} */
let latestStatus;
let isServerLost = false;
/** The page stands still under a press, or the button could be replaced before the click is over. */
let isPressed = false;
let statusRequest = new AbortController();

/** @param {Status} status */
function showInvitation({ addresses, room, grid, isEarlier }) {
  const isOpen = !isEarlier && room.phase !== "ended";
  const hasReplies = grid.questions.some(({ replies }) => replies.length > 0);
  const isInviting = isOpen && (view.showsCode ?? (room.phase === "lobby" || !hasReplies));
  document.body.classList.toggle("inviting", isInviting);
  byId("invitation").hidden = !isOpen;
  fill(byId("code-size"), isInviting ? say("Make the code small", "Reducir el código") : say("Make the code large", "Ampliar el código"));

  const address = addresses[view.addressChoice % addresses.length];
  byId("code").hidden = !address;
  byId("other-address").hidden = addresses.length < 2;
  fill(byId("address"), address?.replace(/^http:\/\/|\/$/g, "") ?? "");
  if (!address) {
    fill(byId("how"), say(
      "This computer is on no network. Join the pupils' Wi-Fi, or turn on its mobile hotspot.",
      "Este ordenador no está en ninguna red. Conéctalo a la wifi de la clase, o activa su punto de acceso.",
    ));
    return;
  }
  const source = `qr.svg?text=${encodeURIComponent(address)}`;
  if (byId("code").getAttribute("src") !== source) byId("code").setAttribute("src", source);
  fill(byId("how"), room.isDoorClosed ? say("The door is closed.", "La puerta está cerrada.")
    : say("Scan the code, or type this in a browser:", "Escanea el código, o escribe en un navegador:"));
}

/** @param {Status} status */
function roomControls(status) {
  const { room, steps, grid, isEarlier, canCarryOn } = status;
  if (isEarlier) {
    const carryOn = canCarryOn ? [button("plain", "carryOn", "", say("Carry on with this class", "Continuar esta clase"))] : [];
    return [...carryOn, button("", "openClass", "", say("Back to the present class", "Volver a la clase actual"))];
  }
  if (room.phase === "ended") return [button("plain", "setPhase", "playing", say("Let them go on", "Dejar que sigan"))];
  const hasBegun = grid.pupils.some(({ mark, cells }) => mark.score || cells.some((cell) => cell !== null));
  const phaseButton = {
    lobby: button("urgent", "setPhase", "playing", say("▶ Start", "▶ Empezar")),
    paused: button("urgent", "setPhase", "playing", say("▶ Resume", "▶ Reanudar")),
    playing: button("plain", "setPhase", "paused", say("Pause", "Pausa")),
  }[room.phase];
  const lobby = room.phase === "playing" && !hasBegun ? [button("", "setPhase", "lobby", say("Wait in the lobby", "Sala de espera"))] : [];
  const hold = make("select", { "data-do": "hold", class: room.step ? "urgent" : "", "aria-label": say("Pace", "Ritmo") },
    make("option", { value: " " }, say("At their own pace", "A su ritmo")),
    ...steps.map(({ id }, place) => make("option", { value: id, selected: place === status.heldStep ? "true" : "" }, say("Hold at ", "Todos en ") + nameOfStep(status, id))));
  const door = room.isDoorClosed ? button("urgent", "toggleDoor", "", say("Open the door", "Abrir la puerta"))
    : button("plain", "toggleDoor", "", say("Close the door", "Cerrar la puerta"));
  return [...lobby, phaseButton, ...(steps.length > 1 ? [hold] : []), door, button("plain", "setPhase", "ended", say("End the class", "Terminar la clase"))];
}

/** @param {Status} status */
function makeAlerts(status) {
  const { faults, trouble, started, isEarlier, isCarriedOn, room } = status;
  const alerts = [];
  if (isServerLost) {
    alerts.push(make("div", "alert error", say(
      "This class has stopped. Its marks are in the sheet. If you start it again, this page carries on.",
      "Esta clase se ha detenido. Sus notas están en la hoja. Si la vuelves a empezar, esta página continúa.",
    )));
  }
  if (trouble) alerts.push(make("div", "alert", trouble));
  if (faults.length > 0 && !isEarlier) {
    const hasError = faults.some((fault) => fault.isError);
    const heading = say(
      "Your last save has an error, so pupils keep the version before it.",
      "Lo último que has guardado tiene un error, así que la clase sigue con la versión anterior.",
    );
    const items = faults.map(({ place, text, excerpt }) =>
      make("p", "", make("b", "", place), "\n", text, ...(excerpt.trim() ? [make("code", "", excerpt)] : [])));
    alerts.push(make("div", hasError ? "alert error" : "alert", hasError ? heading : "", ...items));
  }
  if (isEarlier) {
    alerts.push(make("div", "alert", say(`This is the class of ${started}.`, `Esta es la clase del ${started}.`)));
  } else if (room.phase === "ended") {
    alerts.push(make("div", "alert", say("The class has ended. For another group, press New class.", "La clase ha terminado. Para otro grupo, pulsa Nueva clase.")));
  } else if (isCarriedOn) {
    alerts.push(make("p", "quiet", say(
      `This carries on the class of ${started}. For another group, press New class.`,
      `Continúa la clase del ${started}. Para otro grupo, pulsa Nueva clase.`,
    )));
  }
  return [...alerts, ...namesakeOffers(status)];
}

/**
 * Before there are marks to see, the pupils' names stand in the grid's place.
 * @param {Status} status
 */
function showPupils(status) {
  const { pupils } = status.grid;
  const showsNames = pupils.length === 0 || (status.room.phase === "lobby" && !status.isEarlier);
  byId("names").hidden = !showsNames;
  byId("register").hidden = showsNames;
  const names = pupils.map(({ number, name }) => button(status.attention[number] ? "chip" : "chip gone", "openPupil", number, make("bdi", "", name)));
  const nobody = make("p", "quiet", say("Each pupil will appear here on joining.", "Aquí aparecerá cada estudiante al entrar."));
  fill(byId("names"), ...(pupils.length === 0 ? [nobody] : (showsNames ? names : [])));
  showGrid(status);
}

function draw() {
  if (!latestStatus || isPressed) return;
  const { title, grid, attention, sheet, sheetName, lesson } = latestStatus;
  const [joined, finished] = [grid.pupils.length, grid.pupils.filter((pupil) => pupil.finished).length];
  const here = grid.pupils.filter(({ number }) => attention[number] === "here").length;
  document.title = `${title} — ${say("class", "clase")}`;
  fill(byId("title"), title);
  fill(byId("attendance"), say(`Joined: ${joined} · Here: ${here} · Finished: ${finished}`, `Han entrado: ${joined} · Presentes: ${here} · Han terminado: ${finished}`));
  fill(byId("room"), ...roomControls(latestStatus));
  fill(byId("alerts"), ...makeAlerts(latestStatus));
  showInvitation(latestStatus);
  showPupils(latestStatus);
  showQuestions(latestStatus);
  showProjector(latestStatus);
  fill(byId("sheet"), say("The marks are saved in ", "Las notas se guardan en ") + sheet);
  fill(byId("removed"), say("Removed: ", "Quitados: ") + grid.removed.length);
  byId("sheet").title = sheet;
  byId("removed").hidden = grid.removed.length === 0;
  byId("shown-label").hidden = grid.questions.length === 0;
  byId("hide").setAttribute("aria-pressed", String(view.hidesMarks));
  Object.assign(byId("download"), { download: sheetName, href: `marks.csv?lesson=${lesson}` });
}

/** Asks for the status again and again. The server holds each request until it has news. */
async function followStatus() {
  for (let after = ""; ;) {
    statusRequest = new AbortController();
    try {
      const query = new URLSearchParams({ lesson: view.lesson, shown: shownMenu.value, after });
      const response = await fetch(`status?${query}`, { signal: statusRequest.signal });
      // A 404 means that the server now has another scene's class.
      isServerLost = response.status === 404;
      if (response.ok) latestStatus = await response.json();
      after = (response.ok && latestStatus?.version) || "";
    } catch {
      isServerLost = !statusRequest.signal.aborted;
      after = "";
    }
    draw();
    await pause(isServerLost ? STATUS_RETRY : STATUS_GAP);
    if (statusRequest.signal.aborted) after = "";
  }
}

/** @param {Event} event */
function act({ target, type }) {
  const element = /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest("[data-do]") : null);
  const isMenu = element instanceof HTMLSelectElement;
  if (!element || !latestStatus || isMenu !== (type === "change")) return;
  actions[element.dataset.do ?? ""](latestStatus, isMenu ? element.value.trim() : (element.dataset.key ?? ""));
  isPressed = false;
  draw();
}

actions.otherAddress = () => view.addressChoice++;
actions.toggleCode = () => (view.showsCode = !document.body.classList.contains("inviting"));
actions.toggleMarks = () => writeItem(HIDING_KEY, (view.hidesMarks = !view.hidesMarks));
actions.toggleDoor = (status) => order(status, { order: "door", isClosed: !status.room.isDoorClosed });
actions.hold = (status, id) => order(status, { order: "hold", step: status.steps.find((step) => step.id === id)?.bookmark ?? null });
actions.setPhase = (status, phase) => {
  view.showsCode = undefined;
  return order(status, { order: "phase", phase });
};

actions.openClass = (status, lesson) => {
  Object.assign(view, { lesson, question: -1, showsCode: undefined });
  history.replaceState(null, "", lesson ? `?lesson=${lesson}` : location.pathname);
  actions.closeDialog(status, "");
  statusRequest.abort();
};

actions.listClasses = async () => {
  /** @type {{ lesson: string, started: string, names: string[] }[]} */
  const classes = await fetch("classes").then((response) => response.json()).catch(() => []);
  const items = classes.map(({ lesson, started, names }) =>
    button("plain earlier", "openClass", lesson, `${started} · ${names.length} ${names.length === 1 ? say("pupil", "estudiante") : say("pupils", "estudiantes")}`, make("span", "quiet", names.join(", "))));
  const none = make("p", "quiet", say("This scene has had no other class.", "Esta escena no ha tenido otra clase."));
  openDialog(say("Earlier classes", "Clases anteriores"), ...(items.length ? items : [none]));
};

actions.carryOn = async (status) => {
  const question = say(
    "Carry on with this class, in place of the present one? The marks of both are kept.",
    "¿Continuar esta clase, en lugar de la actual? Se conservan las notas de las dos.",
  );
  if (!confirm(question)) return;
  await post(`new-class?lesson=${status.lesson}`);
  actions.openClass(status, "");
};

actions.newClass = async (status) => {
  const question = say(
    "Start a new class, with an empty list? The marks so far stay in their sheet.",
    "¿Empezar una clase nueva, con la lista vacía? Las notas de ahora se quedan en su hoja.",
  );
  if (!confirm(question)) return;
  await post("new-class");
  actions.openClass(status, "");
};

/** Keeps the screen on while this page is shown. A browser drops the lock each time that the page is hidden. */
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

function endPress() {
  setTimeout(() => {
    isPressed = false;
    draw();
  });
}

translatePage();
keepAwake();
document.addEventListener("visibilitychange", keepAwake);
addEventListener("click", act);
addEventListener("change", act);
addEventListener("resize", draw);
addEventListener("pointerdown", ({ target, button }) => (isPressed = button === 0 && target instanceof Element && target.closest("button, td") !== null));
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, endPress);
// Another tab of this page may be the one on the projector.
addEventListener("storage", ({ key, newValue }) => {
  if (key === HIDING_KEY) view.hidesMarks = newValue === "true";
  draw();
});
shownMenu.addEventListener("change", () => statusRequest.abort());
void followStatus();
