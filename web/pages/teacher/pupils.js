// What the teacher does to the list: renaming, removing, and making one pupil of two.
/* global say, view, actions, byId, make, button, order, openDialog, wordingOf, textOfReply */
/* exported namesakeOffers */

const MOST_OFFERS = 2;

/**
 * Asks about each pupil whose name differs from another's only in accents or capitals.
 * @param {Status} status
 */
function namesakeOffers({ grid: { pupils } }) {
  return pupils.filter((row) => row.namesake !== null).slice(0, MOST_OFFERS).map((row) => {
    const first = pupils.find(({ number }) => number === row.namesake)?.name;
    return make("div", "alert buttons",
      say(`Are “${first}” and “${row.name}” one pupil?`, `¿Son «${first}» y «${row.name}» la misma persona?`),
      button("", "uniteNamesakes", row.number, say("Yes, make one row", "Sí, unir las filas")),
      button("plain", "separate", row.number, say("No, they are two", "No, son dos")));
  });
}

/**
 * Gives an order about the pupil whose dialog is open, and closes it.
 * @param {Status} status
 * @param {object} body
 */
function settle(status, body) {
  actions.closeDialog(status, "");
  return order(status, body);
}

/**
 * @param {Status} status
 * @param {Row} row
 */
function repliesOf(status, row) {
  const lines = status.grid.questions.flatMap((question, place) => {
    const reply = question.replies[row.cells[place] ?? -1];
    return reply ? [make("li", reply.isRight ? "right" : "wrong",
      make("b", "count", reply.isRight ? "✓" : "✗"),
      make("span", "text quiet", `${question.index + 1}. `, ...wordingOf(question)),
      make("span", "text", ...textOfReply(status, reply)))] : [];
  });
  return view.hidesMarks || lines.length === 0 ? [] : [make("ul", { class: "answers", tabindex: "0" }, ...lines)];
}

actions.openPupil = (status, key) => {
  const row = status.grid.pupils.find(({ number }) => number === Number(key));
  if (!row) return;
  const field = /** @type {HTMLInputElement} */ (make("input", { value: row.name, required: "true", maxlength: "60", autofocus: "true", "aria-label": say("Name", "Nombre") }));
  const renaming = make("form", "buttons", field, make("button", "", say("Rename", "Cambiar el nombre")));
  renaming.onsubmit = (event) => {
    event.preventDefault();
    void settle(status, { order: "rename", pupil: row.number, name: field.value });
  };
  const others = status.grid.pupils.filter((other) => other !== row).map(({ number, name }) => make("option", { value: String(number) }, name));
  const same = make("label", "", say("The same pupil as ", "La misma persona que "), make("select", { id: "same" }, ...others));
  const united = row.otherNames.join(", ");
  openDialog(row.name, renaming,
    ...(others.length ? [make("div", "buttons", same, button("plain", "uniteWithChosen", key, say("Make one row", "Unir las filas")))] : []),
    ...(united ? [make("div", "buttons", say(`Also played as ${united}`, `También ha jugado como ${united}`), button("plain", "separate", key, say("Separate", "Separar")))] : []),
    make("div", "buttons", button("danger", "remove", key, say("Remove from the class", "Quitar de la clase"))),
    ...repliesOf(status, row));
  field.select();
};

actions.uniteNamesakes = (status, key) => {
  const later = status.grid.pupils.find(({ number }) => number === Number(key));
  const first = status.grid.pupils.find(({ number }) => number === later?.namesake);
  if (!first || !later) return;
  // The name with more accents and capitals is the one that was typed with more care.
  const care = (/** @type {Row} */ row) => row.name.normalize("NFD").match(/\p{M}|\p{Lu}\p{Ll}/gu)?.length ?? 0;
  const [kept, other] = care(later) > care(first) ? [later, first] : [first, later];
  return order(status, { order: "unite", pupil: kept.number, other: other.number });
};

actions.uniteWithChosen = (status, key) =>
  settle(status, { order: "unite", pupil: Number(/** @type {HTMLSelectElement} */ (byId("same")).value), other: Number(key) });
actions.separate = (status, key) => settle(status, { order: "separate", pupil: Number(key) });
actions.remove = (status, key) => settle(status, { order: "remove", pupil: Number(key), isRemoved: true });
actions.restore = (status, key) => settle(status, { order: "remove", pupil: Number(key), isRemoved: false });

actions.listRemoved = (status) => openDialog(say("Removed pupils", "Estudiantes quitados"), ...status.grid.removed.map(([number, name]) =>
  make("div", "buttons", make("bdi", "", name), button("plain", "restore", number, say("Put back", "Devolver a la lista")))));
