// The studio, as a teacher uses it: from a disk, from a site, and under `escena edit`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { STUDIO } from "./programs.js";
import { Desk, eventually, PHONE, project, Tab } from "./support.js";

const WORDS = "Spanish\tEnglish\r\nla puerta\tdoor\r\nel techo\troof\r\nel suelo\tfloor\r\nla pared\twall\r\n";
const COUNTER = `Scene width=400 height=300
E_01 id=board scale=40
C_01 id=add type=button region=interior expression=(10,10,80,30) name=Add action=calculate parameter="count=count+1"
G_01 type=text expression=(120,10) text="Count [count]" decimals=0
G_02 type=point expression=(1,-1) size=12
# The end
`;

class Studio extends Tab {
  static async open(desk, { url = pathToFileURL(STUDIO).href, ...options } = {}) {
    return Object.setPrototypeOf(await desk.open(url, { viewport: { width: 1366, height: 768 }, ...options }), Studio.prototype);
  }

  /** Opens it on files of the desk. */
  static async on(desk, names, options) {
    const studio = await Studio.open(desk, options);
    await studio.page.locator("#start input[multiple]").setInputFiles(names.map((name) => desk.path(name)));
    return studio;
  }

  async beside() {
    return Object.setPrototypeOf(await this.openBeside(), Studio.prototype);
  }

  get scene() {
    return this.page.mainFrame().childFrames()[0];
  }

  /** Waits for the playing scene to have these words. */
  shows(words) {
    return eventually(async () => JSON.stringify(await new Tab(this.scene).run("outline")).includes(words) || words, true);
  }

  async text() {
    return (await this.page.locator("#panes > :not([hidden]) .cm-line").allTextContents()).join("\n");
  }

  /** Types at the end of a line, counted from 1. */
  async type(line, text) {
    await this.page.locator(".cm-line").nth(line - 1).click();
    await this.page.keyboard.press("End");
    await this.page.keyboard.insertText(text);
  }

  /** Where a pixel of a scene of this width is on the screen. */
  async place(x, y, width = 400) {
    const box = await this.scene.locator("canvas").first().boundingBox();
    return [box.x + (x * box.width) / width, box.y + (y * box.width) / width];
  }

  /** Makes one of the Share dialog's products, and keeps it on the desk. */
  async make(kind, desk) {
    await this.page.click("#share");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(`#make-${kind}`)]);
    await download.saveAs(desk.path(download.suggestedFilename()));
    await this.page.keyboard.press("Escape");
    return download.suggestedFilename();
  }
}

function paste(element, text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}

test("a pasted list becomes a lesson, whose pack plays on a phone", async (t) => {
  const desk = new Desk(t);
  const studio = await Studio.open(desk);
  await studio.page.waitForSelector(".card");
  assert.deepEqual(await studio.accessibilityFaults(), []);
  await studio.page.locator("#list").evaluate(paste, WORDS);
  for (const name of ["Flashcards", "Quiz"]) await studio.page.locator("#offers").getByText(name).click();
  await studio.page.click("#create");
  await studio.shows("la puerta");

  await studio.page.getByRole("button", { name: "list.csv" }).click();
  await studio.page.locator("#panes").getByLabel("Row 2, column 1").evaluate(paste, "el jardín\tgarden\r\n");
  await studio.shows("el jardín");
  await studio.page.keyboard.press("Control+z");
  await studio.shows("la puerta");

  const phone = await desk.open(desk.fileUrl(await studio.make("web", desk)), PHONE);
  assert.match(JSON.stringify(await phone.run("outline")), /la puerta/);
  assert.match(execFileSync("unzip", ["-l", desk.path(await studio.make("moodle", desk))], { encoding: "utf8" }), /imsmanifest\.xml/);
  assert.match(execFileSync("pdftotext", [desk.path(await studio.make("worksheet", desk)), "-"], { encoding: "utf8" }), /el techo/);
  execFileSync("unzip", [desk.path(await studio.make("zip", desk)), "-d", desk.path("own")]);
  assert.match(desk.escena(["run", "own/lesson.scene", "--script", "-"], "outline").stdout, /la puerta/);
  assert.deepEqual([studio.errors, studio.requests, phone.errors], [[], [], []]);
});

