// Beside the grid: the most missed questions, or all the answers to one, where the teacher can accept one.
/* global say, view, actions, byId, make, button, fill, typeset, pictureOf, order */
/* exported showQuestions, answersTo, wordingOf, textOfReply, textOfAnswer */

/** @typedef {{ reply: Reply, names: string[] }} Tally An answer in its commonest form, with all who gave it or its like. */

const MOST_MISSED_QUESTIONS = 8;
const MOST_WRONG_ANSWERS = 3;

/**
 * The answers to a question, the commonest first.
 * @param {Status} status
 * @param {Column} question
 * @returns {Tally[]}
 */
function answersTo({ grid }, question) {
  const place = grid.questions.indexOf(question);
  const byReply = question.replies.map((reply) => ({ reply, names: /** @type {string[]} */ ([]) }));
  for (const { cells, name } of grid.pupils) byReply[cells[place] ?? -1]?.names.push(name);
  const byCount = (/** @type {Tally} */ one, /** @type {Tally} */ other) => other.names.length - one.names.length;
  /** @type {Map<string, Tally>} */
  const groups = new Map();
  for (const tally of byReply.sort(byCount)) {
    const id = `${tally.reply.group} ${tally.reply.isRight} ${tally.reply.isAccepted}`;
    if (groups.has(id)) groups.get(id)?.names.push(...tally.names);
    else groups.set(id, tally);
  }
  return [...groups.values()].sort(byCount);
}

/** @param {Tally[]} tallies */
const countOf = (tallies) => tallies.reduce((sum, { names }) => sum + names.length, 0);

/** @param {Column} question */
function wordingOf({ text, detail }) {
  const picture = pictureOf(detail);
  // The page numbers the questions itself.
  return [...picture, ...typeset(text.replace(/^\d+\. /, "") || (picture.length ? "" : detail))];
}

/**
 * A right answer. Where each pupil had numbers of their own, it has their names, as the question does.
 * @param {Column} question
 * @param {string} answer
 */
function textOfAnswer({ isMaths }, answer) {
  return typeset(isMaths ? answer.replace(/\[([\w*^]+)\]/g, "$1").replace(/\*/g, "·") : answer);
}

/**
 * A reply is set as a formula or a picture only if it is one of the teacher's own texts. What a pupil typed stays text.
 * @param {Status} status
 * @param {Reply} reply
 * @returns {Child[]}
 */
function textOfReply({ grid }, { given, answer }) {
  const isTeachers = grid.questions.some(({ answers, choices }) => answers.includes(given.text) || choices.includes(given.text));
  const text = make("bdi", "", ...(isTeachers ? typeset(given.text) : [given.text || "–"]));
  const values = (given.values ?? []).filter(([name]) => /^\w+$/.test(name)).map(([name, value]) => `${name} = ${value}`);
  return answer === null ? [text] : [text, make("span", "quiet", ` (${values.join(", ")})`)];
}

/**
 * @param {Status} status
 * @param {Tally} tally
 * @param {Child[]} more
 */
function answerLine(status, { reply, names }, ...more) {
  return make("li", reply.isRight ? "right" : "wrong", make("b", "count", String(names.length)), make("span", "text", ...textOfReply(status, reply)), ...more);
}

/** @param {Status} status */
function mostMissed(status) {
  const all = status.grid.questions.map((question) => {
    const answers = answersTo(status, question);
    const wrong = answers.filter(({ reply }) => !reply.isRight);
    return { question, wrong, missed: countOf(wrong), replied: countOf(answers) };
  });
  const missed = all.filter((own) => own.missed > 0).sort((one, other) => other.missed - one.missed || one.replied - other.replied);
  const items = missed.slice(0, MOST_MISSED_QUESTIONS).map(({ question, wrong, missed, replied }) => make("div", "missed",
    button("link", "chooseQuestion", question.index, make("b", "", `${question.index + 1}. `), ...wordingOf(question)),
    make("p", "quiet", say(`${missed} of ${replied} missed it`, `${missed} de ${replied} la han fallado`)),
    make("ul", "answers", ...wrong.slice(0, MOST_WRONG_ANSWERS).map((tally) => answerLine(status, tally)))));
  const nothing = all.length ? say("Nobody has missed one yet.", "Nadie ha fallado ninguna todavía.")
    : say("This scene keeps a score, and has no questions to show.", "Esta escena lleva una puntuación, y no tiene preguntas que mostrar.");
  return [make("h2", "", say("Most missed", "Las más falladas")), ...(items.length ? items : [make("p", "quiet", nothing)])];
}

/**
 * @param {Status} status
 * @param {Column} question
 */
function oneQuestion(status, question) {
  const lines = answersTo(status, question).map((tally) => {
    const key = question.replies.indexOf(tally.reply);
    const accept = tally.reply.isAccepted ? [button("plain", "toggleAccepted", key, say("Undo", "Deshacer"))]
      : (tally.reply.isRight ? [] : [button("", "toggleAccepted", key, say("Accept", "Aceptar"))]);
    const accepted = tally.reply.isAccepted ? say("Accepted: ", "Aceptada: ") : "";
    return answerLine(status, tally, ...accept, make("span", "who quiet", accepted, ...tally.names.flatMap((name) => [", ", make("bdi", "", name)]).slice(1)));
  });
  const right = question.answers.flatMap((answer) => [" / ", ...textOfAnswer(question, answer)]).slice(1);
  return [
    make("div", "buttons", button("plain", "chooseQuestion", -1, say("‹ Most missed", "‹ Las más falladas")), button("", "project", "question", say("Show to the room", "Mostrar a la clase"))),
    make("h2", "", `${question.index + 1}. `, ...wordingOf(question)),
    ...(view.hidesMarks ? [] : [
      make("p", "quiet", ...(right.length ? [say("Answer: ", "Respuesta: "), ...right] : [])),
      lines.length ? make("ul", "answers", ...lines) : make("p", "quiet", say("Nobody has answered it yet.", "Nadie la ha respondido todavía.")),
    ]),
  ];
}

/** @param {Status} status */
function showQuestions(status) {
  const chosen = status.grid.questions.find(({ index }) => index === view.question);
  const hidden = make("p", "quiet", say("The marks are hidden. Click a question to show it to the room.", "Las notas están ocultas. Pulsa una pregunta para mostrarla a la clase."));
  fill(byId("questions"), ...(chosen ? oneQuestion(status, chosen) : (view.hidesMarks ? [hidden] : mostMissed(status))));
}

actions.chooseQuestion = (_, index) => {
  Object.assign(view, { question: Number(index), showsCode: false });
  requestAnimationFrame(() => byId("questions").scrollIntoView({ block: "nearest" }));
};

actions.toggleAccepted = (status, key) => {
  const question = status.grid.questions.find(({ index }) => index === view.question);
  const reply = question?.replies[Number(key)];
  return question && reply && order(status, { order: "accept", question: question.index, name: question.name, given: reply.given, isAccepted: !reply.isAccepted });
};
