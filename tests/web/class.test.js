// A class: a teacher and some pupils, each with a browser of their own, on plain http.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import jsQR from "jsqr";
import { CLASSROOM_HOST } from "./programs.js";
import { Desk, eventually, PHONE, PLAYER, project, recordTexts } from "./support.js";

const SUMS = `Scene title=Sums score=points max-score=10 finished="points = 10" saves=points id=sums
A_01 step := 1
A_02 start { points = 0 }`;

function join(desk, server, name, options) {
  const query = name === undefined ? "" : `?name=${encodeURIComponent(name)}`;
  return desk.open(server.address.replace("127.0.0.1", CLASSROOM_HOST) + query, options);
}

async function giveName({ page }, name) {
  await page.getByRole("textbox").fill(name);
  await page.getByRole("button", { name: "Play" }).click();
}

/** The texts of the sheets, by their names. */
function sheets(desk) {
  const names = fs.readdirSync(desk.path("saves")).filter((name) => /^marks.*\.csv$/.test(name));
  return Object.fromEntries(names.map((name) => [name, desk.read(`saves/${name}`)]));
}

/** The name, the score and whether finished, of each row of a sheet in English. */
function rowsOf(text) {
  return text.trim().split("\r\n").slice(1).map((row) => row.split(",")).map((cells) => [cells[0], cells[1], cells[4]].join(" "));
}

const allRows = (desk) => Object.values(sheets(desk)).map(rowsOf).sort();

/** The name, the mark and the state, of each row of the teacher's page. */
function register(teacher) {
  return teacher.page.locator("tbody tr").evaluateAll((rows) =>
    rows.map((row) => [".name", ".best", ".state"].map((cell) => row.querySelector(cell).textContent).join(" | ")));
}

test("pupils scan the code, give their names and play, and the teacher sees their marks", async (t) => {
  const desk = new Desk(t).write("a.scene", SUMS);
  const server = await desk.serve("a.scene", ["--class"]);
  const teacher = await desk.open(server.teacher, { viewport: { width: 1280, height: 720 } });
  await teacher.page.getByText(`127.0.0.1:${server.port}`).waitFor();
  const pixels = await teacher.page.locator("#code").evaluate(async (code) => {
    await code.decode();
    const context = new OffscreenCanvas(200, 200).getContext("2d");
    context.drawImage(code, 0, 0, 200, 200);
    return [...context.getImageData(0, 0, 200, 200).data];
  });
  assert.equal(jsQR(Uint8ClampedArray.from(pixels), 200, 200).data, server.address);

  const ana = await join(desk, server, undefined, { ...PHONE, locale: "es-ES" });
  assert.deepEqual(await ana.accessibilityFaults(), []);
  await ana.page.getByLabel("¿Cómo te llamas?").fill("Ana");
  await ana.page.getByRole("button", { name: "Jugar" }).tap();
  await ana.page.getByText("Ya estás en la clase, Ana").waitFor();
  assert.equal(await ana.page.evaluate(() => isSecureContext), false);
  await ana.run("do points = 10");
  await ana.page.getByText("Tu docente ya tiene tu nota: 10 / 10").waitFor();
  assert.deepEqual(allRows(desk), [["Ana 10 yes"]]);

  const namesake = await join(desk, server, "Ana");
  await namesake.run("do points = 2.5");
  await eventually(async () => (await register(teacher)).sort(), ["Ana | 10 / 10 | Finished", "Ana | 2.5 / 10 | Playing"]);
  assert.deepEqual(await teacher.accessibilityFaults(), []);
  const [download] = await Promise.all([teacher.page.waitForEvent("download"), teacher.page.getByText("Download the sheet").click()]);
  assert.deepEqual({ [download.suggestedFilename()]: fs.readFileSync(await download.path(), "utf8") }, sheets(desk));
  assert.deepEqual([teacher.errors, ana.errors, namesake.errors], [[], [], []]);
});