test("the scene follows the typing with its game kept, and an error is underlined and mended", async (t) => {
  const desk = new Desk(t).write("a.scene", COUNTER);
  const studio = await Studio.on(desk, ["a.scene"]);
  await studio.shows("Count 0");
  await studio.page.mouse.click(...await studio.place(50, 25));
  await studio.shows("Count 1");
  await studio.type(4, " text=\"Total [count]\" colr=red");
  await eventually(() => studio.page.locator(".cm-lintRange").allTextContents().then((all) => all.includes("colr")), true);
  await studio.page.getByRole("button", { name: "Change to color" }).click();
  await studio.shows("Total 1");

  await studio.type(5, " size=(");
  await studio.page.waitForSelector("#stale");
  await studio.shows("Total 1");
  await studio.page.keyboard.press("Control+z");
  await studio.page.waitForSelector("#stale", { state: "hidden" });
  await studio.page.click("#restart");
  await studio.shows("Total 0");
  assert.deepEqual(studio.errors, []);
});

test("pointing goes to a line, a drag rewrites its numbers, a click places a label, and Ctrl+Z undoes each", async (t) => {
  const desk = new Desk(t).write("a.scene", COUNTER);
  const studio = await Studio.on(desk, ["a.scene"]);
  const { mouse, keyboard } = studio.page;
  await studio.shows("Count 0");
  await studio.page.getByRole("button", { name: "Point" }).click();
  await mouse.move(...await studio.place(240, 190));
  await mouse.down();
  await eventually(() => studio.page.locator(".cm-activeLine").textContent(), "G_02 type=point expression=(1,-1) size=12");
  await studio.page.waitForSelector("#outline[d^=M]");
  await mouse.move(...await studio.place(120, 130), { steps: 4 });
  await mouse.up();
  await eventually(() => studio.text(), COUNTER.replace("(1,-1)", "(-2,0.5)"));
  await eventually(async () => (await keyboard.press("Control+z"), studio.text()), COUNTER);

  desk.write("flower.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"><rect width="300" height="200" fill="pink"/></svg>`);
  desk.write("b.scene", "Activity type=label file=flower.svg labels=\"petal (20,20); stem (280,180)\"");
  const labels = await Studio.on(desk, ["b.scene", "flower.svg"]);
  await labels.shows("petal");
  await labels.page.getByRole("button", { name: "Point" }).click();
  await labels.page.locator("#cover").click();
  await eventually(async () => (await labels.text()).includes("Label 3"), true);
  await labels.page.keyboard.type(`"leaf"`);
  await labels.shows(String.raw`\"leaf\"`);
  assert.match(await labels.text(), /stem \(280,180\); ""leaf"" \(1[45]\d,\d+\)"$/);
});

test("a workbook, a folder of pictures, a zip and a Descartes page each start a lesson", async (t) => {
  const desk = new Desk(t).copy("scenes/memory");
  const pictures = await Studio.open(desk);
  await pictures.page.locator("#start input[webkitdirectory]").setInputFiles(desk.path("fruit"));
  await pictures.page.locator("#offers").getByText("Pairs").click();
  await pictures.page.click("#create");
  await pictures.shows("Pairs");
  const again = await Studio.on(desk, [await pictures.make("zip", desk)]);
  await again.shows("Pairs");

  desk.write("words.ods", fs.readFileSync(project("tests/fixtures/lists/shown.ods")));
  const book = await Studio.on(desk, ["words.ods"]);
  await book.page.locator("#offers").getByText("Match").click();
  await book.page.click("#create");
  await book.page.getByRole("button", { name: "words.ods" }).click();
  await book.page.getByRole("button", { name: "Edit a copy here" }).click();
  await book.page.locator("input:read-write[aria-label='Row 3, column 1']").fill("changed");
  await book.shows("changed");

  desk.write("page.html", `<ajs code=Descartes width=300 height=200><param name="E_01" value="tipo='R2'">
    <param name="G_01" value="tipo='texto' expresión='[20,20]' texto='Hola'"></ajs>`);
  await (await Studio.on(desk, ["page.html"])).shows("Hola");
  assert.deepEqual([pictures.errors, again.errors, book.errors], [[], [], []]);
});

test("the work survives a reload, a second tab, being deleted there, and a closed browser", async (t) => {
  const desk = new Desk(t).write("a.scene", COUNTER).write("studio.html", fs.readFileSync(STUDIO));
  const options = { url: await desk.httpUrl("studio.html"), profile: "teacher" };
  const first = await Studio.on(desk, ["a.scene"], options);
  await first.shows("Count 0");
  const second = await first.beside();
  await second.shows("Count 0");
  await Promise.all([first.type(1, " # one"), second.type(6, " two")]);
  const both = COUNTER.replace("300", "300 # one").replace("The end", "The end two");
  for (const studio of [first, second]) await eventually(() => studio.text(), both);
  await first.reload();
  await eventually(() => first.text(), both);

  await first.page.click("#home");
  await first.page.click("#lessons button");
  await first.page.getByRole("button", { name: "Delete", exact: true }).click();
  await first.page.waitForSelector("#earlier", { state: "hidden" });
  await second.type(6, " three");
  await eventually(async () => (await first.reload(), await first.page.waitForSelector("#examples .card"), first.page.locator("#lessons a").count()), 1);

  await first.page.context().close();
  const later = await Studio.open(desk, options);
  await later.page.click("#lessons a");
  await eventually(() => later.text(), both.replace("two", "two three"));
});

test("what version 1 has stored still opens", async (t) => {
  const studio = await Studio.open(new Desk(t));
  await studio.page.waitForSelector(".card");
  await studio.page.evaluate(({ lessons, files }) => new Promise((done) => {
    indexedDB.deleteDatabase("escena studio");
    const request = indexedDB.open("escena studio", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("lessons", { keyPath: "id" }).put(lessons[0]);
      const store = request.result.createObjectStore("files", { keyPath: ["lesson", "path"] });
      files.forEach((file) => store.put({ ...file, bytes: new Uint8Array(file.bytes).buffer }));
    };
    request.onsuccess = () => done(request.result.close());
  }), JSON.parse(fs.readFileSync(project("tests/fixtures/studio-1.json"), "utf8")));
  await studio.reload();
  await studio.page.getByText("La casa").click();
  await studio.shows("año");
});

test("a browser that stores nothing says so, in Spanish too, and the work can still be downloaded", async (t) => {
  const desk = new Desk(t).write("a.scene", COUNTER);
  const before = () => (IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); });
  const studio = await Studio.on(desk, ["a.scene"], { before, locale: "es-MX" });
  await studio.type(6, " mío");
  await studio.page.getByText("Este navegador no guarda tu trabajo").waitFor();
  const [download] = await Promise.all([studio.page.waitForEvent("download"), studio.page.click("#rescue")]);
  assert.match(execFileSync("unzip", ["-p", await download.path(), "a.scene"], { encoding: "utf8" }), /The end mío/);
});

