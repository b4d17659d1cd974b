// Times the frames of drags and animations in each bundled scene's pack: 390 × 844, three times the density, the processor slowed
// four times. A frame's time is all that the page's thread does for it. Name scenes to time only those.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { launch, PLAYER, PROGRAM, project } from "../web/programs.js";

const MOVES = 24;
const names = process.argv.length > 2 ? process.argv.slice(2) : fs.readdirSync(project("scenes")).filter((name) => name !== "common");

/** Runs in the page. The player clears what it draws again, once in each frame. */
function countFrames() {
  const { clearRect } = CanvasRenderingContext2D.prototype;
  window.drawn = 0;
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    if (this.canvas.isConnected) window.drawn++;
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
  await session.send("Performance.enable");
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const state = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return [1000 * metrics.find((metric) => metric.name === "TaskDuration").value, await page.evaluate(() => window.drawn)];
  };
  const times = [];
  for (const [x, y] of starts) {
    const before = await state();
    await page.mouse.move(x, y);
    await page.mouse.down();
    for (let move = 1; move <= MOVES; move++) await page.mouse.move(x + 60 * Math.sin((2 * Math.PI * move) / MOVES), y + 30 * Math.sin((4 * Math.PI * move) / MOVES));
    await page.mouse.up();
    await page.waitForTimeout(500);
    const [work, frames] = (await state()).map((value, index) => value - before[index]);
    // A press that draws a frame or two is no drag.
    if (frames >= 10) times.push(work / frames);
  }
  console.log(`${name}: ${times.length > 0 ? `${Math.max(...times).toFixed(1)} ms a frame` : "nothing moves"}`);
  await page.close();
}
await browser.close();
fs.rmSync(folder, { recursive: true });
