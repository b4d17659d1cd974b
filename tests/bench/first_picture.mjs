// Times the packs of pairs and of a lesson, from opening the file to the first picture, also with
// Chromium's processor slowed four times.
// Run it after `./dev test`, which builds the program and the player and installs what it needs.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launch, PLAYER, PROGRAM } from "../web/programs.js";

const ROUNDS = 5;
const WORDS = "Spanish,English\nla puerta,door\nel techo,roof\nel suelo,floor\nla pared,wall\nla silla,chair\nla mesa,table\n";

/** Runs in the page. The picture is on the screen once the frame after the one that drew it starts. */
function watch() {
  const frame = () => new Promise(requestAnimationFrame);
  window.shown = new Promise((loaded) => addEventListener("DOMContentLoaded", loaded))
    .then(() => escena.ready)
    .then(frame)
    .then(frame)
    .then(() => performance.now());
}

/** The time that passes, and the processor time of the page's own thread. The browser is new, so nothing is cached. */
async function measure(url, proof, slowdown) {
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true });
    // A new window loads pages of its own, which would be timed too.
    await sleep(2500);
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    await session.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    await page.addInitScript(watch);
    await page.goto(url);
    const time = await page.evaluate(() => window.shown);
    const { metrics } = await session.send("Performance.getMetrics");
    await page.evaluate((script) => escena.scenes[0].run(script), proof);
    return { time, work: 1000 * metrics.find(({ name }) => name === "TaskDuration").value };
  } finally {
    await browser.close();
  }
}

function summary(milliseconds) {
  const sorted = milliseconds.map(Math.round).sort((a, b) => a - b);
  return `${sorted[ROUNDS >> 1]} ms (from ${sorted[0]} to ${sorted.at(-1)})`;
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "escena-"));
try {
  const lesson = path.join(folder, "lesson.scene");
  fs.writeFileSync(path.join(folder, "words.csv"), WORDS);
  fs.writeFileSync(lesson, ["flashcards", "match", "quiz"].map((type) => `Activity type=${type} file=words.csv\n`).join(""));
  // Each has a script that fails unless the scene is really playing.
  for (const [name, scene, proof] of [["Pairs", "memory", "expect pictures.long = 12"], ["The lesson", lesson, "expect scene.max > 0"]]) {
    const pack = path.join(folder, "pack.html");
    execFileSync(PROGRAM, ["pack", scene, "--web", "-o", pack, "--player", PLAYER], { stdio: "pipe" });
    console.log(`${name}, in a pack of ${fs.statSync(pack).size} bytes:`);
    for (const slowdown of [1, 4]) {
      const rounds = [];
      while (rounds.length < ROUNDS) rounds.push(await measure(pathToFileURL(pack).href, proof, slowdown));
      console.log(`Slowed ${slowdown} times, the first picture takes ${summary(rounds.map(({ time }) => time))}.`);
      if (slowdown === 1) console.log(`The page's thread works for ${summary(rounds.map(({ work }) => work))}.`);
    }
  }
} finally {
  fs.rmSync(folder, { recursive: true });
}
