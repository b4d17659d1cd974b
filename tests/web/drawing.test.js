// What the browser draws: the desktop's pictures, and what only a browser has to get right.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Desk, project } from "./support.js";

/** Opens a scene of the desk's folder over http. */
async function play(desk, name, options) {
  desk.writePage("page.html", `<escena-scene src="${name}"></escena-scene>`);
  return desk.open(await desk.httpUrl("page.html"), options);
}

function screenshot(tab) {
  return tab.page.locator("escena-scene").screenshot();
}

/** The size and channels of a PNG. */
function decode(tab, png) {
  return tab.page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const bitmap = await createImageBitmap(new Blob([bytes]));
    const { width, height } = bitmap;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(bitmap, 0, 0);
    return { width, height, channels: context.getImageData(0, 0, width, height).data };
  }, png.toString("base64"));
}

/** The mean of a channel over the square of this side at a corner. */
function mean({ width, channels }, left, top, side, channel) {
  let sum = 0;
  for (let y = top; y < top + side; y++) {
    for (let x = left; x < left + side; x++) sum += channels[4 * (y * width + x) + channel];
  }
  return sum / side ** 2;
}

/** How many squares of 4 pixels differ in colour. Smaller differences are those of any two ways to smooth an edge. */
function wrongSquares(expected, actual, scale) {
  let count = 0;
  for (let y = 0; y + 4 <= expected.height; y += 4) {
    for (let x = 0; x + 4 <= expected.width; x += 4) {
      const apart = (channel) => mean(expected, x, y, 4, channel) - mean(actual, x * scale, y * scale, 4 * scale, channel);
      if ([0, 1, 2].some((channel) => Math.abs(apart(channel)) > 48)) count++;
    }
  }
  return count;
}

/** The middle of the pixels that `isWanted` picks by their red, green and blue, from the left. NaN if there are none. */
function middleOf({ width, channels }, isWanted) {
  const columns = [];
  for (let at = 0; at < channels.length; at += 4) {
    if (isWanted(...channels.slice(at, at + 3))) columns.push((at / 4) % width);
  }
  return columns.reduce((sum, column) => sum + column, 0) / columns.length;
}

const SCENES = fs.readdirSync(project("tests/pictures")).filter((name) => name.endsWith(".scene"));

for (const name of SCENES) {
  test(`${name} looks as it does on the desktop, and the same in later frames`, async (t) => {
    const desk = new Desk(t).copy("tests/pictures");
    const steps = desk.path(name.replace(".scene", ".steps"));
    const tab = await play(desk, name, { escenaOptions: { seed: 0, clock: "script" } });
    const expected = await decode(tab, fs.readFileSync(desk.path(name.replace(".scene", ".png"))));
    await tab.run(fs.existsSync(steps) ? fs.readFileSync(steps, "utf8") : "");
    const first = await decode(tab, await screenshot(tab));
    assert.ok(wrongSquares(expected, first, 1) <= 5, `${wrongSquares(expected, first, 1)} squares differ`);
    await tab.run("");
    await tab.run("");
    assert.equal(wrongSquares(first, await decode(tab, await screenshot(tab)), 1), 0);
    assert.deepEqual(tab.errors, []);
  });
}

test("a dense screen gets the same picture, with edges as sharp as its own pixels", async (t) => {
  const desk = new Desk(t).copy("tests/pictures");
  for (const name of ["depth", "layers"]) {
    const tab = await play(desk, `${name}.scene`, { deviceScaleFactor: 3 });
    if (name === "layers") await tab.run(desk.read("layers.steps"));
    const expected = await decode(tab, fs.readFileSync(desk.path(`${name}.png`)));
    assert.ok(wrongSquares(expected, await decode(tab, await screenshot(tab)), 3) <= 5, name);
  }
  desk.write(
    "disc.scene",
    "Scene width=60 height=60\nE_01 grid=no axes=no background=white\nG_01 type=point expression=(0,0) size=20 color=black",
  );
  const tab = await play(desk, "disc.scene", { deviceScaleFactor: 3 });
  const { channels } = await decode(tab, await screenshot(tab));
  const grays = channels.filter((value, index) => index % 4 === 0 && value > 10 && value < 245).length;
  const circumference = 2 * Math.PI * 60;
  assert.ok(grays > circumference / 2 && grays < 1.5 * circumference, `${grays} pixels are on the edge`);
});

