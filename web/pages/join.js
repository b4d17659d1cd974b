// The page that asks a pupil's name. It offers the last name used, since a game is resumed only under the same name.
/* global translatePage */

const LAST_NAME_KEY = "escena.class.1:name";
const nameField = /** @type {HTMLInputElement} */ (document.getElementById("name"));

translatePage();
try {
  nameField.value = nameField.value || localStorage.getItem(LAST_NAME_KEY) || "";
  nameField.select();
  nameField.addEventListener("change", () => localStorage.setItem(LAST_NAME_KEY, nameField.value.trim()));
} catch {
  // The browser forbids storage, and the pupil types the name again.
}
