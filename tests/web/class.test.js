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

/** The name, the mark and the first word of the state, of each row of the teacher's page. */
function register(teacher) {
  return teacher.page.locator("tbody tr").evaluateAll((rows) =>
    rows.map(({ cells }) => [cells[0].textContent, cells[1].textContent, cells[2].textContent.match(/\p{L}+/u)[0]].join(" | ")));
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

test("a killed server loses no mark, and neither a restart nor a new class replaces a sheet", async (t) => {
  const desk = new Desk(t).write("a.scene", SUMS);
  const server = await desk.serve("a.scene", ["--class"]);
  const [ana, luis] = [await join(desk, server, "Ana"), await join(desk, server, "Luis")];
  await luis.page.getByText("You are in the class").waitFor();
  await ana.run("do points = 10");
  await ana.page.getByText("Your teacher has your mark").waitFor();
  await server.kill();
  await ana.page.close();
  const first = sheets(desk);
  assert.deepEqual(allRows(desk), [["Ana 10 yes", "Luis 0 no"]]);

  await luis.run("do points = 7");
  const restarted = await desk.serve("a.scene", ["--class"], server.port);
  const teacher = await desk.open(restarted.teacher);
  await eventually(() => register(teacher), ["Ana | 10 / 10 | Finished", "Luis | 7 / 10 | Playing"]);
  await luis.page.close();

  teacher.page.on("dialog", (dialog) => dialog.accept());
  await teacher.page.getByRole("button", { name: "New class" }).click();
  await eventually(() => register(teacher), []);
  const nextAna = await ana.page.context().newPage();
  await nextAna.goto(ana.page.url());
  await eventually(() => allRows(desk), [["Ana 0 no"], ["Ana 10 yes", "Luis 0 no"], ["Ana 10 yes", "Luis 7 no"]]);
  assert.deepEqual({ ...sheets(desk), ...first }, sheets(desk));
});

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
