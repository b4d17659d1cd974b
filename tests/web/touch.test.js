// Fingers on a phone: what scrolls the page, the phone's keyboard, and each bundled scene played to its end.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Fingers } from "./fingers.js";
import { Desk, eventually, PHONE } from "./support.js";

async function onPhone(t, name) {
  const desk = new Desk(t).copy(`scenes/${name}`);
  const tab = await desk.open(desk.pack(`${name}.scene`), PHONE);
  t.after(() => assert.deepEqual(tab.errors, []));
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  return { tab, fingers: new Fingers(tab) };
}

async function inLongPage(t, scene) {
  const desk = new Desk(t).write("a.scene", scene);
  desk.writePage("a.html", `<escena-scene src="a.scene"></escena-scene><div style="height:3000px"></div>`);
  const tab = await desk.open(await desk.httpUrl("a.html"), PHONE);
  return { tab, fingers: new Fingers(tab) };
}

test("a finger drags a small handle from nearby, and scrolls the page from a part that does nothing", async (t) => {
  const { tab, fingers } = await inLongPage(t, `Scene width=780 height=780
E_01 id=E fixed=yes scale=100
C_01 id=p type=graphic expression=(0,0) size=3`);
  await fingers.swipe(["(420,400)"], ["(420,200)"]);
  await tab.run("expect abs(p.y - 2) < 0.03 and abs(p.x) < 0.03");
  assert.equal(await tab.page.evaluate(() => window.scrollY), 0);
  await fingers.swipe(["(100,700)"], ["(100,300)"]);
  await tab.page.waitForFunction(() => window.scrollY > 50);
  await tab.run("expect not E.mouse_clicked and not E.mouse_pressed");
});

test("a tap on a field focuses a real input, which takes accents, composition and dictation", async (t) => {
  const { tab, fingers } = await inLongPage(t, `Scene width=390 height=300
C_01 id=word type=textfield only_text=yes name=Word value="''" expression=(10,10,300,40)
C_02 id=notes type=text text="" expression=(10,60,300,100)`);
  await fingers.tap("(250,30)");
  assert.equal(await tab.page.evaluate(() => document.activeElement.localName), "input");
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Input.imeSetComposition", { text: "cancio", selectionStart: 6, selectionEnd: 6 });
  await tab.run("");
  await session.send("Input.insertText", { text: "canción" });
  await tab.page.keyboard.insertText(" 🎵 del año");
  await fingers.tap("(250,100)");
  await tab.page.keyboard.insertText("línea");
  assert.deepEqual(await tab.run("print word\nprint notes"), ["canción 🎵 del año", "línea"]);
});

test("pairs is played to its end", async (t) => {
  const { tab, fingers } = await onPhone(t, "memory");
  const [cards] = await tab.run("print card");
  for (const cell of [...cards.keys()].sort((a, b) => cards[a] - cards[b])) await fingers.tap(`(cell_x(${cell}),cell_y(${cell}))`);
  await tab.run("expect grade = 1 and clicks = 20");
  await fingers.tapOn("button", "Start again");
  await tab.run("expect clicks = 0");
});

test("the quiz is played to its end, on answers as tall as a finger", async (t) => {
  const { tab, fingers } = await onPhone(t, "quiz");
  const [count] = await tab.run("print items.long");
  for (let turn = 0; turn < count; turn++) {
    const [letter] = await tab.run("print charAt('ABCD', find(choices, asked.answer))");
    assert.ok((await fingers.tapOn("button", new RegExp(`^${letter} `))).height >= 44);
    await fingers.tapOn("button", "Continue");
  }
  await tab.run("expect not playing and record.score = items.long");
});

test("the sliding puzzle is finished, and a long press opens its menu without moving a piece", async (t) => {
  const { tab, fingers } = await onPhone(t, "slide");
  await tab.run("do piece = vector(0,1,2,3,4,5,6,7,8,9,10,11,15,12,13,14)");
  await fingers.longPress("(left(15)+30,top(15)+30)");
  assert.ok((await fingers.tapOn("menuitem", "Show or hide the numbers")).height >= 43);
  await tab.run("expect moves = 0 and not numbers");
  await fingers.tap("(left(15)+30,top(15)+30)");
  await tab.run("expect solved");
});

