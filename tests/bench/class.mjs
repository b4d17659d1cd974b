// Times a class of simulated pupils on the loopback address. Each does what a pupil's page does: it loads the page and
// the player, listens for saves, fetches the files that change, and sends each mark until it is stored.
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
import { PLAYER, PROGRAM, project } from "../web/programs.js";

const WebSocket = createRequire(project("tests/web/package.json"))("ws");

const MARKS = 10;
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

  async play() {
    for (let score = 1; score <= MARKS; score++) {
      const mark = { score, maxScore: MARKS, finished: score === MARKS };
      const started = performance.now();
      await this.#request("report", JSON.stringify({ scene: this.#facts.scene, pupil: this.id, name: this.name, sequence: score, mark }));
      this.waits.push(performance.now() - started);
      await sleep(150);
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

async function measure(count) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "escena-"));
  fs.cpSync(project("scenes/memory"), folder, { recursive: true, filter: (file) => path.basename(file) !== "saves" });
  const scene = path.join(folder, "memory.scene");
  const words = ["serve", scene, "--class", "--bind", "127.0.0.1", "--port", "0", "--player", PLAYER, "--lang", "en"];
  const server = spawn(PROGRAM, words, { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(readline.createInterface(server.stdout), "line");
  const pupils = Array.from({ length: count }, (_, number) => new Pupil(address, number));
  await Promise.all(pupils.map((pupil) => pupil.join()));

  // Each save changes the theme, while all are sending marks.
  const playing = Promise.all(pupils.map((pupil) => pupil.play()));
  const saves = [];
  for (let save = 0; save < SAVES; save++) {
    const reached = Promise.all(pupils.map((pupil) => pupil.nextEdition()));
    const started = performance.now();
    fs.writeFileSync(scene, fs.readFileSync(scene, "utf8").replace(/folder := '\w+'/, `folder := '${save % 2 ? "mammals" : "fruit"}'`));
    await reached;
    saves.push(performance.now() - started);
  }
  await playing;
  server.kill("SIGKILL");
  await once(server, "close");
  pupils.forEach((pupil) => pupil.leave());

  const sheet = fs.readdirSync(path.join(folder, "saves")).find((name) => name.startsWith("marks"));
  const rows = fs.readFileSync(path.join(folder, "saves", sheet), "utf8").split("\r\n");
  const lost = pupils.filter((pupil) => !rows.some((row) => row.startsWith(`${pupil.name},${MARKS},`))).length;
  fs.rmSync(folder, { recursive: true });
  console.log(`${count} pupils: a save reaches all in ${spread(saves)}; a mark is stored in ${spread(pupils.flatMap((pupil) => pupil.waits))}; ${lost} lost`);
  assert.equal(lost, 0);
}

for (const count of [40, 400]) await measure(count);
