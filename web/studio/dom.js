// Small helpers for the page.

const edited = document.querySelector("meta[name=escena-edit]")?.getAttribute("content");
/** @type {{ scene: string, language: string } | null} Under `escena edit`, what the program has said of itself. */
export const program = edited ? JSON.parse(edited) : null;
export const isSpanish = /^es/i.test(program?.language ?? navigator.language);

/** @type {(english: string, spanish: string) => string} */
export const say = (english, spanish) => (isSpanish ? spanish : english);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} path */
export const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {string} path The folder ends with a slash, or is empty. */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/**
 * Makes an element. Texts among the children stay texts.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} className
 */
export const button = (label, act, className = "") => make("button", { type: "button", className, onclick: act }, label);

/** Gives the page's own words their Spanish, which each has in `data-es`, and likewise its hints. */
export function translatePage() {
  document.documentElement.lang = say("en", "es");
  if (!isSpanish) return;
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-es], [data-es-hint]"))) {
    const { es, esHint } = element.dataset;
    if (es) element.textContent = es;
    for (const name of ["title", "placeholder", "aria-label"]) {
      if (esHint && element.hasAttribute(name)) element.setAttribute(name, esHint);
    }
  }
}

/**
 * Shows a notice. One that is `lasting` stays until it is closed.
 * @param {string} text
 */
export function tell(text, { lasting = false } = {}) {
  if ([...byId("notices").children].some((notice) => notice.firstChild?.textContent === text.replaceAll("`", ""))) return;
  const close = Object.assign(button("✕", () => notice.remove(), "quiet"), { ariaLabel: say("Close", "Cerrar") });
  /** @type {HTMLElement} */
  const notice = make("div", { className: lasting ? "lasting" : "" }, make("span", {}, text.replaceAll("`", "")), close);
  byId("notices").append(notice);
  if (!lasting) setTimeout(() => notice.remove(), 6000);
}

/**
 * Opens the dialog, and promises the number of the button that closes it, or -1.
 * @param {string} title
 * @param {(Node | string)[]} contents
 * @param {string[]} choices The first is the usual one, and Enter in a field chooses it.
 * @returns {Promise<number>}
 */
export function askInDialog(title, contents, choices) {
  const buttons = choices.map((label, number) => make("button", { value: String(number), className: number ? "" : "main" }, label));
  const dialog = make("dialog", { ariaLabel: title },
    make("form", { method: "dialog" }, make("h2", {}, title), ...contents, make("div", { className: "row" }, ...buttons)));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((done) => dialog.addEventListener("close", () => {
    dialog.remove();
    done(dialog.returnValue ? Number(dialog.returnValue) : -1);
  }));
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = make("a", { download: name, href: URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" })) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/**
 * Gives a function that asks for `work` to be done after a pause. Only one run is under way at a time, and what is asked
 * meanwhile makes one more.
 * @param {number} milliseconds
 * @param {() => Promise<unknown>} work
 */
export function afterPause(milliseconds, work) {
  let timer = 0;
  let [isRunning, isDue] = [false, false];
  async function run() {
    isDue = isRunning;
    if (isRunning) return;
    isRunning = true;
    try {
      await work();
    } finally {
      isRunning = false;
      if (isDue) void run();
    }
  }
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, milliseconds);
  };
}
