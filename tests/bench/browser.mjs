#!/usr/bin/env node
// The browser's twin of `escena bench`: `browser.mjs PLAYER PAGE TICKS` prints `sum` and the median milliseconds of a drawn
// step. It starts Chromium and times a step just as ../reference/bench.mjs does for DescartesJS.
import fs from "node:fs";
import { launch } from "../reference/browser.mjs";

/** Runs in the page, and gives the milliseconds of each step. The pages' animations pause for 16 ms. */
async function timeSteps(count) {
  await window.escena.ready;
  const [scene] = window.escena.scenes;
  const context = (scene.element.shadowRoot ?? scene.element).querySelector("canvas").getContext("2d");
  const times = [];
  while (times.length < count) {
    const started = performance.now();
    await scene.run("wait 16");
    // Reading one pixel back makes the browser finish drawing.
    context.getImageData(0, 0, 1, 1);
    times.push(performance.now() - started);
  }
  return times;
}

const [player, file, ticks] = process.argv.slice(2);
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 970, height: 550 } });
  await page.setContent(`${fs.readFileSync(file, "utf8")}<style>body { margin: 0; overflow: hidden }</style>`);
  await page.evaluate(() => (window.escenaOptions = { seed: 0, clock: "script" }));
  await page.addScriptTag({ path: player });
  const times = (await page.evaluate(timeSteps, Number(ticks))).sort((a, b) => a - b);
  const [sum] = await page.evaluate(() => window.escena.scenes[0].run("print sum"));
  console.log(JSON.stringify({ sum, frame_ms: Number(times[times.length >> 1].toFixed(2)) }));
} finally {
  await browser.close();
}
