// The teacher's page: what the class got wrong, leading the room, the list of pupils, and earlier classes.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Desk, eventually } from "./support.js";

const WORDS = `A_01 words := vector(vector('el techo', 'roof'), vector('Expand \\(2(x+1)\\)', math_answer('2x+2', 'expanded')))
Scene title=Words fluid=yes questions=words
A_02 ticks := 0
Animation when=1 pause=100 do="ticks += 1"`;
const LESSON = "Activity type=flashcards file=words.txt\nActivity type=quiz file=words.txt\nActivity type=match file=words.txt";

async function startClass(t, scene = WORDS, options = {}) {
  const desk = new Desk(t).write("a.scene", scene).write("words.txt", "uno - one\ndos - two\ntres - three");
  const server = await desk.serve("a.scene", ["--class"]);
  const teacher = await desk.open(server.teacher, { viewport: { width: 1366, height: 768 }, ...options });
  teacher.page.on("dialog", (dialog) => dialog.accept());
  const join = (name) => desk.open(`${server.address}?name=${encodeURIComponent(name)}`);
  const press = (name) => teacher.page.getByRole("button", { name, exact: true }).first().click();
  const column = (name) => teacher.page.locator(`tbody .${name}`).allTextContents();
  const sheet = () => desk.read(`saves/${fs.readdirSync(desk.path("saves")).find((name) => name.startsWith("marks"))}`);
  return { desk, server, teacher, join, press, column, sheet };
}

const reply = (pupil, ...texts) => pupil.run(texts.map((text, row) => `do record.reply(${row}, '${text}')`).join("\n"));

test("the commonest wrong answers are counted with their equivalents, and one can be accepted for all who gave it", async (t) => {
  const { desk, teacher, join, press, column, sheet } = await startClass(t);
  const [ana, eva, luis] = [await join("Ana"), await join("Eva"), await join("Luis")];
  await reply(ana, "ceiling", "2x+1");
  await reply(eva, "Ceiling.", "1+2x");
  await reply(luis, "roof", "2x+1");
  await eventually(() => column("reply"), ["ceiling", "2x+1", "Ceiling.", "1+2x", "roof", "2x+1"]);
  assert.deepEqual(await teacher.page.locator("#questions li").allTextContents(), ["32x+1", "2ceiling"]);
  await eventually(() => teacher.page.locator("#questions .formula").evaluate((image) => image.width > 20), true);
  assert.deepEqual(await teacher.accessibilityFaults(), []);

  await eva.page.close();
  await press("1. el techo");
  await press("Accept");
  await eventually(() => column("best"), ["1 / 2", "1 / 2", "1 / 2"]);
  await eventually(async () => (await ana.run("report"))[0].score, 1);
  assert.match(sheet(), /\r\nEva,1,2,.*,Ceiling\.,/);
  const late = await join("Zoe");
  await late.page.getByText("You are in the class").waitFor();
  assert.deepEqual(await late.run("do record.reply(0, 'CEILING')\nprint record.right[0]"), [1]);

  desk.edit("a.scene", "el techo", "El techo:");
  await teacher.page.getByRole("heading", { name: "El techo:" }).waitFor();
  await eventually(() => column("best"), ["1 / 2", "1 / 2", "1 / 2", "1 / 2"]);
  await press("Undo");
  await eventually(() => column("best"), ["0 / 2", "0 / 2", "1 / 2", "0 / 2"]);
  await eventually(async () => (await late.run("report"))[0].score, 0);

  await press("Show to the room");
  const shown = teacher.page.locator("#projector");
  assert.deepEqual(await shown.locator("li").allTextContents(), ["ceiling3", "roof1"]);
  assert.doesNotMatch(await shown.textContent(), /Ana|Eva|Luis|✓/);
  assert.deepEqual([teacher.errors, ana.errors], [[], []]);
});

test("the first try stands beside the best, columns sort, and a pupil who closes the page has left", async (t) => {
  const { teacher, join, press, column } = await startClass(t);
  const [ana, luis] = [await join("Ana"), await join("Luis")];
  await reply(ana, "wall");
  await reply(luis, "wall", "3");
  await luis.run("do record.new_try()");
  await reply(luis, "roof");
  await eventually(async () => [await column("best"), await column("first"), await column("state")], [["0 / 2", "1 / 2"], ["0 / 2", "0 / 2"], ["Playing", "Finished"]]);
  assert.deepEqual(await column("reply"), ["wall", "", "wall", "3"]);
  await teacher.page.getByLabel("Replies").selectOption("best");
  await eventually(() => column("reply"), ["wall", "", "roof", ""]);
  await ana.page.close();
  await press("Mark");
  await eventually(() => column("state"), ["Finished", "Left"]);

  await press("Podium");
  assert.deepEqual(await teacher.page.locator("#projector bdi").allTextContents(), ["Luis"]);
  await press("Close");
  await press("Hide the marks");
  await teacher.reload();
  await eventually(() => column("name"), ["Ana", "Luis"]);
  assert.doesNotMatch(await teacher.page.locator("main").innerHTML(), /wall|1 \/ 2|right|wrong/);
});