test("a stranger's scene reaches neither the other lessons nor the site", async (t) => {
  const desk = new Desk(t).write("a.scene", COUNTER).write("studio.html", fs.readFileSync(STUDIO)).write("marks.txt", "secret");
  const studio = await Studio.on(desk, ["a.scene"], { url: await desk.httpUrl("studio.html") });
  await studio.shows("Count 0");
  const reached = await studio.scene.evaluate((marks) => {
    const tries = { page: () => parent.document.title, lessons: () => indexedDB.open("escena studio"), site: () => fetch(marks, { mode: "no-cors" }) };
    return Promise.all(Object.entries(tries).map(([name, attempt]) => Promise.resolve().then(attempt).then(() => name, () => "")));
  }, await desk.httpUrl("marks.txt"));
  assert.deepEqual(reached, ["", "", ""]);
});

test("escena edit keeps the file's encoding, takes in Notepad's edits, and serves nobody else", async (t) => {
  const windows = (text) => Buffer.from(text.replaceAll("\n", "\r\n"), "latin1");
  const desk = new Desk(t).write("a.scene", windows(`${COUNTER}# año\n`));
  const server = await desk.startServer(["edit", "a.scene", "--port", "0", "--studio", STUDIO]);
  const studio = await Studio.open(desk, { url: server.address });
  await studio.shows("Count 0");
  await studio.type(6, " café");
  const saved = `${COUNTER.replace("The end", "The end café")}# año\n`;
  await eventually(() => fs.readFileSync(desk.path("a.scene")), windows(saved));

  desk.write("a.scene", windows(saved.replace("Count", "Total")));
  await studio.type(7, "s");
  await eventually(() => fs.readFileSync(desk.path("a.scene")), windows(saved.replace("Count", "Total").replace("año", "años")));
  await studio.shows("Total 0");

  const status = async (address, headers) => (await fetch(address, { method: "POST", body: "{}", headers })).status;
  assert.equal(await status(new URL("/studio/guess/ask", server.address)), 404);
  assert.equal(await status(`${server.address}ask`, { origin: "http://aula.test" }), 403);
  await server.kill();
  await studio.type(7, "!");
  await studio.page.getByText("nothing is being saved").first().waitFor();
});
