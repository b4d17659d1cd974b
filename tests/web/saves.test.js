// Saved games in the browser's storage, and files that go in and out of it.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Desk, project, recordTexts } from "./support.js";

const SCRAMBLE_AND_SAVE = "key Enter\nwait 20000\nkey Space\nprint sticker";

/** The name and the text of the file that an action downloads. */
async function downloaded(tab, action) {
  const [download] = await Promise.all([tab.page.waitForEvent("download"), action()]);
  return [download.suggestedFilename(), fs.readFileSync(await download.path(), "utf8")];
}

async function chooseInMenu(tab, line) {
  await tab.page.getByLabel("Saved games").click();
  await tab.page.getByRole("button", { name: line }).click();
}

/** Opens a game's file from the menu, and waits until the scene has drawn `answer`. */
async function openFile(tab, file, answer) {
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), chooseInMenu(tab, "Open a game")]);
  await chooser.setFiles(file);
  await tab.assertDrawn(answer);
}

test("a saved game survives a restart of the browser, and a move of the pack", async (t) => {
  const desk = new Desk(t);
  const first = await desk.open(desk.pack("cube"), { profile: "pupil" });
  const [solved] = await first.run("print sticker");
  const [scrambled] = await first.run(SCRAMBLE_AND_SAVE);
  assert.notDeepEqual(scrambled, solved);
  await first.page.context().close();

  const second = await desk.open(desk.pack("cube", "elsewhere/cube.html"), { profile: "pupil" });
  assert.deepEqual(await second.run("print sticker\nprint saves('')"), [solved, ["noname.cub"]]);
  assert.deepEqual(await second.run("key a\nkey Enter\nprint sticker"), [scrambled]);
  const other = await second.page.context().newPage();
  await other.goto(desk.pack("slide", "slide.html"));
  assert.deepEqual(await other.evaluate(() => escena.ready.then(() => escena.scenes[0].run("print saves('')"))), [[]]);
});

test("a downloaded game is the desktop's file, and the desktop opens it", async (t) => {
  const desk = new Desk(t).copy("scenes/slide");
  const script = "key Enter\nwait 5000\nkey Space\nprint piece";
  const tab = await desk.open(desk.pack("slide.scene"));
  const [pieces] = await tab.run(script);
  const [name, text] = await downloaded(tab, () => chooseInMenu(tab, "Download noname.sld"));
  assert.equal(desk.escena(["run", "slide.scene", "--seed", "1", "--script", "-"], script).status, 0);
  assert.deepEqual([name, text], ["noname.sld", desk.read("saves/noname.sld")]);
  desk.write("saves/pupil.sld", text);
  const ran = desk.escena(["run", "slide.scene", "--script", "-"], "do load('pupil.sld')\nprint piece");
  assert.deepEqual(JSON.parse(ran.stdout), pieces);
});

test("the desktop's saved game opens from a file, and a damaged one changes nothing", async (t) => {
  const desk = new Desk(t).copy("scenes/cube").write("bad.cub", '{"escena": ');
  desk.write("saves/old.cub", fs.readFileSync(project("tests/fixtures/saved-game-1.cub")));
  const stickers = JSON.parse(desk.escena(["run", "cube.scene", "--script", "-"], "do load('old.cub')\nprint sticker").stdout);
  const tab = await desk.open(desk.pack("cube.scene"), { before: recordTexts });
  assert.notDeepEqual(await tab.run("print sticker"), [stickers]);
  await openFile(tab, desk.path("saves/old.cub"), "Opened old.cub");
  assert.deepEqual(await tab.run("print sticker"), [stickers]);
  await openFile(tab, desk.path("bad.cub"), "is damaged");
  assert.deepEqual(await tab.run("print sticker\nprint saves('')"), [stickers, ["old.cub"]]);
});

test("an export downloads, as the desktop writes it", async (t) => {
  const desk = new Desk(t).copy("scenes/tiles");
  const script = "click (400,300)\nkey Ctrl+e\nkey Enter";
  assert.equal(desk.escena(["run", "tiles.scene", "--seed", "1", "--script", "-"], script).status, 0);
  const tab = await desk.open(desk.pack("tiles.scene"));
  assert.deepEqual(await downloaded(tab, () => tab.run(script)), ["noname.tmx", desk.read("saves/noname.tmx")]);
});

test("full storage gets a message, and keeps the earlier game", async (t) => {
  const desk = new Desk(t);
  const tab = await desk.open(desk.pack("cube"), { before: recordTexts });
  const [solved] = await tab.run("key Space\nprint sticker");
  await tab.page.evaluate(() => {
    for (let length = 1 << 22, count = 0; length >= 1; ) {
      try {
        localStorage.setItem(`${count++}`, "x".repeat(length));
      } catch {
        length >>= 1;
      }
    }
  });
  await tab.run(SCRAMBLE_AND_SAVE);
  await tab.assertDrawn("storage is full");
  assert.deepEqual(await tab.run("key Enter\ndo load('noname.cub')\nprint sticker"), [solved]);
});

test("forbidden storage gets a message, and the game goes on", async (t) => {
  const desk = new Desk(t);
  desk.pack("cube");
  // A frame in a sandbox has no storage, as a page has none when the user blocks cookies.
  desk.write("page.html", '<iframe sandbox="allow-scripts" src="pack.html" width="760" height="600"></iframe>');
  const tab = await desk.open(await desk.httpUrl("page.html"), { before: recordTexts });
  const frame = await tab.frame(0);
  const [scrambled] = await frame.run(SCRAMBLE_AND_SAVE);
  await frame.assertDrawn("does not let the page store");
  assert.deepEqual(await frame.run("key Enter\nprint sticker\nprint saves('')"), [scrambled, []]);
});
