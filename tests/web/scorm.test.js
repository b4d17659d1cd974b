// A SCORM package, inside the platform that scorm-again makes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";
import { Desk, eventually, PLAYER, project, recordTexts, Tab } from "./support.js";

const SCORM_AGAIN = createRequire(import.meta.url).resolve("scorm-again/scorm12/min");

const SUMS = `Scene score=points max-score=8 finished="points = 8" id=sums saves=points,notes on-load="loaded = 1"
A_01 start { points = 0; notes = ''; loaded = 0 }`;

/** Runs in the platform's page. Its API notes each call's name and error code, and the data of each commit. */
function becomePlatform(data) {
  const api = new window.Scorm12API({ logLevel: 5 });
  api.loadFromJSON(data);
  Object.assign(window, { calls: [], API: {} });
  for (const name of ["LMSInitialize", "LMSFinish", "LMSCommit", "LMSGetValue", "LMSSetValue"]) {
    window.API[name] = (...values) => {
      const result = api[name](...values);
      window.calls.push({ name, values, error: api.lastErrorCode });
      if (name === "LMSCommit") window.committed = api.renderCMIToJSONObject().cmi;
      return result;
    };
  }
}

/** A desk with a package of this scene unzipped in `package`. */
function packaged(t, scene, name = "a.scene") {
  const desk = new Desk(t).write("platform.js", fs.readFileSync(SCORM_AGAIN));
  desk.write("platform.html", `<link rel="icon" href="data:,"><script src="platform.js"></script><body></body>`);
  if (scene) desk.write(name, scene);
  const { status, stderr } = desk.escena(["pack", name, "--scorm", "-o", "a.zip", "--player", PLAYER]);
  assert.equal(status, 0, stderr);
  execFileSync("unzip", ["-q", "a.zip", "-d", "package"], { cwd: desk.path("") });
  return desk;
}

class Attempt {
  /** Opens the package two frames down, on a platform that holds what an `earlier` attempt committed. */
  static async start(desk, earlier, options) {
    const attempt = await Attempt.onPlatform(desk, earlier, options);
    const { page } = attempt.platform;
    const inner = page.waitForEvent("framenavigated", (frame) => frame.url().endsWith("index.html"));
    await page.evaluate(() => {
      document.body.innerHTML = `<iframe width=900 height=600 srcdoc="<iframe width=850 height=550 src=package/index.html></iframe>">`;
    });
    return attempt.play(await inner);
  }

  static async onPlatform(desk, earlier, options) {
    const platform = await desk.open(await desk.httpUrl("platform.html"), { escenaOptions: { clock: "script" }, ...options });
    const { lesson_status, score } = earlier?.core ?? {};
    await platform.page.evaluate(becomePlatform, earlier ? { suspend_data: earlier.suspend_data, core: { entry: "resume", lesson_status, score } } : {});
    return Object.assign(new Attempt(), { platform });
  }

  async play(frame) {
    await frame.waitForLoadState();
    await frame.evaluate(() => escena.ready);
    return Object.assign(this, { frame, scene: new Tab(frame, frame.url()) });
  }

  committed() {
    return this.platform.page.evaluate(() => window.committed);
  }

  /** Leaves the page, and gives what was committed, if no call failed. */
  async end() {
    await this.frame.goto("about:blank");
    const calls = () => this.platform.page.evaluate(() => window.calls);
    await eventually(async () => (await calls()).at(-1).name, "LMSFinish");
    assert.deepEqual((await calls()).filter((call) => call.error !== "0"), []);
    assert.deepEqual(this.platform.errors, []);
    return this.committed();
  }
}

const outcome = ({ core }) => [core.score.raw, core.lesson_status, core.exit];

test("the score and the status are reported as they change, and the next attempt carries on", async (t) => {
  const desk = packaged(t, SUMS);
  const first = await Attempt.start(desk);
  assert.deepEqual(outcome(await first.committed()), ["0", "incomplete", "suspend"]);
  await first.scene.run("do points = 3; notes = 'ñ <b>'");
  assert.deepEqual(outcome(await first.committed()), ["37.5", "incomplete", "suspend"]);
  const left = await first.end();
  assert.match(left.core.session_time, /^0+:00:\d\d(\.\d\d?)?$/);

  const second = await Attempt.start(desk, left);
  assert.deepEqual(await second.scene.run("print points\nprint notes\nprint loaded\ndo points = 8"), [3, "ñ <b>", 1]);
  const finished = await second.end();
  assert.deepEqual(outcome(finished), ["100", "completed", "suspend"]);

  const third = await Attempt.start(desk, finished);
  await third.scene.run("do points = 2");
  assert.deepEqual(outcome(await third.end()), ["25", "completed", "suspend"]);
});

