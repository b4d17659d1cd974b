// The page that asks a pupil's name. A game is resumed only under the same name, so two pupils must not share one.
/* global FIRST_FACTS, TAB_KEY, say, translatePage, writeItem, findPupil, sendStrandedMarks */

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const nameField = /** @type {HTMLInputElement} */ (part("name"));
const nameForm = /** @type {HTMLFormElement} */ (nameField.form);

/** @param {string} name */
function playAs(name) {
  nameField.value = name;
  nameForm.submit();
}

/**
 * Asks whether the pupil is the one who has already played here under this name.
 * @param {string} name
 */
function askWhichOne(name) {
  let number = 2;
  while (findPupil(FIRST_FACTS.lesson, `${name} ${number}`)) number++;
  part("question").textContent = say(`${name} has already played on this device. Is that you?`, `${name} ya ha jugado en este dispositivo. ¿Eres tú?`);
  part("same").onclick = () => playAs(name);
  part("other").onclick = () => playAs(`${name} ${number}`);
  part("other").textContent = say(`No, call me ${name} ${number}`, `No, llámame ${name} ${number}`);
  nameForm.hidden = true;
  part("namesake").hidden = false;
  part("question").focus();
}

translatePage();
nameForm.addEventListener("submit", (event) => {
  // Giving a name is what lets a tab into a new lesson.
  writeItem(TAB_KEY, null, "sessionStorage");
  const name = nameField.value.trim();
  if (!findPupil(FIRST_FACTS.lesson, name)) return;
  event.preventDefault();
  askWhichOne(name);
});
// The Back button may bring this page back with its question open.
addEventListener("pageshow", (event) => event.persisted && location.reload());
void sendStrandedMarks();
