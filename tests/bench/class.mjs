// Times a class of simulated pupils on the loopback address. Each does what a pupil's page does: it loads the page and
// the player, listens for saves, fetches the files that change, and sends each mark until it is stored.
// Beside them are the teacher's page and one pupil's, in Chromium.
// Run it after `./dev test`. ESCENA names another build of the program, such as target/release/escena.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, PLAYER, PROGRAM, project } from "../web/programs.js";

const WebSocket = createRequire(project("tests/web/package.json"))("ws");

const QUESTIONS = 50;
/** A simulated pupil replies this often, in milliseconds, which is ten times as fast as a real one. */
const PACE = 600;
const SAVES = 5;

class Pupil {
  #agent;
  #digests = new Set();
  #facts;
  #onEdition;

  /** Each has a loopback address of its own where the system allows that, as each phone has its address. */
  constructor(address, number) {
    this.localAddress = os.platform() === "linux" ? `127.0.${1 + (number >> 7)}.${1 + (number & 127)}` : "127.0.0.1";
    this.#agent = new http.Agent({ keepAlive: true, maxSockets: 6, localAddress: this.localAddress });
    Object.assign(this, { address, name: `Pupil ${number}`, id: randomBytes(16).toString("hex"), waits: [] });
  }

  /** Asks until the answer is 200. */
  async #request(name, body) {
    for (;;) {
      const sent = http.request(this.address + name, { agent: this.#agent, method: body ? "POST" : "GET", headers: { "accept-encoding": "gzip" } });
      const status = await once(sent.end(body), "response").then(([response]) => once(response.resume(), "end").then(() => response.statusCode), () => 0);
      if (status === 200) return;
      await sleep(700);
    }
  }

  async join() {
    await Promise.all([`?name=${encodeURIComponent(this.name)}`, "page.js", "escena.js"].map((name) => this.#request(name)));
    this.socket = new WebSocket(`${this.address.replace("http", "ws")}updates`, { localAddress: this.localAddress });
    this.socket.on("message", async (message) => {
      const { facts, edition } = JSON.parse(message);
      this.#facts = facts ?? this.#facts;
      if (!edition) this.socket.send(JSON.stringify({ pupil: this.id, isHidden: false }));
      if (!edition) return;
      const lacking = edition.files.map((file) => file.digest).filter((digest) => !this.#digests.has(digest));
      // The page brought the first edition's files.
      if (this.#digests.size > 0) await Promise.all(lacking.map((digest) => this.#request(`files/${digest}`)));
      this.#digests = new Set(edition.files.map((file) => file.digest));
      this.#onEdition();
    });
    await this.nextEdition();
  }

  nextEdition() {
    return new Promise((done) => (this.#onEdition = done));
  }

  /** Sends each of a real page's reports in turn. */
  async play(reports) {
    await sleep(PACE * Math.random());
    for (const { mark, record } of reports) {
      const started = performance.now();
      await this.#request("report", JSON.stringify({ scene: this.#facts.scene, pupil: this.id, name: this.name, mark, record }));
      this.waits.push(performance.now() - started);
      await sleep(PACE);
    }
  }

  leave() {
    this.socket.terminate();
    this.#agent.destroy();
  }
}

/** The median and the worst, in milliseconds. */
function spread(times) {
  const sorted = [...times].sort((a, b) => a - b);
  return `${sorted[sorted.length >> 1].toFixed(0)} ms, at worst ${sorted.at(-1).toFixed(0)}`;
}

/** Starts a class in a scratch folder that `fill` has made. */
async function serve(fill) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "escena-"));
  const scene = fill(folder);
  const words = ["serve", scene, "--class", "--bind", "127.0.0.1", "--port", "0", "--player", PLAYER, "--lang", "en"];
  const server = spawn(PROGRAM, words, { stdio: ["ignore", "pipe", "ignore"] });
  const lines = readline.createInterface(server.stdout)[Symbol.asyncIterator]();
  const [address, teachers] = [(await lines.next()).value, (await lines.next()).value];
  const pupils = [];
  return {
    scene,
    address,
    teachers,
    async join(count) {
      pupils.push(...Array.from({ length: count }, (_, number) => new Pupil(address, number)));
      await Promise.all(pupils.map((pupil) => pupil.join()));
      return pupils;
    },
    /** Kills the server, and gives the rows of its sheet. */
    async end() {
      server.kill("SIGKILL");
      await once(server, "close");
      pupils.forEach((pupil) => pupil.leave());
      const saves = path.join(folder, "saves");
      const sheet = fs.readdirSync(saves).find((name) => name.startsWith("marks"));
      const rows = sheet ? fs.readFileSync(path.join(saves, sheet), "utf8").split("\r\n") : [];
      fs.rmSync(folder, { recursive: true });
      return rows;
    },
  };
}

async function measureSaves(count) {
  const room = await serve((folder) => {
    fs.cpSync(project("scenes/memory"), folder, { recursive: true, filter: (file) => path.basename(file) !== "saves" });
    return path.join(folder, "memory.scene");
  });
  const pupils = await room.join(count);
  const saves = [];
  for (let save = 0; save < SAVES; save++) {
    const reached = Promise.all(pupils.map((pupil) => pupil.nextEdition()));
    const started = performance.now();
    fs.writeFileSync(room.scene, fs.readFileSync(room.scene, "utf8").replace(/folder := '\w+'/, `folder := '${save % 2 ? "mammals" : "fruit"}'`));
    await reached;
    saves.push(performance.now() - started);
  }
  await room.end();
  console.log(`${count} pupils: a new theme reaches all in ${spread(saves)}`);
}

function writeQuiz(folder) {
  fs.writeFileSync(path.join(folder, "sums.txt"), Array.from({ length: QUESTIONS }, (_, row) => `What is twice ${row}?;${2 * row}`).join("\n"));
  fs.writeFileSync(path.join(folder, "a.scene"), "Activity type=quiz file=sums.txt typed=yes");
  return path.join(folder, "a.scene");
}

/** Answers the question that is asked in a real page. Every third reply is wrong, in a way that depends on `slip`. */
function answer(page, row, slip) {
  return page.evaluate(async (text) => {
    const started = Date.now();
    await escena.scenes[0].run(`do quiz.reply = '${text}'; quiz.submit()\nkey Enter`);
    return started;
  }, 2 * row + ((row + slip) % 3 ? 0 : 1 + slip));
}

async function openAs(browser, room, name) {
  const page = await browser.newPage({ viewport: { width: 390, height: 844 }, reducedMotion: "reduce" });
  await page.goto(`${room.address}?name=${name}`);
  await page.evaluate(() => escena.ready);
  return page;
}

/** The reports that a real page makes as it answers every question. */
async function recordReports(browser, slip) {
  const room = await serve(writeQuiz);
  const page = await openAs(browser, room, "Model");
  const reports = [];
  for (let row = 0; row < QUESTIONS; row++) {
    await answer(page, row, slip);
    reports.push(await page.evaluate(() => Object.values(localStorage).map(JSON.parse).find((item) => item?.record)));
  }
  await page.close();
  await room.end();
  return reports;
}

async function measureReplies(browser, count, models) {
  const room = await serve(writeQuiz);
  const teacher = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await teacher.goto(room.teachers);
  const pupils = await room.join(count - 1);
  const page = await openAs(browser, room, "Ana");
  const playing = Promise.all(pupils.map((pupil, number) => pupil.play(models[number % models.length])));
  const delays = [];
  for (let row = 0; row < QUESTIONS; row++) {
    const started = await answer(page, row, 0);
    const isShown = (column) => document.querySelectorAll("tbody tr:first-child .reply")[column]?.textContent && Date.now();
    delays.push((await (await teacher.waitForFunction(isShown, row)).jsonValue()) - started);
    await sleep(Math.max(0, PACE - delays.at(-1)));
  }
  await playing;
  await Promise.all([page.close(), teacher.close()]);
  const rows = (await room.end()).slice(1, -1);
  const lost = count * QUESTIONS - rows.flatMap((row) => row.split(",").slice(9)).filter(Boolean).length;
  const stored = spread(pupils.flatMap((pupil) => pupil.waits));
  console.log(`${count} pupils: a reply is on the teacher's page in ${spread(delays)}, and is stored in ${stored}; ${lost} lost`);
  assert.equal(lost, 0);
}

for (const count of [40, 400]) await measureSaves(count);
const browser = await launch();
try {
  const models = [];
  for (const slip of [0, 1, 2, 3]) models.push(await recordReports(browser, slip));
  for (const count of [40, 400]) await measureReplies(browser, count, models);
} finally {
  await browser.close();
}
