// A SCORM package, inside a platform that behaves as Moodle does.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Moodle } from "./moodle.js";
import { Desk, eventually, project, recordTexts } from "./support.js";

const SUMS = `Scene score=points max-score=8 finished="points = 8" id=sums saves=points,notes on-load="loaded = 1"
A_01 start { points = 0; notes = ''; loaded = 0 }`;

/** A platform that has a package of this scene's text, or of the bundled scene `name`. */
async function withPackage(t, scene, { name = "a.scene", words, values } = {}) {
  const desk = new Desk(t);
  if (scene) desk.write(name, scene);
  return (await Moodle.start(t, desk, values)).upload(name, words);
}

const RIGHT = "do choose(find(choices, asked.answer))\ndo move_on()\n";
const held = (raw, status, attempt) => ({ "cmi.core.score.raw": raw, "cmi.core.lesson_status": status, "cmi.suspend_data": attempt });

test("the score and the status are reported as they change, and the next visit carries on", async (t) => {
  const moodle = await withPackage(t, SUMS);
  const first = await moodle.enter();
  await eventually(() => moodle.outcome(), [undefined, "incomplete"]);
  await first.scene.run("do points = 3; notes = 'ñ <b>'");
  await eventually(() => moodle.outcome(), ["37.5", "incomplete"]);
  await first.exit();
  assert.match(moodle.values["cmi.core.session_time"], /^0+:00:\d\d(\.\d\d?)?$/);
  assert.equal(moodle.values["cmi.core.exit"], "suspend");

  const second = await moodle.enter();
  assert.deepEqual(await second.scene.run("print points\nprint notes\nprint loaded\ndo points = 8"), [3, "ñ <b>", 1]);
  await second.exit();
  const third = await moodle.enter();
  await third.scene.run("do points = 2");
  await third.exit();
  assert.deepEqual(moodle.outcome(), ["100", "completed"]);
});

test("the platform is found in the opener, and with none the package just plays", async (t) => {
  const moodle = await withPackage(t, SUMS);
  const visit = await moodle.enter({ inPopup: true });
  await visit.scene.run("do points = 4");
  await eventually(() => moodle.outcome(), ["50", "incomplete"]);

  const alone = await moodle.desk.open(moodle.desk.fileUrl("package/index.html"));
  assert.deepEqual([await alone.run("do points = 8\nprint points"), alone.errors, alone.requests], [[8], [], []]);
});

test("a long game is compressed, and one that still does not fit leaves the last that did", async (t) => {
  const moodle = await withPackage(t, SUMS);
  const first = await moodle.enter();
  await first.scene.run("do notes = zeros(9000); points = 1");
  await first.scene.run("do notes = shuffle(9000); points = 2");
  await first.frame.getByText("too long for the platform").waitFor();
  await first.exit();
  assert.equal(moodle.outcome()[0], "25");
  const second = await moodle.enter();
  assert.deepEqual(await second.scene.run("print points\nprint notes.long\nprint notes[1] + notes[2]"), [1, 9000, 0]);
});

test("opening a scene that cannot carry on leaves the earlier mark and game alone", async (t) => {
  const moodle = await withPackage(t, SUMS, { values: held("75", "passed", "escena9:later") });
  const visit = await moodle.enter({ before: recordTexts });
  await visit.scene.assertDrawn("so this is a new one");
  await visit.exit();
  assert.deepEqual([...moodle.outcome(), moodle.values["cmi.suspend_data"]], ["75", "passed", "escena9:later"]);
});

for (const version of [1, 2]) {
  test(`an attempt of version ${version} is carried on`, async (t) => {
    const attempt = fs.readFileSync(project(`tests/fixtures/attempt-${version}.txt`), "utf8").trim();
    const visit = await (await withPackage(t, SUMS, { values: held("37.5", "incomplete", attempt) })).enter();
    assert.deepEqual(await visit.scene.run("print points\nprint notes"), [3, "ñ <b>"]);
  });
}

test("a page that the Back button brings from the cache writes nothing, and says to enter again", async (t) => {
  const moodle = await withPackage(t, SUMS);
  const visit = await moodle.enter();
  await visit.scene.run("do points = 8");
  await eventually(() => moodle.outcome(), ["100", "completed"]);
  await visit.tab.page.goto("about:blank");
  await visit.tab.page.goBack();
  await visit.tab.page.frameLocator("iframe").getByText("enter the activity again").waitFor();
  assert.deepEqual(await visit.tab.page.evaluate(() => window.calls), []);
});

test("a corrected package, or another language, never lowers what the platform held", async (t) => {
  const desk = new Desk(t).copy("scenes/quiz");
  const moodle = (await Moodle.start(t, desk)).upload("quiz.scene");
  const first = await moodle.enter();
  await first.scene.run(RIGHT.repeat(8));
  await first.exit();
  desk.edit("questions-en.csv", "Hexagon;Pentagon", "Pentagon;Hexagon");
  const second = await moodle.upload("quiz.scene").enter({ locale: "es-ES" });
  const [report] = await second.scene.run("report\nkey r\ndo choose(find(choices, asked.wrong[0]))");
  await second.exit();
  assert.deepEqual([report.score, report.questions[1].given, moodle.outcome()], [7, "Hexagon", ["100", "completed"]]);
});

test("renaming a scene that has no id keeps its attempts", async (t) => {
  const scene = SUMS.replace(" id=sums", "");
  const moodle = await withPackage(t, scene);
  const first = await moodle.enter();
  await first.scene.run("do points = 4");
  await first.exit();
  moodle.desk.write("week 2.scene", scene);
  assert.deepEqual(await (await moodle.upload("week 2.scene").enter()).scene.run("print points"), [4]);
});