test("a lobby, a pause, a closed door and the end each keep pupils from playing", async (t) => {
  const { teacher, join, press, column } = await startClass(t);
  const ticksIn = async (pupil) => pupil.run("print ticks\nwait 500\nprint ticks").then(([before, after]) => after - before);
  await press("Wait in the lobby");
  await teacher.page.getByRole("button", { name: "Start" }).waitFor();
  const ana = await join("Ana");
  await ana.page.getByText("Wait for your teacher to start").waitFor();
  await eventually(() => ticksIn(ana), 0);
  await teacher.page.getByRole("button", { name: "Ana" }).waitFor();
  await press("▶ Start");
  await eventually(() => ticksIn(ana), 5);
  await press("Pause");
  await ana.page.getByText("Paused").waitFor();
  await ana.reload();
  await ana.page.getByText("Paused").waitFor();
  await press("▶ Resume");

  await press("Close the door");
  await teacher.page.getByText("The door is closed").waitFor();
  const luis = await join("Luis");
  await luis.page.getByText("The door is closed").waitFor();
  await ana.reload();
  await reply(ana, "roof");
  await eventually(() => column("best"), ["1 / 2"]);
  await press("Open the door");
  await eventually(() => column("name"), ["Ana", "Luis"]);
  await luis.page.getByText("The door is closed").waitFor({ state: "detached" });

  await press("End the class");
  await ana.page.getByText("Your mark: 1 / 2").waitFor();
  assert.equal(await ana.page.locator("main[inert]").count(), 1);
});

test("everyone is held at one step, also after a save and a reload", async (t) => {
  const { desk, teacher, join, column } = await startClass(t, LESSON);
  const ana = await join("Ana");
  await eventually(() => column("step"), ["1 · Flashcards"]);
  await teacher.page.getByLabel("Pace").selectOption("quiz");
  await eventually(() => column("step"), ["2 · Quiz"]);
  assert.deepEqual(await ana.run("do scene.go(2)\nprint scene.step\ndo scene.screen = 'match'\nprint scene.step"), [1, 1]);
  desk.edit("a.scene", "Activity type=flashcards file=words.txt\n", "");
  await eventually(() => column("step"), ["1 · Quiz"]);
  desk.edit("a.scene", "Activity type=quiz", "Activity type=quiz file=words.txt title=New\nActivity type=quiz");
  await eventually(() => column("step"), ["2 · Quiz"]);
  await ana.reload();
  await eventually(() => ana.run("print scene.screen\nprint scene.held"), ["quiz2", 1]);
  await teacher.page.getByLabel("Pace").selectOption({ label: "At their own pace" });
  await eventually(() => ana.run("do scene.go(2)\nprint scene.screen"), ["match"]);
});

test("pupils are made one, renamed, removed and put back, and their texts stay text", async (t) => {
  const { teacher, join, press, column, sheet } = await startClass(t);
  const markup = "=1+<img src=x>\\(x\\)";
  const [plain, accented] = [await join("lucia"), await join("Lucía")];
  await reply(plain, "roof", "2x+2");
  await accented.run("do record.reply(0, '=1+<img src=x>')");
  await eventually(() => column("reply"), ["roof", "2x+2", "=1+<img src=x>", ""]);
  assert.match(sheet(), /,'=1\+<img src=x>,/);
  await press("Yes, make one row");
  await eventually(async () => [await column("name"), await column("best")], [["Lucía"], ["2 / 2"]]);

  await press("Lucía");
  await teacher.page.getByRole("textbox").fill(markup);
  await press("Rename");
  await plain.page.getByText(markup).waitFor();
  await plain.page.goto(plain.page.url().replace(/name=.*/, `name=${encodeURIComponent(markup)}`));
  await eventually(() => plain.run("print record.given[0]"), ["roof"]);
  assert.equal(await teacher.page.locator("img[src=x], .name img").count(), 0);
  await press(markup);
  await press("Remove from the class");
  await accented.page.getByText("taken you off").waitFor();
  assert.equal(sheet().trim().split("\r\n").length, 1);
  await press("Removed: 1");
  await press("Put back");
  await eventually(() => column("best"), ["2 / 2"]);
});

test("an earlier class is opened again, marked again, and carried on with", async (t) => {
  const { teacher, join, press, column, sheet } = await startClass(t);
  const ana = await join("Ana");
  await reply(ana, "ceiling");
  await eventually(() => column("best"), ["0 / 2"]);
  await press("New class");
  await eventually(() => column("best"), []);
  await ana.page.getByText("This class has ended").waitFor();
  await press("Earlier classes");
  await teacher.page.getByRole("button", { name: /Ana/ }).click();
  await teacher.reload();
  await press("1. el techo");
  await press("Accept");
  await eventually(() => column("best"), ["1 / 2"]);
  assert.match(sheet(), /\r\nAna,1,2,/);

  await press("Carry on with this class");
  await ana.page.getByText("This class has ended").waitFor({ state: "detached" });
  await ana.run("do record.reply(1, '2x+2')");
  await eventually(() => column("best"), ["2 / 2"]);
});

test("thirty-five pupils fit on a laptop, and half a screen needs no scrolling sideways", async (t) => {
  const { server, teacher, column } = await startClass(t, "Scene questions=50");
  const [, scene] = (await (await fetch(`${server.address}page.js`)).text()).match(/"scene":"(.*?)"/);
  for (let number = 10; number < 45; number++) {
    const mark = { score: 0, maxScore: 50, finished: false };
    const body = JSON.stringify({ scene, pupil: String(number).repeat(16), name: `María del Carmen Fernández ${number}`, mark });
    await fetch(`${server.address}report`, { method: "POST", body });
  }
  await eventually(async () => (await column("name")).length, 35);
  const overflows = (selector, side) => teacher.page.locator(selector).evaluate((element, side) => element[`scroll${side}`] > element[`client${side}`], side);
  for (const view of ["Make the code small", "Make the code large"]) {
    await teacher.page.getByText(view).click();
    assert.deepEqual([await overflows("html", "Height"), await overflows("#register", "Height")], [false, false]);
    await teacher.page.setViewportSize({ width: 683, height: 768 });
    assert.equal(await overflows("html", "Width"), false);
    await teacher.page.setViewportSize({ width: 1366, height: 768 });
  }
});
