// The three players: how large each is, and that every scene gets one that can play it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { Desk, eventually, PLAYER, recordTexts } from "./support.js";

const player = (name) => fs.readFileSync(path.join(path.dirname(PLAYER), name), "utf8");
/** Only the whole player has the fonts of formulas, and so their notice. */
const hasWholePlayer = (page) => page.includes("fonts of KaTeX");

// A `--quick` player is larger, and fails here.
for (const [name, kilobytes] of [["escena.js", 2100], ["escena-small.js", 1550], ["descartes-min.js", 1110]]) {
  test(`${name} is at most ${kilobytes} kB gzipped`, () => {
    const bytes = gzipSync(player(name)).length;
    assert.ok(bytes <= 1000 * kilobytes, `${bytes} bytes`);
  });
}

test("a pack has the small player, unless its scene or its files could need a formula or 3D", (t) => {
  const desk = new Desk(t).write("plain.csv", "question,answer\none,uno\ntwo,dos\n").write("maths.csv", "question,answer\n\\(x^2\\),a\nb,c\n");
  desk.write("wide.txt", Buffer.from("\ufeff\\(x^2\\)\r\n", "utf16le"));
  const scenes = [
    ["Activity type=quiz file=plain.csv\nActivity type=match file=plain.csv", false],
    ["Activity type=gaps text=\"A *b* c\"", false],
    ["Activity type=quiz file=maths.csv", true],
    ["G_01 type=text expression=(9,9) text=\"\\(x^2\\)\"", true],
    ["A_01 all := lines('wide.txt')", true],
    ["C_01 id=typed type=text only_text=yes\nG_01 type=text expression=(9,9) text=\"[latex(typed)]\"", true],
    ["C_01 id=typed type=math answer=x", true],
    ["E_01 id=room type=3D", true],
  ];
  for (const [scene, isWhole] of scenes) {
    desk.write("a.scene", scene).pack("a.scene");
    assert.equal(hasWholePlayer(desk.read("pack.html")), isWhole, scene);
  }
});

test("a small player from another build is not used", (t) => {
  const desk = new Desk(t).addPlayer().write("escena-small.js", player("escena-small.js").replace("Build ", "Build 1"));
  const { status } = desk.write("a.scene", "A_01 n := 1").escena(["pack", "a.scene", "--web", "-o", "a.html", "--player", "escena.js"]);
  assert.deepEqual([status, hasWholePlayer(desk.read("a.html"))], [0, true]);
});

test("a class gets the whole player when a save adds a formula, and a pupil's game goes on", async (t) => {
  const desk = new Desk(t).write("a.scene", "Scene score=n max-score=9 saves=n\nA_01 start { n = 0 }\nG_01 type=text expression=(9,9) text=x\nC_01 id=word type=textfield expression=(9,50,150,30) only_text=yes on-enter=\"n = strLength(word); word = ''\"");
  const server = await desk.serve("a.scene", ["--class"]);
  const pupil = await desk.open(`${server.address}?name=Ana`);
  const isSmall = () => pupil.page.evaluate(() => [...document.scripts].some(({ src }) => src.includes("escena-small")));
  await eventually(() => pupil.run("do n = 2\nprint n"), [2]);
  await pupil.page.locator("input").first().focus();
  await pupil.page.keyboard.type("doo");
  assert.equal(await isSmall(), true);
  desk.edit("a.scene", "text=x", "text=\"\\(x^2\\)\"");
  await pupil.page.waitForTimeout(1500);
  await pupil.page.keyboard.type("rway\n");
  await eventually(isSmall, false);
  await eventually(() => pupil.run("print n"), [7]);
  assert.deepEqual(pupil.errors, []);
});

test("descartes-min.js plays a page, and names the player that a scene file needs", async (t) => {
  const desk = new Desk(t).write("a.scene", "A_01 n := 1").writePage("page.html", `<ajs code=Descartes width=300 height=200>
    <param name="E_01" value="tipo='R2'">
    <param name="G_01" value="tipo='texto' expresio\u0301n='[20,20]' texto='An\u0303o [6*7]' decimales='0'"></ajs>
    <escena-scene src="a.scene"></escena-scene>`);
  desk.write("escena.js", player("descartes-min.js"));
  const tab = await desk.open(await desk.httpUrl("page.html"), { before: recordTexts });
  await tab.assertDrawn("Año 42");
  await tab.assertDrawn("escena.js", 1);
  assert.deepEqual(tab.errors, []);
});
