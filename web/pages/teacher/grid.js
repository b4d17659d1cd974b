// The grid of pupils by questions, and its order.
/* global say, describeMark, view, actions, byId, make, button, fill */
/* exported showGrid, nameOfStep */

/**
 * @typedef {object} Field One of the columns that come before the questions.
 * @property {string} id
 * @property {string} heading
 * @property {(row: Row) => Child[]} show
 * @property {(row: Row) => number} rank
 */

/** @type {Map<number, { element: HTMLElement, signature: string }>} The row of each pupil, by number. */
const shownRows = new Map();

/**
 * @param {Status} status
 * @param {string} id
 */
function nameOfStep({ steps }, id) {
  const place = steps.findIndex((step) => step.id === id);
  const name = steps[place]?.title || id.replace(/\.$/, "").replace(/_/g, " ");
  return place >= 0 ? `${place + 1} · ${name}` : name;
}

/**
 * Whether a pupil is still there, as a rank for sorting, a class and a word.
 * @param {Status} status
 * @param {Row} row
 * @returns {[number, string, string]}
 */
function stateOf({ attention, room, isEarlier }, { number, finished }) {
  if (finished) return [0, attention[number] === "here" ? "done here" : "done", say("Finished", "Terminado")];
  if (isEarlier || room.phase === "ended") return [3, "left", say("Unfinished", "Sin terminar")];
  if (attention[number] === "here") return [1, "here", room.phase === "playing" ? say("Playing", "Jugando") : say("Waiting", "Esperando")];
  return attention[number] ? [2, "away", say("Away", "Ausente")] : [3, "left", say("Left", "Se ha ido")];
}

/**
 * @param {Status} status
 * @returns {Field[]}
 */
function fieldsOf(status) {
  const stepRank = (/** @type {Row} */ row) => status.steps.findIndex(({ id }) => id === row.step);
  /** @type {Field[]} */
  const fields = [
    { id: "name", heading: say("Name", "Nombre"), show: (row) => [button("link", "openPupil", row.number, make("bdi", "", row.name))], rank: () => 0 },
    { id: "best", heading: say("Mark", "Nota"), show: (row) => [describeMark(row.mark) || "–"], rank: (row) => row.percent ?? -1 },
    { id: "first", heading: say("First try", "1.er intento"), show: (row) => [describeMark(row.firstMark) || "–"], rank: (row) => row.firstPercent ?? -1 },
    {
      id: "state",
      heading: say("State", "Estado"),
      show(row) {
        const [, className, word] = stateOf(status, row);
        const title = row.finished ? say("at ", "a las ") + row.finished : say("joined at ", "entró a las ") + row.joined;
        return [make("span", { class: className, title }, word)];
      },
      rank: (row) => stateOf(status, row)[0],
    },
    { id: "step", heading: say("Step", "Paso"), show: (row) => [row.step ? nameOfStep(status, row.step) : ""], rank: stepRank },
  ];
  const isLeftOut = (/** @type {string} */ id) => (id === "step" ? status.steps.length < 2 : view.hidesMarks && (id === "best" || id === "first"));
  return fields.filter(({ id }) => !isLeftOut(id));
}

/**
 * The pupils in the chosen order. They come sorted by name, which settles ties.
 * @param {Status} status
 * @param {Field[]} fields
 */
function sortedPupils({ grid: { pupils, questions } }, fields) {
  const { column, isDescending } = view.sort;
  const place = view.hidesMarks ? -1 : questions.findIndex((question) => String(question.index) === column);
  const rankByReply = (/** @type {Row} */ row) => {
    const reply = questions[place].replies[row.cells[place] ?? -1];
    return reply ? Number(reply.isRight) * 1e6 + reply.group : 2e6;
  };
  if (column === "name") return isDescending ? [...pupils].reverse() : pupils;
  const rank = place >= 0 ? rankByReply : (fields.find(({ id }) => id === column)?.rank ?? (() => 0));
  return [...pupils].sort((one, other) => (isDescending ? -1 : 1) * (rank(one) - rank(other)));
}

/**
 * @param {string} column
 * @param {string} className
 * @param {string} text
 * @param {string} title
 */
function headingCell(column, className, text, title) {
  const direction = view.sort.isDescending ? "descending" : "ascending";
  const attributes = { class: className, title, scope: "col", "aria-sort": view.sort.column === column ? direction : "" };
  return make("th", attributes, button("link", "sortBy", column, text));
}

/**
 * @param {Column} question
 * @param {Reply | undefined} reply
 */
function replyCell(question, reply) {
  const chosen = question.index === view.question ? " chosen" : "";
  const attributes = { "data-do": "chooseQuestion", "data-key": String(question.index) };
  if (!reply || view.hidesMarks) return make("td", { ...attributes, class: `reply${reply ? " given" : ""}${chosen}` });
  const text = reply.plain;
  const className = `reply ${reply.isRight ? "right" : "wrong"}${chosen}`;
  return make("td", { ...attributes, class: className, title: text }, make("bdi", "", text));
}

/**
 * A large class has thousands of cells, so only the rows that have changed are made again.
 * @param {Status} status
 */
function showGrid(status) {
  const { pupils, questions } = status.grid;
  const fields = fieldsOf(status);
  byId("register").style.setProperty("--pupils", String(pupils.length));
  fill(byId("headings"),
    ...fields.map(({ id, heading }) => headingCell(id, id, heading, "")),
    ...questions.map(({ index, plain, activity }, place) => {
      const startsActivity = place > 0 && activity !== questions[place - 1].activity;
      const className = `reply${startsActivity ? " starts" : ""}${index === view.question ? " chosen" : ""}`;
      return headingCell(String(index), className, questions.length > 8 ? `${index + 1}` : `${index + 1}. ${plain}`, plain);
    }));

  const elements = sortedPupils(status, fields).map((row) => {
    const cells = fields.map(({ id, show }) => make(id === "name" ? "th" : "td", { class: id, scope: id === "name" ? "row" : "" }, ...show(row)));
    const replies = questions.map((question, place) => question.replies[row.cells[place] ?? -1]);
    const shown = replies.map((reply, place) => [questions[place].index, reply?.isRight, reply?.given.text]);
    const signature = JSON.stringify([cells.map((cell) => cell.outerHTML), shown, view.question]);
    const own = shownRows.get(row.number) ?? { element: make("tr", ""), signature: "" };
    if (own.signature !== signature) fill(own.element, ...cells, ...questions.map((question, place) => replyCell(question, replies[place])));
    shownRows.set(row.number, { element: own.element, signature });
    return own.element;
  });
  const body = byId("pupils");
  if (elements.length !== body.children.length || elements.some((element, place) => body.children[place] !== element)) {
    body.replaceChildren(...elements);
  }
  const roomOfEach = (byId("register").clientWidth - 110 * fields.length) / questions.length;
  byId("register").classList.toggle("tight", roomOfEach < 40);
  byId("register").classList.toggle("narrow", roomOfEach >= 40 && roomOfEach < 85);
}

actions.sortBy = (_, column) => {
  // The first click on a question opens it, and further clicks sort by it.
  if (/^\d/.test(column) && view.question !== Number(column)) Object.assign(view, { question: Number(column), showsCode: false });
  else view.sort = { column, isDescending: view.sort.column === column ? !view.sort.isDescending : column === "best" || column === "first" };
};