test("a new folder name rethemes every pupil's game, and a save with an error reaches nobody", async (t) => {
  const desk = new Desk(t).copy("scenes/memory");
  const server = await desk.serve("memory.scene", ["--class"]);
  const teacher = await desk.open(server.teacher);
  const pupils = [await join(desk, server, "Ana", { before: recordTexts }), await join(desk, server, "Luis", { before: recordTexts })];
  for (const pupil of pupils) await pupil.run("do flip(3)");

  desk.edit("memory.scene", "'mammals'", "'fruit");
  await teacher.page.getByText("pupils keep the version before it").waitFor();
  pupils.push(await join(desk, server, "Eva", { before: recordTexts }));
  assert.deepEqual(await pupils[2].run("do flip(3)\nprint folder"), ["mammals"]);
  desk.edit("memory.scene", "'fruit", "'fruit'");
  for (const pupil of pupils) {
    await eventually(() => pupil.run("print folder\nprint clicks\nprint open[3]\nprint pictures.long"), ["fruit", 1, 1, 12]);
    await pupil.assertDrawn("Your teacher has updated the scene");
    assert.deepEqual([pupil.errors, pupil.warnings], [[], []]);
  }
  await teacher.page.getByText("pupils keep the version before it").waitFor({ state: "detached" });
  const broken = desk.write("b.scene", "A_01 n := (").escena(["serve", "b.scene", "--class", "--bind", "127.0.0.1", "--port", "0", "--player", PLAYER]);
  assert.deepEqual([broken.status, broken.stdout], [1, ""]);
});

test("a pupil who reloads, closes the tab or loses the network carries on, and the mark arrives later", async (t) => {
  const desk = new Desk(t).write("a.scene", SUMS);
  const server = await desk.serve("a.scene", ["--class"]);
  const ana = await join(desk, server, "Ana");
  await ana.run("do points = 3");
  await ana.reload();
  assert.deepEqual(await ana.run("print points"), [3]);
  await eventually(() => allRows(desk), [["Ana 3 no"]]);

  await ana.page.context().setOffline(true);
  await ana.run("do points = 4");
  await ana.page.getByText("your mark will be sent later").waitFor();
  desk.edit("a.scene", "step := 1", "step := 2");
  await ana.page.context().setOffline(false);
  await eventually(() => allRows(desk), [["Ana 4 no"]]);
  await eventually(() => ana.run("print step\nprint points"), [2, 4]);

  const [url, again] = [ana.page.url(), await ana.page.context().newPage()];
  await ana.page.close();
  await again.goto(url);
  assert.deepEqual(await again.evaluate(() => escena.ready.then(() => escena.scenes[0].run("print points\ndo points = 5"))), [4]);
  await eventually(() => allRows(desk), [["Ana 5 no"]]);
});

test("a reload of a scene that saves nothing does not wipe out the mark", async (t) => {
  const desk = new Desk(t).write("a.scene", SUMS.replace(" saves=points", ""));
  const ana = await join(desk, await desk.serve("a.scene", ["--class"]), "Ana");
  await ana.run("do points = 6");
  await ana.reload();
  await ana.page.getByText("You are in the class").waitFor();
  assert.deepEqual(allRows(desk), [["Ana 6 no"]]);
});

test("a killed server loses no mark, and a restart carries on with the same sheet and teacher's page", async (t) => {
  const desk = new Desk(t).write("a.scene", SUMS);
  const server = await desk.serve("a.scene", ["--class"]);
  const teacher = await desk.open(server.teacher);
  const [ana, luis] = [await join(desk, server, "Ana"), await join(desk, server, "Luis")];
  await luis.page.getByText("You are in the class").waitFor();
  await ana.run("do points = 10");
  await ana.page.getByText("Your teacher has your mark").waitFor();
  await server.kill();
  await ana.page.close();
  assert.deepEqual(allRows(desk), [["Ana 10 yes", "Luis 0 no"]]);

  const journal = "saves/.class of a.json";
  desk.write(journal, desk.read(journal).replace(/"(started|joined|changed)":(\d+)/g, (_, name, time) => `"${name}":${time - 7200}`));
  await luis.run("do points = 7");
  await desk.serve("a.scene", ["--class"], server.port);
  await eventually(() => register(teacher), ["Ana | 10 / 10 | Finished", "Luis | 7 / 10 | Playing"]);
  assert.deepEqual(allRows(desk), [["Ana 10 yes", "Luis 7 no"]]);
});

