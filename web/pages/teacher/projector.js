// What fills the screen for the room to see: a question with its answers counted, or the podium.
/* global say, describeMark, view, actions, byId, make, button, fill, typeset, answersTo, wordingOf, textOfReply, textOfAnswer */
/* exported showProjector */

const MOST_BARS = 8;
const PODIUM_PLACES = 3;
const MOST_ON_A_PLACE = 4;

/**
 * No name is shown, and no verdict until the teacher asks for the answer.
 * @param {Status} status
 * @param {Column} question
 */
function questionForRoom(status, question) {
  const isRevealed = view.projected === "answer";
  const given = answersTo(status, question).map(({ reply, names }) => ({ id: reply.given.text, text: textOfReply(status, reply), count: names.length, isRight: reply.isRight, isAccepted: reply.isAccepted }));
  const unchosen = question.choices.filter((choice) => !given.some(({ id }) => id === choice)).sort()
    .map((choice) => ({ id: choice, text: typeset(choice), count: 0, isRight: question.answers.includes(choice), isAccepted: false }));
  const all = [...given, ...unchosen];
  const rest = all.slice(MOST_BARS).reduce((sum, { count }) => sum + count, 0);
  const bars = all.slice(0, MOST_BARS).map(({ text, count, isRight }) => make("li", isRevealed ? (isRight ? "right" : "wrong") : "",
    make("span", "text", isRevealed && isRight ? "✓ " : "", ...text),
    make("progress", { max: String(all[0].count || 1), value: String(count), "aria-hidden": "true" }),
    make("b", "", String(count))));
  const needsAnswer = isRevealed && question.answers.length > 0 && !all.slice(0, MOST_BARS).some(({ isRight, isAccepted }) => isRight && !isAccepted);
  return [
    make("h2", { id: "projector-title" }, ...wordingOf(question)),
    make("ul", "bars", ...bars),
    make("p", "quiet", rest ? say(`Other answers: ${rest}`, `Otras respuestas: ${rest}`) : ""),
    make("p", "answer", ...(needsAnswer ? ["✓ ", ...textOfAnswer(question, question.answers[0])] : [])),
    make("div", "buttons",
      button("plain", "projectNeighbour", -1, say("‹ Previous", "‹ Anterior")),
      button("", "project", isRevealed ? "question" : "answer", isRevealed ? say("Hide the answer", "Ocultar la respuesta") : say("Show the answer", "Mostrar la respuesta")),
      button("plain", "projectNeighbour", 1, say("Next ›", "Siguiente ›")),
      button("plain", "project", "", say("Close", "Cerrar"))),
  ];
}

/**
 * Pupils with the same mark share a place, the quickest first. A pupil with no points has none.
 * @param {Status} status
 */
function podium({ grid }) {
  const ranked = grid.pupils.filter(({ percent }) => percent).sort((one, other) => Number(other.percent) - Number(one.percent) || one.time - other.time);
  const percents = [...new Set(ranked.map(({ percent }) => percent))].slice(0, PODIUM_PLACES);
  const places = percents.map((percent, place) => {
    const sharing = ranked.filter((row) => row.percent === percent);
    const more = sharing.length - MOST_ON_A_PLACE;
    return make("li", `place${place + 1}`,
      ...sharing.slice(0, MOST_ON_A_PLACE).map(({ name }) => make("bdi", "", name)),
      make("span", "quiet", more > 0 ? say(`and ${more} more`, `y ${more} más`) : ""),
      make("div", "block", make("b", "", String(place + 1)), view.hidesMarks ? "" : describeMark(sharing[0].mark)));
  });
  return [
    make("h2", { id: "projector-title" }, say("Podium", "Podio")),
    places.length ? make("ol", "podium", ...places) : make("p", "quiet", say("Nobody has a point yet.", "Nadie tiene puntos todavía.")),
    make("div", "buttons", button("plain", "project", "", say("Close", "Cerrar"))),
  ];
}

/** @param {Status} status */
function showProjector(status) {
  const screen = /** @type {HTMLDialogElement} */ (byId("projector"));
  const question = status.grid.questions.find(({ index }) => index === view.question);
  if (view.projected === "podium") fill(screen, ...podium(status));
  else if (view.projected && question) fill(screen, ...questionForRoom(status, question));
  else view.projected = undefined;
  if (view.projected && !screen.open) screen.showModal();
  if (!view.projected) screen.close();
}

byId("projector").addEventListener("close", () => (view.projected = undefined));
actions.showPodium = () => (view.projected = "podium");
actions.project = (_, key) => (view.projected = key === "question" || key === "answer" ? key : undefined);
actions.projectNeighbour = ({ grid: { questions } }, step) => {
  const place = questions.findIndex(({ index }) => index === view.question) + Number(step);
  Object.assign(view, { question: questions[(place + questions.length) % questions.length].index, projected: "question" });
};
