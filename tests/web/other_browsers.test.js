// In Firefox and in WebKit, each bundled scene starts, takes a real click, and gives the desktop's values. The studio works too.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { differences } from "./differences.js";
import { COMMANDS, HEIGHT, start, WIDTH } from "./other_browsers.js";
import { STUDIO } from "./programs.js";
import { BUNDLED, Desk, eventually } from "./support.js";

/** Each browser measures letters in its own way, so a box may be a point off. */
const OF_A_BOX = /\.[xywh]\b/;

function onDesktop(desk, name, script) {
  const ran = desk.escena(["run", `${name}.scene`, "--seed", "1", "--size", `${WIDTH}x${HEIGHT}`, "--script", "-"], script);
  assert.equal(ran.status, 0, ran.stderr);
  return ran.stdout.trim().split("\n").map((line) => JSON.parse(line));
}

const ownDifferences = (a, b) => differences(a, b).filter((line) => !OF_A_BOX.test(line) && !/\/pointer\.(?!carried)|mouse_[xy]/.test(line));

/** The middle of the first button or slider whose click changes the scene's values, and those values. */
function usefulClick(desk, name) {
  const [outline, before] = onDesktop(desk, name, "outline\nwait 500\ndump");
  const all = (items) => items.flatMap((item) => [item, ...all(item.children ?? [])]);
  for (const { box } of all(outline).filter(({ role }) => role === "button" || role === "slider")) {
    const point = [Math.round(box[0] + box[2] / 2), Math.round(box[1] + box[3] / 2)];
    const [after] = onDesktop(desk, name, `click (${point})\nwait 500\ndump`);
    if (ownDifferences(before, after).some((line) => !/mouse_|clic_/.test(line))) return { point, after };
  }
  assert.fail(`no click changes ${name}`);
}

/** WebKit forgets a touch after five seconds, and then refuses to play an element that is new. */
async function assertSoundsLongAfterAClick(browser) {
  await sleep(6000);
  const refusals = await browser.evaluate(`(async () => {
    const [tries, media] = [[], frames[0].HTMLMediaElement.prototype];
    const { play } = media;
    media.play = function () {
      tries.push(play.call(this));
      return tries.at(-1);
    };
    await frames[0].escena.scenes[0].run("do play('sounds/won.wav')");
    const stillLoading = new Promise((done) => setTimeout(done, 2000, false));
    return Promise.all(tries.map((own) => Promise.race([own.then(() => false, ({ name }) => name === "NotAllowedError"), stillLoading])));
  })()`);
  assert.deepEqual(refusals, [false]);
}

/** Makes a lesson of a list, edits it, packs it, and finds it again after a reload. */
async function useStudio(browser) {
  const inStudio = (code) => browser.evaluate(`frames[0].eval(${JSON.stringify(code)})`);
  const textOf = (selector) => inStudio(`document.querySelector("${selector}")?.textContent ?? ""`);
  const click = async (selector) => {
    await eventually(() => inStudio(`!!document.querySelector("${selector}")`), true);
    await inStudio(`document.querySelector("${selector}").click()`);
  };
  const shown = () => inStudio(`new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => done(JSON.stringify(data ?? ""));
    setTimeout(done, 1000, "");
    frames[0]?.postMessage({ order: "run", values: ["outline"] }, "*", [port2]);
  })`);
  const shows = (words) => eventually(async () => (await shown()).includes(words), true);

  await browser.evaluate(`new Promise((loaded) => Object.assign(document.querySelector("iframe"), { onload: () => loaded(), src: "studio.html" }))`);
  await eventually(async () => (await textOf("#examples")).includes("Crossword"), true);
  await inStudio(`document.getElementById("list").value = "la puerta\\tdoor\\nel techo\\troof\\nel suelo\\tfloor"`);
  for (const selector of ["#use-list", "#offers .card", "#create"]) await click(selector);
  await shows("la puerta");

  await click("#tabs button + button");
  await eventually(() => inStudio(`document.querySelector("#panes .grid input")?.value ?? ""`), "la puerta");
  await inStudio(`Object.assign(document.querySelector("#panes .grid input"), { value: "la ventana" }).oninput()`);
  await shows("la ventana");

  await inStudio("HTMLAnchorElement.prototype.click = () => {}; 0");
  for (const [kind, name] of [["web", "lesson.html"], ["worksheet", "lesson.pdf"]]) {
    await click(`#make-${kind}`);
    await eventually(() => textOf("#made b"), `${name} is in your downloads.`);
  }
  await browser.evaluate(`new Promise((loaded) => { document.querySelector("iframe").onload = () => loaded(); frames[0].location.reload(); })`);
  await shows("la ventana");
}

for (const [browserName, commandFor] of Object.entries(COMMANDS)) {
  test(browserName, { timeout: 300_000 }, async (t) => {
    const home = new Desk(t);
    const browser = await start(t, home, commandFor(home));
    // Where the page is on the screen.
    await browser.evaluate("onmousemove = (event) => (window.corner = [event.screenX - event.clientX, event.screenY - event.clientY]); 0");
    let step = 0;
    await eventually(() => (browser.xdotool("mousemove", WIDTH + 100 + (step++ % 50), 400), browser.evaluate("'corner' in window")), true);
    const [left, top] = await browser.evaluate("corner");

    for (const name of BUNDLED) {
      await t.test(name, async (t) => {
        const desk = new Desk(t).copy(`scenes/${name}`);
        for (const spare of ["fruit", "winter"]) fs.rmSync(desk.path(spare), { recursive: true, force: true });
        desk.pack(`${name}.scene`, home.path(`${name}.html`));
        const { point, after } = usefulClick(desk, name);

        await browser.evaluate(`new Promise((loaded) => Object.assign(document.querySelector("iframe"), { onload: loaded, src: "${name}.html" }))
          .then(() => frames[0].escena.ready).then(() => frames[0].addEventListener("pointerup", () => (frames[0].isClicked = true), true))`);
        browser.xdotool("mousemove", left + point[0], top + point[1], "click", 1);
        await eventually(() => browser.evaluate("frames[0].isClicked"), true);
        const [values] = await browser.evaluate(`frames[0].escena.scenes[0].run("wait 500\\ndump")`);
        assert.deepEqual(ownDifferences(after, values), []);
        if (name === "breakout") await assertSoundsLongAfterAClick(browser);
      });
    }
    home.write("studio.html", fs.readFileSync(STUDIO));
    await t.test("the studio", () => useStudio(browser));
    await browser.stop();
  });
}