test("the platform is found in the opener, and with none the package just plays", async (t) => {
  const desk = packaged(t, SUMS);
  const attempt = await Attempt.onPlatform(desk);
  const { page } = attempt.platform;
  const [popup] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void open("package/index.html"))]);
  await attempt.play(popup);
  await attempt.scene.run("do points = 4");
  assert.deepEqual(outcome(await attempt.end()), ["50", "incomplete", "suspend"]);

  const alone = await desk.open(desk.fileUrl("package/index.html"));
  assert.deepEqual([await alone.run("do points = 8\nprint points"), alone.errors, alone.requests], [[8], [], []]);
});

test("a long game is compressed, and one that still does not fit leaves the last that did", async (t) => {
  const desk = packaged(t, SUMS);
  const first = await Attempt.start(desk);
  await first.scene.run("do notes = zeros(9000); points = 1");
  await first.scene.run("do notes = shuffle(9000); points = 2");
  await first.frame.getByText("too long for the platform").waitFor();
  const left = await first.end();
  assert.equal(left.core.score.raw, "25");
  const second = await Attempt.start(desk, left);
  assert.deepEqual(await second.scene.run("print points\nprint notes.long\nprint notes[1] + notes[2]"), [1, 9000, 0]);
});

test("opening a scene that cannot carry on leaves the earlier mark and game alone", async (t) => {
  const earlier = { suspend_data: "escena9:later", core: { lesson_status: "passed", score: { raw: "75" } } };
  const attempt = await Attempt.start(packaged(t, SUMS), earlier, { before: recordTexts });
  await attempt.scene.assertDrawn("so this is a new one");
  const left = await attempt.end();
  assert.deepEqual([...outcome(left), left.suspend_data], ["75", "passed", "suspend", "escena9:later"]);
});

test("an attempt of version 1 is carried on", async (t) => {
  const suspend_data = fs.readFileSync(project("tests/fixtures/attempt-1.txt"), "utf8").trim();
  const attempt = await Attempt.start(packaged(t, SUMS), { suspend_data, core: { lesson_status: "incomplete", score: { raw: "37.5" } } });
  assert.deepEqual(await attempt.scene.run("print points\nprint notes"), [3, "ñ <b>"]);
});

const GAMES = {
  memory: {
    some: "do flip(find(card, 0)); for (k = 0 .. 19) { if (card[k] = 0) { flip(k) } }; flip(find(card, 1))",
    state: "print card\nprint open\nprint chosen\nprint clicks\nprint first",
    rest: "do for (pair = 1 .. 9) { for (k = 0 .. 19) { if (card[k] = pair) { flip(k) } } }\nkey n",
  },
  quiz: {
    some: "do choose(find(answers, right))",
    state: "print turn\nprint score\nprint answers\nprint chosen",
    rest: "do next()\ndo choose(find(answers, right))\n".repeat(30).replaceAll("do next()", "do if (playing) { next() }") + "key r",
  },
  slide: {
    some: "key ArrowLeft\nkey ArrowRight\nkey ArrowUp",
    state: "print piece\nprint moves\nprint file",
    rest: "do for (k = 0 .. 15) { piece[k] = k }\nkey Enter",
  },
};

for (const [name, { some, state, rest }] of Object.entries(GAMES)) {
  test(`${name} carries on, and keeps its full mark through a new game`, async (t) => {
    const desk = packaged(t, undefined, name);
    const first = await Attempt.start(desk);
    const before = await first.scene.run(`${some}\n${state}`);
    const left = await first.end();
    assert.equal(left.core.lesson_status, "incomplete");
    const second = await Attempt.start(desk, left);
    assert.deepEqual(await second.scene.run(state), before);
    const [winning, restarting] = [rest.split("\n").slice(0, -1).join("\n"), rest.split("\n").at(-1)];
    await second.scene.run(winning);
    await second.scene.run(restarting);
    assert.deepEqual(outcome(await second.end()), ["100", "completed", "suspend"]);
  });
}
