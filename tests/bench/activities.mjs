// Times the making of puzzles in Chromium, and the opening of a long list there and in the program.
// It needs what `./dev test` builds and installs. ESCENA names a release build of the program.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { launch, PLAYER, PROGRAM } from "../web/programs.js";

const ROUNDS = 5;
const WORDS = `kitchen window ceiling garden chimney bedroom staircase cupboard blanket mirror carpet curtain pillow wardrobe balcony
  garage basement corridor fireplace bookshelf armchair shower towel kettle fridge drawer ladder fence attic sofa`.split(/\s+/);

/** @param {number[]} times */
const median = (times) => Math.round(times.sort((a, b) => a - b)[times.length >> 1]);

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "escena-"));
const browser = await launch();

/**
 * Opens the pack of a one-line scene, and gives the time until it plays and the time that a script then takes.
 * @param {string} attributes
 * @param {string} script
 */
async function measure(attributes, script) {
  const [scene, pack] = ["a.scene", "a.html"].map((name) => path.join(folder, name));
  fs.writeFileSync(scene, `Activity id=a ${attributes}`);
  execFileSync(PROGRAM, ["pack", scene, "--web", "-o", pack, "--player", PLAYER], { stdio: "pipe" });
  const rounds = { opening: [], script: [], program: [] };
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    await page.goto(pathToFileURL(pack).href);
    rounds.opening.push(await page.evaluate(() => escena.ready.then(() => performance.now())));
    const timed = async (text) => {
      const started = performance.now();
      await escena.scenes[0].run(text);
      return performance.now() - started;
    };
    rounds.script.push(await page.evaluate(timed, script));
    await page.close();
    const started = performance.now();
    execFileSync(PROGRAM, ["run", scene, "--script", "-"], { input: "", stdio: "pipe" });
    rounds.program.push(performance.now() - started);
  }
  return { opening: median(rounds.opening), script: median(rounds.script), program: median(rounds.program) };
}

try {
  fs.writeFileSync(path.join(folder, "30.txt"), WORDS.map((word, index) => `Clue ${index};${word}`).join("\n"));
  const rows = Array.from({ length: 5000 }, (_, row) => `What is number ${row}?;${WORDS[row % 30]}${WORDS[(row / 30 | 0) % 30]}`);
  fs.writeFileSync(path.join(folder, "5000.csv"), rows.join("\n"));
  for (const type of ["crossword", "wordsearch"]) {
    const { script } = await measure(`type=${type} file=30.txt`, "do a.made_for = ''\nexpect a.words.long = 30");
    console.log(`A ${type} of 30 words is made and laid out in ${script} ms.`);
  }
  for (const type of ["quiz", "match", "pairs", "crossword"]) {
    const { opening, script, program } = await measure(`type=${type} file=5000.csv`, "do a.record.reply(a.record.next, 'x', 0)");
    console.log(`A ${type} of 5,000 rows opens in ${opening} ms, or ${program} ms in the program, and takes a reply in ${script} ms.`);
  }
} finally {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
}