test("the score is out of the maximum grade, and each reply is an interaction", async (t) => {
  const moodle = await withPackage(t, undefined, { name: "quiz", words: ["--max-grade", "10"] });
  const first = await moodle.enter();
  await first.scene.run(RIGHT);
  await first.exit();
  const second = await moodle.enter();
  await second.scene.run("do choose(find(choices, asked.wrong[0]))");
  await second.exit();
  const interaction = (index) => ["id", "student_response", "result"].map((name) => moodle.values[`cmi.interactions.${index}.${name}`]);
  assert.equal(moodle.outcome()[0], "1.25");
  assert.deepEqual([0, 1, 2].map(interaction), [
    ["What_fraction_of_the_circle_is_orange", "3/8", "correct"],
    ["What_is_this_polygon_called", "Pentagon", "wrong"],
    [undefined, undefined, undefined],
  ]);
});

test("answers given offline arrive when the network returns, and the pupil is told", async (t) => {
  const moodle = await withPackage(t, undefined, { name: "quiz" });
  const visit = await moodle.enter();
  await visit.tab.page.context().setOffline(true);
  await visit.scene.run(RIGHT.repeat(2));
  await visit.frame.getByText("No connection").waitFor();
  await visit.tab.page.context().setOffline(false);
  await visit.frame.getByText("your work has been sent").waitFor();
  assert.deepEqual([moodle.outcome()[0], moodle.values["cmi.interactions.1.result"]], ["25", "correct"]);
});

test("what is lost on the way with no sign of it goes again at exit, and what fails goes again soon", async (t) => {
  const moodle = await withPackage(t, SUMS);
  const visit = await moodle.enter();
  moodle.fault = "lost";
  await visit.scene.run("do points = 2");
  await eventually(() => moodle.faulted > 0, true);
  moodle.fault = undefined;
  await visit.exit();
  assert.equal(moodle.outcome()[0], "25");

  const second = await moodle.enter();
  moodle.fault = "refused";
  await second.scene.run("do points += 2");
  await second.frame.getByText("No connection").waitFor();
  moodle.fault = undefined;
  await eventually(() => moodle.outcome()[0], "50");
});

test("a review shows the game and writes nothing", async (t) => {
  const moodle = await withPackage(t, SUMS);
  const first = await moodle.enter();
  await first.scene.run("do points = 2");
  await first.exit();
  const writes = moodle.writes;
  const review = await moodle.enter({ isReview: true });
  assert.deepEqual(await review.scene.run("print points\ndo points = 8"), [2]);
  await review.exit();
  assert.deepEqual([moodle.outcome()[0], moodle.writes], ["25", writes]);
});

test("an older tab never lowers the grade", async (t) => {
  const moodle = await withPackage(t, SUMS);
  const older = await moodle.enter();
  await older.scene.run("do points = 2");
  const newer = await moodle.enter({ beside: older });
  await newer.scene.run("do points = 6");
  await newer.exit();
  await older.scene.run("do points = 3");
  await older.exit();
  assert.equal(moodle.outcome()[0], "75");
});

test("breakout commits only at pauses, and its high scores outlive the browser's storage", async (t) => {
  const moodle = await withPackage(t, undefined, { name: "breakout" });
  const visit = await moodle.enter({ escenaOptions: {} });
  await eventually(() => moodle.writes, 1);
  await visit.scene.run("do player = 'Ana'; begin(); dy = -0.0001\ndo broken[0] = 1");
  await visit.frame.evaluate(() => escena.scenes[0].report());
  assert.equal(moodle.writes, 1);
  await visit.scene.run("do lives = 0; finish()");
  await eventually(() => moodle.outcome()[1], "completed");
  await visit.exit();
  assert.deepEqual(await (await moodle.enter()).scene.run("print scores"), [[[-10, "Ana"]]]);
});

const GAMES = {
  memory: {
    some: "do flip(find(card, 0)); for (k = 0 .. 19) { if (card[k] = 0) { flip(k) } }; flip(find(card, 1))",
    state: "print card\nprint open\nprint chosen\nprint clicks\nprint first",
    rest: "do for (pair = 1 .. 9) { for (k = 0 .. 19) { if (card[k] = pair) { flip(k) } } }\nkey n",
  },
  quiz: {
    some: "do choose(find(choices, asked.answer))",
    state: "print turn\nreport\nprint choices",
    rest: "do move_on()\ndo choose(find(choices, asked.answer))\n".repeat(30).replaceAll("do move_on()", "do if (playing) { move_on() }") + "key r",
  },
  slide: {
    some: "key ArrowLeft\nkey ArrowRight\nkey ArrowUp",
    state: "print piece\nprint moves\nprint file",
    rest: "do for (k = 0 .. 15) { piece[k] = k }\nkey Enter",
  },
};

for (const [name, { some, state, rest }] of Object.entries(GAMES)) {
  test(`${name} carries on, and keeps its full mark through a new game`, async (t) => {
    const moodle = await withPackage(t, undefined, { name });
    const first = await moodle.enter();
    const before = await first.scene.run(`${some}\n${state}`);
    await first.exit();
    assert.equal(moodle.outcome()[1], "incomplete");
    const second = await moodle.enter();
    assert.deepEqual(await second.scene.run(state), before);
    await second.scene.run(rest);
    await second.exit();
    assert.deepEqual(moodle.outcome(), ["100", "completed"]);
  });
}
