// Dragging, held keys, screens and kept values, with the browser's own fingers, keys and storage.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Fingers } from "./fingers.js";
import { Desk, eventually, PHONE } from "./support.js";

async function open(t, name, options) {
  const desk = new Desk(t).copy(`scenes/${name}`);
  const tab = await desk.open(desk.pack(`${name}.scene`), options);
  t.after(() => assert.deepEqual([...tab.errors, ...tab.warnings], []));
  return tab;
}

const middle = (id, copy) => `(${id}.x[${copy}] + ${id}.w[${copy}]/2, ${id}.y[${copy}] + ${id}.h[${copy}]/2)`;

test("the sorter is played to its end with a finger", async (t) => {
  const tab = await open(t, "sorter", { ...PHONE, locale: "es-ES" });
  const fingers = new Fingers(tab);
  for (let k = 0; k < 12; k++) {
    await fingers.swipe([middle("piece", k)], [middle("bin", `group_of(${k})`)]);
    await tab.run("wait 600");
  }
  await tab.run("expect reviewing and record.score = 12 and items[4].picture = 'pictures/lion.svg'");
  assert.equal(await tab.page.evaluate(() => window.scrollY), 0);
});

test("a card is sorted with the keys, and with a screen reader's clicks", async (t) => {
  const desk = new Desk(t).copy("scenes/sorter").edit("sorter.scene", ' question-count="count > 0 ? count : items.long"', "");
  const tab = await desk.open(desk.pack("sorter.scene"));
  const focused = () => tab.page.evaluate(() => document.activeElement.textContent);
  for (const key of ["Tab", "Tab", "Enter"]) await tab.page.keyboard.press(key);
  assert.equal(await focused(), "Herbivores");
  for (const key of ["Tab", "ArrowLeft", "Space"]) await tab.page.keyboard.press(key);
  assert.equal(await focused(), "rabbit");
  for (const name of ["shark", "Carnivores"]) await tab.page.getByRole("button", { name }).dispatchEvent("click");
  await tab.run("expect is_placed(0) and is_placed(6) and record.score = 2");
});

test("hangman is won by tapping letters as tall as a finger", async (t) => {
  const tab = await open(t, "hangman", PHONE);
  const fingers = new Fingers(tab);
  const [word] = await tab.run("print word");
  for (const letter of new Set(word.replace(" ", ""))) {
    const { width, height } = await fingers.tapOn("button", new RegExp(`^${letter}$`));
    assert.ok(Math.min(width, height) >= 44);
  }
  await tab.run("expect solved and record.score = 1");
});

test("breakout hears held keys until the focus goes, and remembers its high scores", async (t) => {
  const tab = await open(t, "breakout");
  const { keyboard } = tab.page;
  await keyboard.press("Tab");
  await keyboard.press("Tab");
  await keyboard.type("Ana");
  await keyboard.press("Enter");
  await keyboard.down("ArrowLeft");
  await tab.run("wait 160\nexpect scene.screen = 'game' and paddle < 150");
  await keyboard.up("ArrowLeft");
  await keyboard.down("d");
  await tab.run("expect turn = 1");
  await tab.page.evaluate(() => window.dispatchEvent(new Event("blur")));
  await tab.run("expect turn = 0\ndo broken[0] = 1; finish()");
  await tab.page.reload();
  await tab.page.evaluate(() => window.escena.ready);
  await tab.run("expect scores = vector(vector(-10, 'Ana')) and player = 'Ana' and saves('').long = 0");
});

test("a field that is given the focus takes the keys at once", async (t) => {
  const scene = `Screen id=intro
C_01 type=button name=Start expression=(0,0,200,60) parameter="scene.screen = 'ask'; reply.focus()"
Screen id=ask
C_02 id=reply type=textfield only_text=yes expression=(0,100,200,60) on-enter="all += reply; reply = ''"`;
  const desk = new Desk(t).write("a.scene", `A_01 all := ''\n${scene}`);
  const tab = await desk.open(desk.pack("a.scene"), PHONE);
  await new Fingers(tab).tapOn("button", "Start");
  assert.equal(await tab.page.evaluate(() => document.activeElement.localName), "input");
  await tab.page.keyboard.type("one\ntwo\n");
  await tab.run("expect all = 'onetwo'");
});

test("a second tab of breakout adds to the high scores", async (t) => {
  const older = await open(t, "breakout");
  const newer = await older.openBeside();
  await newer.run("do player = 'Ana'; begin(); broken[0] = 1; finish()");
  await eventually(() => older.run("print scores.long"), [1]);
  await older.run("do player = 'Luis'; begin(); finish()");
  await older.reload();
  assert.deepEqual(await older.run("print scores"), [[[-10, "Ana"], [0, "Luis"]]]);
});

test("a web file carries on after a reload or Back, and offers to start afresh", async (t) => {
  const tab = await open(t, "quiz");
  const score = async () => (await tab.run("report"))[0].score;
  await tab.run("do choose(find(choices, asked.answer))");
  await tab.reload();
  await tab.page.goto("about:blank");
  await tab.page.goBack();
  await tab.page.evaluate(() => escena.ready);
  assert.equal(await score(), 1);
  for (const [name, expected] of [["Start afresh", 0], ["Undo", 1]]) {
    await Promise.all([tab.page.waitForEvent("load"), tab.page.getByRole("button", { name }).click()]);
    await tab.page.evaluate(() => escena.ready);
    assert.equal(await score(), expected);
  }
  await tab.page.mouse.click(3, 3);
  await tab.page.getByRole("button", { name: "Start afresh" }).waitFor({ state: "hidden", timeout: 3000 });
});

test("where the system asks for less motion, a card turns at once", async (t) => {
  const turnedSoon = async (reducedMotion) => {
    const tab = await open(t, "memory", { reducedMotion });
    return (await tab.run("do flip(0)\nwait 40\nprint turned[0]"))[0];
  };
  assert.equal(await turnedSoon("reduce"), 1);
  assert.ok((await turnedSoon("no-preference")) < 1);
});

test("a lesson is played from its pack, and resumed at its step with its mark", async (t) => {
  const lines = ["flashcards", "quiz id=q", "crossword"].map((type) => `Activity type=${type} file=w.txt`).join("\n");
  const desk = new Desk(t).write("a.scene", lines).write("w.txt", "uno - one\ntres - three\nnueve - nine");
  const tab = await desk.open(desk.pack("a.scene"), PHONE);
  const fingers = new Fingers(tab);
  await fingers.tapOn("button", "Next");
  await fingers.tapOn("button", /one$/);
  await tab.reload();
  await tab.run("expect scene.step = 1 and q.reviewing");
  await fingers.tapOn("button", "Next");
  await tab.page.keyboard.type(`${(await tab.run("print crossword.asked[1]"))[0]}\n`);
  const [{ score, max }] = await tab.run("report");
  assert.deepEqual([score, max, ...tab.errors, ...tab.warnings], [2, 6]);
});