test("the last group's pages stay out of a new class, and a late mark goes to their own sheet", async (t) => {
  const desk = new Desk(t).write("a.scene", SUMS);
  const server = await desk.serve("a.scene", ["--class"]);
  const teacher = await desk.open(server.teacher);
  const [ana, luis] = [await join(desk, server, "Ana"), await join(desk, server, "Luis")];
  await ana.run("do points = 10");
  await eventually(() => allRows(desk), [["Ana 10 yes", "Luis 0 no"]]);
  await luis.page.context().setOffline(true);
  await luis.run("do points = 7");

  teacher.page.on("dialog", (dialog) => dialog.accept());
  await teacher.page.getByRole("button", { name: "New class" }).click();
  await ana.page.getByText("This class has ended").waitFor();
  await ana.reload();
  await luis.page.context().setOffline(false);
  await eventually(() => allRows(desk), [["Ana 10 yes", "Luis 7 no"]]);
  assert.deepEqual(await register(teacher), []);

  await ana.page.getByRole("button", { name: "Join the new class" }).click();
  await giveName(ana, "Ana");
  await eventually(() => allRows(desk), [["Ana 0 no"], ["Ana 10 yes", "Luis 7 no"]]);
});

test("a group keeps its marks when the next one's questions are saved before New class", async (t) => {
  const desk = new Desk(t).copy("scenes/quiz");
  const server = await desk.serve("quiz.scene", ["--class"]);
  await (await join(desk, server, "Ana")).run("do choose(find(choices, asked.answer))");
  await eventually(() => allRows(desk), [["Ana 1 no"]]);
  desk.write("questions-en.csv", "Picture;Question;Why;Right;Wrong\n;la puerta;;door;roof\n");
  await eventually(() => allRows(desk), [["Ana 0 no"]]);
  await fetch(`${server.teacher}new-class`, { method: "POST" });
  assert.deepEqual(allRows(desk), [["Ana 1 no"]]);
});

test("playing in an older tab lowers nothing", async (t) => {
  const desk = new Desk(t).write("a.scene", SUMS);
  const older = await join(desk, await desk.serve("a.scene", ["--class"]), "Ana");
  await older.run("do points = 2");
  const newer = await older.openBeside();
  await newer.run("do points = 8");
  await eventually(() => allRows(desk), [["Ana 8 no"]]);
  await older.run("do points = 3");
  await older.reload();
  await older.page.getByText("You are in the class").waitFor();
  assert.deepEqual([(await older.run("report"))[0].score, allRows(desk)], [8, [["Ana 8 no"]]]);
});

test("pupils who share a tablet each have their own game, and an unsent mark is not stranded", async (t) => {
  const desk = new Desk(t).write("a.scene", SUMS);
  const tablet = await join(desk, await desk.serve("a.scene", ["--class"]), "Pablo", PHONE);
  await tablet.page.route("**/report", (route) => route.abort());
  await tablet.run("do points = 6");
  await tablet.page.getByRole("link", { name: "Not you?" }).tap();
  await tablet.page.unrouteAll();
  await giveName(tablet, "pablo");
  await tablet.page.getByRole("button", { name: "No, call me pablo 2" }).tap();
  await tablet.page.getByText("You are in the class, pablo 2").waitFor();
  assert.deepEqual(await tablet.run("print points"), [0]);
  await eventually(() => allRows(desk), [["Pablo 6 no", "pablo 2 0 no"]]);
});

test("correcting the key marks a pupil who has left, whose phone's language changed no question", async (t) => {
  const desk = new Desk(t).copy("scenes/quiz").edit("questions-en.csv", "3/8;5/8", "5/8;3/8");
  const ana = await join(desk, await desk.serve("quiz.scene", ["--class"]), "Ana", { locale: "es-ES" });
  await ana.run("do choose(find(choices, asked.wrong[0]))");
  const sheet = () => Object.values(sheets(desk))[0];
  await eventually(() => /orange\?,.*\r\nAna,0,8,.*3\/8/.test(sheet()), true);
  await ana.page.close();
  desk.edit("questions-en.csv", "5/8;3/8", "3/8;5/8");
  await eventually(() => allRows(desk), [["Ana 1 no"]]);
});

