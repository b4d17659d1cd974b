// Times drags and animations in each bundled scene's pack: 390 × 844, three times the density, the processor slowed four times.
// All the work of the page's thread is shared among the frames, and among just those that change pixels. Name scenes to time only those.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { launch, PLAYER, PROGRAM, project } from "../web/programs.js";

const MOVES = 24;
const names = process.argv.length > 2 ? process.argv.slice(2) : fs.readdirSync(project("scenes")).filter((name) => name !== "common");

/** Runs in the page. Counts the frames that the player asks for, and those in which it clears something to draw it again. */
function countFrames() {
  const [request, { clearRect }] = [requestAnimationFrame, CanvasRenderingContext2D.prototype];
  window.counts = [0, 0];
  window.requestAnimationFrame = (work) => request((time) => {
    window.counts[0]++;
    work(time);
  });
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    if (this.canvas.isConnected) window.counts[1]++;
    clearRect.apply(this, box);
  };
}

/** The middles of the screen, and of the first and the last thing below the heading that a pupil can press. */
async function places(page) {
  const [outline] = await page.evaluate(() => escena.scenes[0].run("outline"));
  const all = (items) => items.flatMap((item) => [item, ...all(item.children ?? [])]);
  const boxes = all(outline).filter(({ role, box }) => ["button", "slider"].includes(role) && box[1] > 120 && box[1] < 800).map(({ box }) => box);
  return [[195, 422], ...[boxes[0], boxes.at(-1)].filter(Boolean).map(([x, y, w, h]) => [x + w / 2, y + h / 2])];
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "escena-"));
const browser = await launch();
for (const name of names) {
  const pack = path.join(folder, `${name}.html`);
  execFileSync(PROGRAM, ["pack", name, "--web", "-o", pack, "--player", PLAYER], { stdio: "pipe" });
  const page = await browser.newPage({ viewport: { width: 390, height: 844 }, deviceScaleFactor: 3 });
  await page.addInitScript(countFrames);
  await page.goto(pathToFileURL(pack).href);
  const starts = await places(page);
  await page.waitForTimeout(1200);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const state = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return [1000 * metrics.find((metric) => metric.name === "TaskDuration").value, ...await page.evaluate(() => window.counts)];
  };
  let total = [0, 0, 0];
  let slowest = 0;
  for (const [x, y] of starts) {
    const before = await state();
    await page.mouse.move(x, y);
    await page.mouse.down();
    for (let move = 1; move <= MOVES; move++) await page.mouse.move(x + 60 * Math.sin((2 * Math.PI * move) / MOVES), y + 30 * Math.sin((4 * Math.PI * move) / MOVES));
    await page.mouse.up();
    await page.waitForTimeout(500);
    const spent = (await state()).map((value, index) => value - before[index]);
    slowest = Math.max(slowest, spent[0] / spent[1]);
    total = total.map((sum, index) => sum + spent[index]);
  }
  const [work, frames, drawn] = total;
  const ofDrawn = 2 * drawn > frames ? `, and ${(work / drawn).toFixed(1)} for each that is drawn` : "";
  console.log(`${name}: ${slowest.toFixed(1)} ms a frame in the slowest drag${ofDrawn}`);
  await page.close();
}
await browser.close();
fs.rmSync(folder, { recursive: true });
