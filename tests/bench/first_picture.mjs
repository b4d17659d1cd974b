// Times the pairs pack from opening its file to its first picture, with Chromium's processor slowed four times.
// Run it after `./dev test`, which builds the program and the player and installs what it needs.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { launch, PLAYER, PROGRAM } from "../web/programs.js";

const ROUNDS = 7;

/** Runs in the page. The picture is on the screen once the frame after the one that drew it starts. */
function watch() {
  const frame = () => new Promise(requestAnimationFrame);
  window.shown = new Promise((loaded) => addEventListener("DOMContentLoaded", loaded))
    .then(() => escena.ready)
    .then(frame)
    .then(frame)
    .then(() => performance.now());
}

/** Each time has a new browser, so that nothing is cached. */
async function milliseconds(url, slowdown) {
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true });
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    await page.addInitScript(watch);
    await page.goto(url);
    const time = await page.evaluate(() => window.shown);
    await page.evaluate(() => escena.scenes[0].run("expect pictures.long = 12"));
    return Math.round(time);
  } finally {
    await browser.close();
  }
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "escena-"));
try {
  const pack = path.join(folder, "pairs.html");
  execFileSync(PROGRAM, ["pack", "memory", "--web", "-o", pack, "--player", PLAYER], { stdio: "pipe" });
  console.log(`The pack has ${fs.statSync(pack).size} bytes.`);
  for (const slowdown of [1, 4]) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) times.push(await milliseconds(pathToFileURL(pack).href, slowdown));
    times.sort((a, b) => a - b);
    console.log(`Slowed ${slowdown} times: median ${times[ROUNDS >> 1]} ms, from ${times[0]} to ${times.at(-1)}.`);
  }
} finally {
  fs.rmSync(folder, { recursive: true });
}
