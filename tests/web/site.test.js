// What a site gives to its scenes of Descartes, and expects of their player: styles, fonts, scripts and files.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Desk, eventually, project } from "./support.js";

const SPACE = "type='R2' id='E' net='no' net10='no' axes='no' fixed='yes'";

/** A scene of Descartes. An apostrophe inside a value is written as a backquote. */
function scene(params) {
  const lines = Object.entries({ Version: "5.5", ...params, E_01: SPACE }).map(
    ([name, value]) => `<param name="${name}" value="${value.replaceAll("`", "&squot;")}">`,
  );
  return `<ajs code="descartes.DescartesJS" width="400" height="300">${lines.join("\n")}</ajs>`;
}

const button = (id, more) =>
  `id='${id}' type='numeric' gui='button' region='interior' space='E' expresion='(20,20,120,40)' name='Go' ${more}`;
const swatch = (color) => `<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80"><rect width="80" height="80" fill="${color}"/></svg>`;

async function open(desk, body, options) {
  desk.addPlayer().writePage("a.html", body);
  return desk.open(await desk.httpUrl("a.html"), options);
}

test("a button with a class is drawn by the page's stylesheet, and takes clicks", async (t) => {
  const styled = button("b", "image='_STYLE_|class=k' action='calculate' parameter='n=n+1' active-if='n<1'");
  const style = `<style>body { margin: 0 } .k { background: #00f !important } .k[data-active="false"] { background: #0f0 !important }</style>`;
  const tab = await open(new Desk(t), style + scene({ C_01: styled }));
  const color = () => tab.page.locator(".k").evaluate((element) => getComputedStyle(element).backgroundColor);
  assert.deepEqual([await color(), await tab.page.locator(".k").boundingBox()], ["rgb(0, 0, 255)", { x: 20, y: 20, width: 120, height: 40 }]);
  await tab.page.mouse.click(60, 40);
  assert.deepEqual(await tab.run("print n"), [1]);
  assert.equal(await color(), "rgb(0, 255, 0)");
});

test("a page's scripts read and set variables, call functions, and give the scene their own", async (t) => {
  const script = `<script>addEventListener("load", () => {
    descartesJS.Parser.prototype.registerExternalValues = function () {
      this.functions.shout = (text, times) => text.toUpperCase().repeat(times);
    };
  });</script>`;
  const tab = await open(new Desk(t), script + scene({
    A_01: "id='first' constant='yes' evaluate='only-once' expresion='shout(`a`,2)'",
    A_02: "id='twice(x)' expresion='2*x+n'",
    A_03: "id='count' algorithm='yes' evaluate='always' do='seen=n'",
    C_01: button("b", ""),
  }));
  const got = await tab.page.evaluate(() => {
    const [app] = window.descartesJS.apps;
    app.evaluator.variables.n = 5;
    const before = app.evaluator.variables.seen;
    app.update();
    const { variables, functions } = app.evaluator;
    return [variables.first, before, variables.seen, functions.twice(3), Boolean(document.querySelector(".DescartesAppContainer #b canvas"))];
  });
  assert.deepEqual([got, tab.errors], [["AA", 0, 5, 11, true], []]);
});

test("a hidden button has an element, and what a script adds to the box takes its own clicks", async (t) => {
  const tab = await open(new Desk(t), scene({ C_01: button("b", "draw-if='0'") }));
  await tab.page.evaluate(() => {
    const added = document.createElement("div");
    added.style.cssText = "position:absolute;left:200px;top:200px;width:50px;height:50px;z-index:99";
    added.onclick = () => (document.title = "clicked");
    window.descartesJS.apps[0].container.appendChild(added).id = "added";
  });
  await tab.page.locator("#added").click();
  assert.deepEqual([await tab.page.title(), await tab.page.locator("#b canvas").count()], ["clicked", 1]);
});

test("a page's own font is the one that is measured", async (t) => {
  const desk = new Desk(t).write("f.ttf", fs.readFileSync(project("src/lang/fonts/KaTeX_Main-Regular.ttf")));
  const width = async (head) => (await (await open(desk, head + scene({}))).run("print _AnchoDeCadena_('iiii','Monospaced','PLAIN',100)"))[0];
  const face = "<style>@font-face { font-family: descartesJS_monospace; src: url(f.ttf) }</style>";
  assert.deepEqual([await width(""), await width(face)], [240, 111]);
});

test("a scene in a frame has no margin round it", async (t) => {
  const desk = new Desk(t).addPlayer().write("b.html", `<script src="escena.js"></script><body>${scene({})}`);
  const tab = await open(desk, '<iframe src="b.html" width="400" height="300"></iframe>');
  const corner = () => tab.page.frames()[1].evaluate(() => document.querySelector(".escena")?.getBoundingClientRect().x);
  await eventually(corner, 0);
});

test("files are found from docBase, and a picture that is first named in play is not waited for", async (t) => {
  const desk = new Desk(t).write("files/late.svg", swatch("red")).write("files/v.txt", "7\n");
  const tab = await open(desk, scene({
    docBase: "files/",
    A_01: "id='v' array='yes' file='v.txt'",
    A_02: "id='count' algorithm='yes' evaluate='always' do='passes=passes+1'",
    G_01: "type='image' abs_coord='yes' expresion='(0,0)' file='[name+`.svg`]' draw-if='n'",
  }));
  let release;
  await tab.page.route("**/late.svg", async (route) => {
    await new Promise((done) => (release = done));
    await route.continue();
  });
  const read = () => window.descartesJS.apps[0].evaluator.variables.n;
  await tab.page.evaluate(() => void escena.scenes[0].run("do name = 'late'; n = v[0]"));
  await eventually(() => Boolean(release), true);
  assert.equal(await tab.page.evaluate(read), 7);
  const passes = await tab.page.evaluate(() => window.descartesJS.apps[0].evaluator.variables.passes);
  release();
  const pixel = () => [...document.querySelector("canvas").getContext("2d").getImageData(9, 9, 1, 1).data];
  await eventually(() => tab.page.evaluate(pixel), [255, 0, 0, 255]);
  assert.deepEqual(await tab.run("print passes"), [passes], "its arrival runs no pass");
});

test("an audio control is the browser's own, and follows the scene's calls", async (t) => {
  const desk = new Desk(t).write("a.mp3", fs.readFileSync(project("scenes/common/won.mp3")));
  const tab = await open(desk, scene({ C_01: "id='s' type='audio' space='E' expresion='(10,10)' file='a.mp3'" }));
  await tab.page.mouse.click(300, 200);
  await tab.run("do s.play()");
  await eventually(() => tab.page.locator("audio[controls]").evaluate((audio) => audio.played.length), 1);
});