const SLIPS = {
  memory: [["memory.scene", "'mammals'", "'friut'"], ["memory.scene", "found += 1", "fuond += 1"]],
  slide: [["slide.scene", 'score="placed', 'score="plaecd']],
  quiz: [["quiz.scene", "'questions-en.csv'", "'other.csv'"], ["questions-en.csv", /[^]*/, ""], ["questions-en.csv", "star.svg", "sun.svg"]],
};

for (const [name, slips] of Object.entries(SLIPS)) {
  test(`a slip in ${name} is held back from the class`, async (t) => {
    const desk = new Desk(t).copy(`scenes/${name}`);
    const server = await desk.serve(`${name}.scene`, ["--class"]);
    const teacher = await desk.open(server.teacher);
    const served = async () => (await fetch(`${server.address}?name=Ana`)).text();
    const [before, notice] = [await served(), teacher.page.getByText("pupils keep the version before it")];
    for (const [file, old, slip] of slips) {
      const text = desk.read(file);
      desk.write(file, text.replace(old, slip));
      await notice.waitFor();
      assert.ok(before === (await served()), slip);
      desk.write(file, text);
      await notice.waitFor({ state: "detached" });
    }
  });
}

test("the sheet is in the teacher's language, and names and titles stay text", async (t) => {
  const markup = "<img src=x onerror=window.ran=1>";
  const desk = new Desk(t).write("a.scene", SUMS.replace("Sums", `"${markup}"`));
  const server = await desk.serve("a.scene", ["--class", "--lang", "es"]);
  const teacher = await desk.open(server.teacher);
  await (await join(desk, server, "=1+1")).run("do points = 7.5");
  const other = await join(desk, server, markup);
  const newcomer = await join(desk, server);
  await eventually(() => register(teacher), [`${markup} | 0 / 10 | Jugando`, "=1+1 | 7,5 / 10 | Jugando"]);
  for (const tab of [teacher, newcomer]) assert.equal(await tab.page.locator("h1").textContent(), markup);
  for (const tab of [teacher, newcomer, other]) assert.equal(await tab.page.locator("img[src=x]").count(), 0);
  const [heading, , row] = Object.values(sheets(desk))[0].split("\r\n");
  assert.match(heading, /^\ufeffNombre;Puntos;Máximo;/);
  assert.match(row, /^'=1\+1;7,5;10;75;no;[\d,]+;\d{4}-\d\d-\d\d \d\d:\d\d:\d\d;/);
});

test("a pupil that a browser kept in version 1 carries on", async (t) => {
  const desk = new Desk(t).write("a.scene", SUMS);
  const server = await desk.serve("a.scene", ["--class"]);
  const [, scene] = (await (await fetch(`${server.address}page.js`)).text()).match(/"scene":"(.*?)"/);
  const kept = fs.readFileSync(project("tests/fixtures/pupil-1.json"), "utf8");
  const ana = await join(desk, server, "Ana", { before: `localStorage.setItem("escena.class.1:${scene}\\nana", ${JSON.stringify(kept)})` });
  assert.deepEqual(await ana.run("print points"), [3]);
  await eventually(() => allRows(desk), [["Ana 3 no"]]);
});

test("a pupil that a browser kept in version 2 carries on", async (t) => {
  const desk = new Desk(t).write("a.scene", SUMS);
  const server = await desk.serve("a.scene", ["--class"]);
  const script = await (await fetch(`${server.address}page.js`)).text();
  const [scene, lesson] = ["scene", "lesson"].map((name) => script.match(`"${name}":"(.*?)"`)[1]);
  const kept = JSON.stringify({ ...JSON.parse(fs.readFileSync(project("tests/fixtures/pupil-2.json"), "utf8")), lesson });
  const before = `localStorage.setItem("escena.class.2:${scene}\\n${lesson}\\nana", ${JSON.stringify(kept)})`;
  assert.deepEqual(await (await join(desk, server, "Ana", { before })).run("print points"), [3]);
  await eventually(() => allRows(desk), [["Ana 3 no"]]);
});