test("the cube is turned, solved and zoomed, and its dialog brings up the keyboard", async (t) => {
  const { tab, fingers } = await onPhone(t, "cube");
  const sticker = (k) => `(sticker_x(${k}),sticker_y(${k}))`;
  await tab.run("do turn('U', 1)\nwait 1000\nexpect not solved");
  await fingers.swipe([sticker(18)], [sticker(20)]);
  await tab.run("wait 1000\nexpect solved and cheer");
  await fingers.swipe(["(170,250)", "(230,250)"], ["(140,250)", "(260,250)"]);
  await tab.run("wait 1000\nexpect room.escala > 1.5*first_scale and solved");
  await fingers.tapOn("button", "Menu");
  await fingers.tapOn("menuitem", "Scramble length");
  await tab.page.keyboard.insertText("4");
  await fingers.tapOn("button", "OK");
  await tab.run("expect scramble_length = 4");
});

test("a map is painted, erased, grown and saved", async (t) => {
  const { tab, fingers } = await onPhone(t, "tiles");
  const cell = (id) => `(cell_x(${id}),cell_y(${id}))`;
  await fingers.swipe([cell(10)], [cell(14)]);
  await fingers.longPress(cell(11));
  await fingers.tapOn("button", "Eraser");
  await fingers.tap(cell(13));
  await tab.run("expect join(slice(tile, 10, 15), '') = '10101'");
  await fingers.tapOn("button", "Grow");
  await fingers.tapOn("button", /^Save$/);
  await tab.page.keyboard.insertText("mine");
  await fingers.tapOn("button", "OK");
  await tab.run("expect size = 6 and file = 'mine.map'");
});

test("the plot's point and sliders follow a finger", async (t) => {
  const { tab, fingers } = await onPhone(t, "plot");
  const at = (x, y) => `(graph.x + graph.w/2 + graph.escala*${x}, graph.y + graph.h/2 - graph.escala*${y})`;
  await fingers.swipe([at("x0", "y0")], [at(-2, 0)]);
  await fingers.tapOn("slider", /^a$/);
  await tab.run("expect abs(x0 + 2) < 0.1 and a < 2");
});

test("an exercise of the algebra lesson is answered on the keypad, with no keyboard of the phone's", async (t) => {
  const { tab, fingers } = await onPhone(t, "algebra");
  await fingers.tapOn("button", "Practise");
  await fingers.tapOn("textbox", "Your answer");
  assert.equal(await tab.page.evaluate(() => document.activeElement.inputMode), "none");
  await tab.run("do m = 2; p = -3; q = 1");
  for (const key of "2x²-x-3") {
    const box = await fingers.tapOn("button", new RegExp(`^[${key}]$`));
    assert.ok(box.width >= 44 && box.height >= 44, `${key} is ${box.width} by ${box.height}`);
  }
  await fingers.tapOn("button", "OK");
  await tab.run("expect reply.ok and record.score = 1");
});

test("the saved-games button covers no other, whichever way the phone is held, and loads a game", async (t) => {
  const { tab } = await onPhone(t, "tiles");
  const opener = tab.page.getByLabel("Saved games");
  const covered = async () => {
    const own = await opener.boundingBox();
    const [outline] = await tab.run("outline");
    const meets = ([x, y, w, h]) => x < own.x + own.width && own.x < x + w && y < own.y + own.height && own.y < y + h;
    return outline.filter((item) => item.role === "button" && meets(item.box)).map((item) => item.name);
  };
  await eventually(covered, []);
  await tab.page.setViewportSize({ width: 844, height: 390 });
  await eventually(() => tab.run("print scene.w"), [844]);
  await eventually(covered, []);

  await tab.run("do tile[3] = 2; keep('one.map')\ndo tile[3] = 0; keep('two.map')");
  await opener.tap();
  await tab.page.getByRole("button", { name: /^Load.*one/ }).tap();
  await eventually(() => tab.run("print tile[3]"), [2]);
});

test("in a platform's frame, the quiz's question and answers are near the top", async (t) => {
  const { tab } = await onPhone(t, "quiz");
  await tab.page.setViewportSize({ width: 900, height: 680 });
  await eventually(() => tab.run("print scene.h"), [680]);
  await tab.run("expect choice.y[3] + choice.h[3] < 460");
});