test("a trace keeps a picture that was still being decoded when it was left", async (t) => {
  const desk = new Desk(t);
  desk.write("red.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><path d="M0 0H20V20H0" fill="red"/></svg>`);
  desk.write(
    "a.scene",
    `Scene width=200 height=40
A_01 left := 0
E_01 grid=no axes=no fixed=yes border_width=1
G_01 type=image abs_coord=yes file=red.svg expression=(left,10) draw-if=left>0 trace=red
`,
  );
  const tab = await play(desk, "a.scene");
  await tab.run("do left = 40\ndo left = 80\ndo left = 120");
  for (const x of [50, 90, 130]) await tab.assertColor(x, 20, [255, 0, 0]);
});

test("right-to-left words start on the right, and emoji have their colours", async (t) => {
  const desk = new Desk(t);
  const start = "Scene width=300 height=60\nE_01 grid=no axes=no background=white\nG_01 type=text expression=(10,10) font_size=30";
  desk.write("words.scene", `${start} width=280 text="\\color{ff0000}{שלום} \\color{0000ff}{עולם}"`);
  desk.write("emoji.scene", `${start} color=black text="a ↔\ufe0f"`);
  const isRed = (red, green, blue) => red > green + 100 && red > blue + 100;
  const isBlue = (red, _, blue) => blue > red + 60;
  let tab = await play(desk, "words.scene");
  const words = await decode(tab, await screenshot(tab));
  assert.ok(middleOf(words, isRed) > middleOf(words, isBlue));
  tab = await play(desk, "emoji.scene");
  assert.ok(middleOf(await decode(tab, await screenshot(tab)), isBlue) > 30);
});

test("a GIF moves, on a site and in a pack", async (t) => {
  const desk = new Desk(t);
  desk.write("a.gif", fs.readFileSync(project("tests/fixtures/red-blue.gif")));
  desk.write("a.scene", "Scene width=99 height=99\nE_01 image=a.gif bg_display=stretch grid=no axes=no");
  for (const tab of [await play(desk, "a.scene"), await desk.open(desk.pack("a.scene"), { viewport: { width: 99, height: 99 } })]) {
    for (const color of [[255, 0, 0], [0, 0, 255], [255, 0, 0]]) {
      await tab.assertColor(20, 20, color);
      await tab.run("wait 200");
    }
  }
});

test("drawing only what has changed gives the same picture as drawing all of it", async (t) => {
  const desk = new Desk(t);
  for (const name of ["memory", "match", "triangle", "slide", "plot"]) {
    const tab = await desk.open(desk.pack(name), { viewport: { width: 500, height: 700 }, deviceScaleFactor: 1.5 });
    for (const [x, y] of [[120, 250], [380, 250], [250, 420]]) {
      for (const step of [`move (${x},${y})`, `press (${x},${y})`, `move (${x + 20},${y + 9})`, "release", "wait 90", "wait 200"]) await tab.run(step);
    }
    const worst = await tab.page.evaluate(async () => {
      const canvas = escena.scenes[0].element.querySelector("canvas");
      const pixels = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
      const patched = pixels();
      canvas.getContext("2d").clearRect(0, 0, canvas.width, canvas.height);
      canvas.dispatchEvent(new Event("contextrestored"));
      await escena.scenes[0].run("wait 0");
      return pixels().reduce((most, value, index) => Math.max(most, Math.abs(value - patched[index])), 0);
    });
    // A browser smooths an edge a little differently where it is clipped.
    assert.ok(worst <= 48, `${name}: a channel differs by ${worst}`);
  }
});
