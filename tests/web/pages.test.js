// The player in place of DescartesJS: scenes amid their HTML, their files, frames, videos and links.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Desk, PHONE } from "./support.js";

const RED = [255, 0, 0];
const GREEN = [0, 255, 0];
const BLUE = [0, 0, 255];
const REAL_CLOCK = { escenaOptions: { seed: 1 } };
const PLAIN = "type='R2' id='E' net='no' net10='no' axes='no' fixed='yes'";

/** A scene of Descartes. An apostrophe inside a value is written as a backquote. */
function scene(params, width = 400, height = 300) {
  const lines = Object.entries({ Version: "5", ...params }).map(
    ([name, value]) => `<param name="${name}" value="${value.replaceAll("`", "&squot;")}">`,
  );
  return `<ajs code="descartes.DescartesJS" width="${width}" height="${height}">${lines.join("\n")}</ajs>`;
}

const frame = (id, file, box = "x='100' y='100' width='200' height='100'") => `type='HTMLIFrame' id='${id}' ${box} file='${file}'`;
const button = (y, action, parameter) =>
  `id='b${y}' type='numeric' gui='button' region='interior' space='E' expresion='(0,${y},60,30)' action='${action}' parameter='${parameter}'`;
const swatch = (color) => `<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80"><rect width="80" height="80" fill="${color}"/></svg>`;
const boxOf = (tab, index = 0) =>
  tab.page.evaluate((index) => {
    const { x, y, width, height } = escena.scenes[index].element.getBoundingClientRect();
    return [x, y, width, height].map(Math.round);
  }, index);

/** Runs a test on a page that is served, and on the same page opened from the disk. */
function overHttpAndFile(name, body) {
  for (const way of ["httpUrl", "fileUrl"]) {
    test(`${name} (${way})`, async (t) => {
      const desk = new Desk(t);
      await body(desk, async (page, options) => desk.open(await desk[way](page), options));
    });
  }
}

/** Waits until an expression of a scene has a value. */
async function until(tab, expression, value, index = 0) {
  for (let tries = 0; tries < 200; tries++) {
    if ((await tab.run(`print ${expression}`, index))[0] === value) return;
    await tab.page.waitForTimeout(50);
  }
  assert.deepEqual(await tab.run(`print ${expression}`, index), [value], expression);
}

/** The first scene in a frame of a tab, to be used like the tab. */
function framed(tab, frame) {
  const run = (script) => frame.evaluate((script) => escena.ready.then(() => escena.scenes[0].run(script)), script);
  return { page: tab.page, run };
}

/** What the console has been told of the scenes' faults. It goes in `before`. */
function keepWarnings() {
  window.warnings = [];
  console.warn = (text) => window.warnings.push(text);
}

overHttpAndFile("several scenes play amid their HTML, each with its own values", async (desk, open) => {
  const one = (color, n) => scene({ E_01: `${PLAIN} background='${color}'`, A_01: `id='n' constant='yes' expresion='${n}'` }, 200, 100);
  desk.writePage("a.html", `<div style="height:50px">Before</div>${one("ff0000", 1)}<div style="height:20px"></div>${one("0000ff", 2)}<p>After</p>`);
  const tab = await open("a.html");
  assert.deepEqual([await boxOf(tab, 0), await boxOf(tab, 1)], [[0, 50, 200, 100], [0, 170, 200, 100]]);
  assert.deepEqual([await tab.run("print n", 0), await tab.run("print n", 1)], [[1], [2]]);
  await tab.assertColor(100, 100, RED);
  await tab.assertColor(100, 200, BLUE);
  assert.deepEqual(tab.errors, []);
});

overHttpAndFile("pictures show, also one that is first named while playing", async (desk, open) => {
  desk.write("pictures/0.svg", swatch("red")).write("pictures/1.svg", swatch("blue"));
  desk.writePage("a.html", scene({ E_01: PLAIN, G_01: "space='E' type='image' abs_coord='yes' expresion='(0,0)' file='[`pictures/`+n+`.svg`]'" }));
  const tab = await open("a.html");
  await tab.assertColor(40, 40, RED);
  await tab.run("do n = 1");
  await tab.assertColor(40, 40, BLUE);
});

test("expand scales a scene to the window, or gives it the window's size", async (t) => {
  const desk = new Desk(t);
  for (const expand of ["fit", "cover"]) desk.writePage(`${expand}.html`, scene({ expand, E_01: PLAIN }));
  const fit = await desk.open(await desk.httpUrl("fit.html"), { viewport: { width: 1000, height: 600 } });
  assert.deepEqual(await boxOf(fit), [100, 0, 800, 600]);
  await fit.page.mouse.click(100 + 400 + 96, 300);
  assert.deepEqual(await fit.run("print E.mouse_x"), [1]);

  const cover = await desk.open(await desk.httpUrl("cover.html"), { viewport: { width: 1000, height: 600 } });
  assert.deepEqual(await cover.run("print E._w"), [1000]);
  await cover.page.setViewportSize({ width: 500, height: 400 });
  await until(cover, "E._w", 500);
  assert.deepEqual(await boxOf(cover), [0, 0, 500, 400]);
});

test("a site's data files are read, at the start and later, whatever their encoding", async (t) => {
  const desk = new Desk(t);
  desk.write("first.txt", "año").write("latin.txt", Buffer.from("año", "latin1")).write("marked.txt", "\ufeffaño");
  desk.write("wide.txt", Buffer.from("\ufeffaño", "utf16le"));
  desk.writePage("a.html", scene({ E_01: PLAIN, A_01: "id='s' constant='yes' expresion='_Load_(`first.txt`)'" }));
  const tab = await desk.open(await desk.httpUrl("a.html"));
  const later = ["latin", "marked", "wide"].map((name) => `print _Load_('${name}.txt')`).join("\n");
  assert.deepEqual(await tab.run(`print s\n${later}`), ["año", "año", "año", "año"]);
});

test("what a browser cannot do gets a message that points to pack --web", async (t) => {
  const desk = new Desk(t).copy("scenes/memory").write("a.txt", "text");
  desk.writePage("pairs.html", '<escena-scene src="memory.scene"></escena-scene>');
  desk.writePage("load.html", scene({ E_01: PLAIN, A_01: "id='s' constant='yes' expresion='_Load_(`a.txt`)'" }));
  for (const [url, words] of [
    [await desk.httpUrl("pairs.html"), "cannot list the folder `mammals`"],
    [desk.fileUrl("pairs.html"), "cannot read `memory.scene`"],
    [desk.fileUrl("load.html"), "cannot read `a.txt`"],
  ]) {
    const tab = await desk.open(url, { before: keepWarnings });
    const warnings = await tab.page.evaluate(() => window.warnings);
    assert.ok(warnings.some((warning) => warning.includes(words) && warning.includes("--web")), `${words}: ${warnings}`);
  }
});

test("a flood fill beside a picture works on a site, and from a disk gets a message", async (t) => {
  const desk = new Desk(t).write("b.svg", swatch("blue"));
  desk.writePage("a.html", scene({
    E_01: PLAIN,
    G_01: "space='E' type='image' abs_coord='yes' expresion='(0,0)' file='b.svg'",
    G_02: "space='E' type='fill' expresion='(0,0)' color='ff0000'",
  }));
  const served = await desk.open(await desk.httpUrl("a.html"));
  await served.assertColor(200, 100, RED);
  await served.assertColor(40, 40, BLUE);
  const opened = await desk.open(desk.fileUrl("a.html"), { before: keepWarnings });
  assert.match((await opened.page.evaluate(() => window.warnings)).join(), /cannot fill round a picture.*\n.*--web/);
  await opened.assertColor(40, 40, BLUE);
  assert.deepEqual(opened.errors, []);
});

test("an escena-scene reads files from its own folder, shrinks to a phone, and reloads", async (t) => {
  const desk = new Desk(t);
  const text = "Scene width=800 height=400\nA_01 n := _Num_(_Load_('n.txt'))\nA_02 start { score = 0 }\nA_03 gap := 1\n";
  desk.write("lesson/a.scene", text).write("lesson/n.txt", "7").writePage("a.html", '<escena-scene src="lesson/a.scene"></escena-scene>');
  const tab = await desk.open(await desk.httpUrl("a.html"), PHONE);
  assert.deepEqual(await boxOf(tab), [0, 0, 390, 195]);
  await tab.run("do score = 5");
  await tab.page.evaluate((text) => escena.scenes[0].reload(text), text.replace("gap := 1", "gap := 2"));
  assert.deepEqual(await tab.run("print n\nprint score\nprint gap"), [7, 5, 2]);
  await assert.rejects(tab.run("expect score = 6"), /script:1/);
});

test("the variables of the device and the address tell the truth", async (t) => {
  const desk = new Desk(t).writePage("a.html", scene({ E_01: PLAIN }));
  const script = ["isTouch", "device", "screenWidth", "screenOrientation", "URL.n + 1", "URL.s"].map((name) => `print ${name}`).join("\n");
  const url = `${await desk.httpUrl("a.html")}?n=5&s=a%20b`;
  assert.deepEqual(await (await desk.open(url)).run(script), [0, "desktop", 1000, "landscape", 6, "a b"]);
  const tablet = { ...PHONE, viewport: { width: 820, height: 1180 } };
  assert.deepEqual(await (await desk.open(url, tablet)).run(script), [1, "tablet", 820, "portrait", 6, "a b"]);
  assert.deepEqual(await (await desk.open(url, PHONE)).run("print device"), ["mobile"]);
});

overHttpAndFile("frames show HTML and pictures, under the spaces that come later", async (desk, open) => {
  desk.write("note.html", '<body style="margin:0;background:red" onclick="parent.postMessage({type:\'set\',name:\'hit\',value:1},\'*\')">');
  desk.write("b.svg", swatch("blue"));
  desk.writePage("a.html", scene({
    E_01: `${PLAIN} background='00ff00'`,
    E_02: `${frame("F", "note.html")} draw-if='!hidden'`,
    E_03: frame("G", "b.svg", "x='0' y='0' width='100' height='100'"),
    E_04: "type='R2' id='T' x='250' y='100' width='100' height='100' background='0000ff' net='no' net10='no' axes='no'",
  }));
  const tab = await open("a.html");
  await tab.page.waitForFunction(() => window.length === 2);
  await Promise.all(tab.page.frames().map((frame) => frame.waitForLoadState()));
  await tab.page.mouse.click(275, 150);
  assert.deepEqual(await tab.run("print T.mouse_clicked\nprint hit"), [1, 0]);
  await tab.assertColor(150, 150, RED);
  await tab.assertColor(275, 150, BLUE);
  await tab.assertColor(40, 40, BLUE);
  await tab.assertColor(90, 90, GREEN);
  await tab.page.mouse.click(150, 150);
  await until(tab, "hit", 1);
  await tab.run("do hidden = 1");
  await tab.assertColor(150, 150, GREEN);
});

overHttpAndFile("a scene and the scene in its frame call each other", async (desk, open) => {
  desk.writePage("child.html", scene({ E_01: PLAIN, A_01: "id='answer(a,b)' algorithm='yes' expresion='0' init='parent.set(`sum`,a+b+early);parent.exec(`done`,`2`);parent.update()'" }));
  desk.writePage("a.html", scene({
    E_01: PLAIN,
    E_02: frame("F", "child.html"),
    A_01: "id='start' algorithm='yes' evaluate='only-once' init='F.set(`early`,100)'",
    A_02: "id='done(k)' algorithm='yes' expresion='0' init='calls=calls+k'",
    A_03: "id='seen' constant='yes' evaluate='always' expresion='sum+calls'",
  }));
  const tab = await open("a.html");
  await tab.run("do F.exec('answer', '3,4')");
  await until(tab, "seen", 109);
});

test("the messages are those of DescartesJS, and only a page's own frames are heard", async (t) => {
  const desk = new Desk(t);
  const keep = "<script>heard = []; addEventListener('message', (event) => heard.push(event.data))</script>";
  desk.write("child.html", keep).write("stranger.html", "<script>parent.postMessage({ type: 'set', name: 'n', value: 9 }, '*')</script>");
  desk.writePage("a.html", `${scene({ E_01: PLAIN, E_02: frame("F", "child.html"), A_01: "id='V' array='yes' size='2'" })}<iframe src="stranger.html"></iframe>`);
  desk.write("top.html", `${keep}<iframe src="a.html" width="500" height="500"></iframe>`);
  const top = await desk.open(await desk.httpUrl("top.html"));
  const named = (name) => top.page.frames().find((frame) => frame.url().endsWith(name));
  const inner = framed(top, named("a.html"));
  const { run } = inner;
  await run("do F.set('V', V); F.exec('f', '1,b'); F.update(); parent.set('s', 'x')");
  await top.page.waitForFunction(() => window.heard.length === 3);
  while (!named("child.html")) await top.page.waitForTimeout(50);
  await named("child.html").waitForFunction(() => window.heard?.length === 3);

  const href = await desk.httpUrl("a.html");
  const toChild = [{ type: "set", name: "V", value: [0, 0] }, { type: "exec", name: "f", value: "1,b" }, { type: "update" }];
  const toParent = [{ type: "reportSize", href, width: 400, height: 300 }, { type: "ready", value: href }, { type: "set", name: "s", value: "x" }];
  assert.deepEqual(await named("child.html").evaluate(() => window.heard), toChild);
  assert.deepEqual(await top.page.evaluate(() => window.heard), toParent);
  await top.page.evaluate(() => frames[0].postMessage({ type: "set", name: "M", value: [[0], [4]] }, "*"));
  await until(inner, "M[1,0]", 4);
  await run("do parent.set('M', M)");
  await top.page.waitForFunction(() => window.heard.length === 4);
  const matrix = await top.page.evaluate(() => ({ ...window.heard[3].value }));
  assert.deepEqual(matrix, { 0: [0], 1: [4], type: "matrix", rows: 1, cols: 2 });
  assert.deepEqual(await run("print n"), [0]);
});

test("thirty scenes in frames all play", async (t) => {
  const desk = new Desk(t);
  desk.writePage("one.html", scene({ E_01: `${PLAIN} background='ff0000'`, Animation: "pause='16' auto='yes' do='t=t+1' while='t<3'" }, 100, 100));
  desk.write("all.html", `<body style="margin:0;line-height:0">${'<iframe src="one.html" width="100" height="100" style="border:0"></iframe>'.repeat(30)}`);
  const tab = await desk.open(await desk.httpUrl("all.html"), REAL_CLOCK);
  const frames = tab.page.frames().slice(1);
  assert.equal(frames.length, 30);
  for (const frame of frames) await until(framed(tab, frame), "t", 3);
  await tab.assertColor(950, 250, RED);
});

test("a still or unseen scene asks for no frame and no timer", async (t) => {
  const desk = new Desk(t);
  const moving = scene({ E_01: PLAIN, Animation: "pause='16' auto='yes' do='t=t+1' while='1'" });
  desk.writePage("a.html", `${scene({ E_01: PLAIN })}<div style="height:3000px"></div>${moving}`);
  const before = () => {
    window.calls = 0;
    for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
      const real = window[name].bind(window);
      window[name] = (...words) => (window.calls++, real(...words));
    }
  };
  const tab = await desk.open(await desk.httpUrl("a.html"), { ...REAL_CLOCK, before });
  const callsInAWhile = async () => {
    const first = await tab.page.evaluate(() => window.calls);
    await tab.page.waitForTimeout(400);
    return (await tab.page.evaluate(() => window.calls)) - first;
  };
  let calls = 1;
  for (let tries = 0; calls > 0 && tries < 10; tries++) calls = await callsInAWhile();
  assert.equal(calls, 0);
  const [steps] = await tab.run("print t", 1);
  await tab.page.evaluate(() => escena.scenes[1].element.scrollIntoView());
  await until(tab, `t > ${steps + 3}`, 1, 1);
});

test("the wheel scrolls the page, unless the scene has a use for it", async (t) => {
  const desk = new Desk(t).write("a.scene", "Scene width=400 height=300\nE_01 id=E scale=40\n");
  desk.writePage("a.html", `<escena-scene src="a.scene"></escena-scene>${scene({ E_01: PLAIN })}<div style="height:3000px"></div>`);
  const tab = await desk.open(await desk.httpUrl("a.html"));
  await tab.page.mouse.move(100, 100);
  await tab.page.mouse.wheel(0, 100);
  await until(tab, "E.escala < 40", 1);
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
  await tab.page.mouse.move(100, 400);
  await tab.page.mouse.wheel(0, 100);
  await tab.page.waitForFunction(() => scrollY > 0);
});

test("a page opens addresses and scenes, and runs its own scripts; a scene file runs none", async (t) => {
  const desk = new Desk(t);
  const links = { C_01: button(0, "open URL", "x.html target=lesson"), C_02: button(40, "open Scene", "y.html"), C_03: button(80, "open URL", "javascript:void(ran=1)") };
  desk.write("a.scene", "Scene width=400 height=300\nC_01 type=button expression=(0,0,60,30) action=\"open URL\" parameter=\"javascript:void(ran=2)\"\n");
  desk.writePage("a.html", `${scene({ E_01: PLAIN, ...links })}<escena-scene src="a.scene"></escena-scene>`);
  const before = () => {
    window.opened = [];
    window.open = (...words) => void window.opened.push(words);
  };
  const tab = await desk.open(await desk.httpUrl("a.html"), { before });
  for (const y of [15, 55, 95, 315]) await tab.page.mouse.click(30, y);
  await tab.page.waitForFunction(() => window.ran);
  const expected = [[await desk.httpUrl("x.html"), "lesson", ""], [await desk.httpUrl("y.html"), "_blank", "width=400,height=300"]];
  assert.deepEqual(await tab.page.evaluate(() => [window.opened, window.ran]), [expected, 1]);
});

overHttpAndFile("a video and a sound play when the scene says so", async (desk, open) => {
  desk.write("tone.wav", silence()).write("film.mp4", silence());
  desk.writePage("a.html", scene({
    E_01: PLAIN,
    C_01: "id='v' type='video' space='E' expresion='(100,100,200,100)' file='film.mp4' draw-if='!hidden'",
    C_02: "id='a' type='audio' space='E' expresion='(0,250)' file='tone.wav' loop='yes'",
    C_03: button(0, "calculate", "v.play();a.play()"),
  }));
  const tab = await open("a.html");
  assert.deepEqual(await tab.page.locator("video").boundingBox(), { x: 100, y: 100, width: 200, height: 100 });
  await tab.page.mouse.click(30, 15);
  await tab.page.waitForFunction(() => document.querySelector("video").currentTime > 0);
  assert.deepEqual(await tab.run("do 0\nprint a.playing\ndo a.stop(); hidden = 1\nprint a.playing"), [1, 0]);
  assert.ok(await tab.page.evaluate(() => document.querySelector("video").paused));
});

/** Half a minute of it, as a WAV file, which a video element plays too. */
function silence() {
  const [rate, seconds] = [8000, 30];
  const file = Buffer.alloc(44 + rate * seconds, 128);
  file.write("RIFF....WAVEfmt ");
  file.write("data", 36);
  for (const [offset, value] of [[4, file.length - 8], [16, 16], [20, 0x10001], [24, rate], [28, rate], [32, 0x80001], [40, rate * seconds]]) {
    file.writeUInt32LE(value, offset);
  }
  return file;
}

test("a browser that is too old says so", async (t) => {
  const desk = new Desk(t).writePage("a.html", scene({ E_01: PLAIN }));
  const tab = await desk.open(await desk.httpUrl("a.html"), { locale: "es-MX", before: () => delete window.WebAssembly });
  assert.match(await tab.page.getByRole("alert").innerText(), /demasiado antiguo/);
});

test("a click between a change of the window and the next frame lands where it is made", async (t) => {
  const desk = new Desk(t);
  desk.writePage("a.html", scene({ E_01: PLAIN, C_01: button(0, "calculate", "hit=1"), C_02: button(40, "calculate", "hit=2") }));
  const tab = await desk.open(await desk.httpUrl("a.html"));
  await tab.page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
    dispatchEvent(new Event("resize"));
  });
  await tab.page.mouse.click(30, 55);
  assert.deepEqual(await tab.run("print hit"), [2]);
});
