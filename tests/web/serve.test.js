// `escena serve`: an author's browser beside the editor, and what the server refuses.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import test from "node:test";
import { Desk, eventually, recordTexts } from "./support.js";

const square = (color) => `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><rect width="90" height="90" fill="${color}"/></svg>`;

/** Sends one request exactly as it is given, and gives the status and the body. */
function request(server, path, { body, ...options } = {}) {
  return new Promise((done, fail) => {
    const sent = http.request({ host: "127.0.0.1", port: server.port, path, method: body ? "POST" : "GET", ...options });
    sent.on("response", async (response) => {
      const chunks = await response.toArray();
      done({ status: response.statusCode, text: Buffer.concat(chunks).toString() });
    });
    sent.on("upgrade", (response, socket) => done({ status: response.statusCode, socket: socket.destroy() }));
    sent.on("error", fail).end(body);
  });
}

const statusOf = async (...words) => (await request(...words)).status;

async function startClass(t) {
  const desk = new Desk(t).write("a.scene", "Scene score=points\nA_01 points := 0").write("answers.txt", "SECRET");
  const server = await desk.serve("a.scene", ["--class"]);
  const [, scene] = (await request(server, "/page.js")).text.match(/"scene":"(.*?)"/);
  const report = (changes) => JSON.stringify({ scene, pupil: "a".repeat(32), name: "Ana", sequence: 1, mark: { finished: false }, ...changes });
  return { desk, server, report };
}

test("a save reloads the browser with the game kept, and an error shows in the panel", async (t) => {
  const scene = "Scene width=1000 height=700\nA_01 step := 1\nA_02 start { n = 0 }\nG_01 type=image abs_coord=yes expression=(0,0) file=a.svg";
  const desk = new Desk(t).write("a.scene", scene).write("a.svg", square("red"));
  const server = await desk.serve("a.scene");
  const tab = await desk.open(server.address, { before: recordTexts });
  await tab.run("do n = 7");
  desk.edit("a.scene", "step := 1", "step := 2");
  await eventually(() => tab.run("print step\nprint n"), [2, 7]);
  desk.write("a.svg", square("blue"));
  await eventually(() => tab.colorAt(40, 40), [0, 0, 255]);

  desk.edit("a.scene", "step := 2", "step := (2");
  await tab.assertDrawn("a.scene, line 2");
  await tab.assertDrawn("The last good version keeps playing");
  await tab.assertColor(40, 40, [0, 0, 255]);
  assert.match(server.errors, /a\.scene:2:\d+: error/);
  desk.edit("a.scene", "step := (2", "step := 3");
  await eventually(() => tab.run("print step\nprint n"), [3, 7]);
  assert.deepEqual(tab.errors, []);
});

test("a scene that starts broken waits for a save, and a page finds a restarted server", async (t) => {
  const desk = new Desk(t).write("a.scene", "A_01 n := (1").write("b.scene", "A_01 other := 5");
  const server = await desk.serve("a.scene");
  const tab = await desk.open(server.address, { before: recordTexts });
  await tab.assertDrawn("the scene will start");
  desk.write("a.scene", "A_01 n := 1");
  await eventually(() => tab.run("print n"), [1]);

  await server.kill();
  await tab.page.getByText("escena has stopped").waitFor();
  await desk.serve("b.scene", [], server.port);
  await eventually(() => tab.run("print other"), [5]);
});

test("a picture that the scene has not shown yet is followed too", async (t) => {
  const scene = "Scene width=1000 height=700\nA_01 n := 1\nG_01 type=image abs_coord=yes expression=(0,0) file=\"'cards/' + n + '.svg'\"";
  const desk = new Desk(t).write("a.scene", scene).write("cards/1.svg", square("red"));
  const tab = await desk.open((await desk.serve("a.scene")).address);
  await tab.run("do n = 2");
  desk.write("cards/2.svg", square("lime"));
  await eventually(() => tab.colorAt(40, 40), [0, 255, 0]);
});

test("only what a pack holds is given out, and the teacher's page needs its secret", async (t) => {
  const { server, report } = await startClass(t);
  assert.equal(await statusOf(server, "/report", { body: report() }), 200);
  const teacher = new URL(server.teacher).pathname;
  const secret = teacher.split("/")[2];
  for (const path of ["/", "/?name=Ana", "/page.js", "/join.js"]) {
    const { status, text } = await request(server, path);
    assert.equal(status, 200);
    assert.ok(!text.includes(secret) && !text.includes("answers.txt") && !text.includes("marks.csv"), path);
  }
  const wrong = `/teacher/${"0".repeat(32)}/`;
  for (const path of ["/answers.txt", "/a.scene", "/files/../answers.txt", "/files/%2e%2e%2fanswers.txt", "/saves/", "/teacher/", wrong, `${wrong}status`, "/status", "/marks.csv"]) {
    assert.equal(await statusOf(server, path), 404, path);
  }
  const { text } = await request(server, `${teacher}status`);
  assert.ok(text.includes("Ana") && !text.includes("a".repeat(32)));
});

test("another site's name or origin is refused", async (t) => {
  const { desk, server, report } = await startClass(t);
  const socket = { connection: "Upgrade", upgrade: "websocket", "sec-websocket-version": "13", "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==" };
  assert.equal(await statusOf(server, "/updates", { headers: { ...socket, origin: server.address.slice(0, -1) } }), 101);
  for (const headers of [{ host: "other.example" }, { origin: "http://other.example" }, { origin: "null" }, { origin: "http://127.0.0.1:1" }]) {
    assert.equal(await statusOf(server, "/", { headers }), 403);
    assert.equal(await statusOf(server, "/report", { headers, body: report() }), 403);
    assert.equal(await statusOf(server, "/updates", { headers: { ...socket, ...headers } }), 403);
  }
  assert.ok(!fs.readdirSync(desk.path("saves")).some((name) => name.endsWith(".csv")));
  const alone = await desk.serve("a.scene");
  assert.equal(await statusOf(alone, "/", { headers: { host: "aula.test" } }), 403);
  assert.equal(await statusOf(alone, "/report", { body: report() }), 404);
});

test("reports that are malformed, too big or too many are refused", async (t) => {
  const { server, report } = await startClass(t);
  const send = (body) => statusOf(server, "/report", { body });
  for (const body of ["{", "[]", report({ name: " " }), report({ pupil: "a" }), report({ mark: { score: "=1", finished: false } })]) {
    assert.equal(await send(body), 400, body);
  }
  assert.equal(await send(report({ scene: "another" })), 409);
  assert.equal(await send(report({ name: "a".repeat(2 ** 21) })), 413);
  const flood = await Promise.all(Array.from({ length: 300 }, (_, sequence) => send(report({ sequence }))));
  assert.deepEqual(new Set(flood), new Set([200, 429]));
  assert.equal(await send(report({ pupil: "b".repeat(32) })), 200);
});

test("clients that say nothing, stop halfway or never read hold up nobody", async (t) => {
  const { server, report } = await startClass(t);
  const host = `Host: 127.0.0.1:${server.port}\r\n`;
  const habits = ["", "GET / HT", `POST /report HTTP/1.1\r\n${host}Content-Length: 99\r\n\r\n{`, `GET /escena.js HTTP/1.1\r\n${host}\r\n`.repeat(20)];
  for (const words of habits.flatMap((habit) => Array(10).fill(habit))) {
    const socket = net.connect(server.port, "127.0.0.1").on("error", () => {});
    t.after(() => socket.destroy());
    await once(socket, "connect");
    socket.write(words);
  }
  assert.equal(await statusOf(server, "/report", { body: report() }), 200);
  assert.equal(await statusOf(server, "/?name=Ana"), 200);
});

test("F12 opens the inspector for the author, and never for a pupil or in a pack", async (t) => {
  const desk = new Desk(t).write("a.scene", "Scene width=400 height=300\nA_01 lives := 3\nG_01 type=point expression=(200,lives)");
  const drawnAfterF12 = async (address) => {
    const tab = await desk.open(address, { before: recordTexts, escenaOptions: {} });
    await eventually(() => tab.run("print lives"), [3]);
    await tab.page.mouse.click(300, 300);
    await tab.page.keyboard.press("F12");
    await tab.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    return { tab, texts: await tab.page.evaluate(() => [...document.querySelectorAll("canvas")].flatMap((own) => own.drawnTexts ?? [])) };
  };
  const author = await drawnAfterF12((await desk.serve("a.scene")).address);
  assert.ok(author.texts.includes("Graphics"));
  desk.edit("a.scene", "(200,lives)", "(sqrt(-lives),0)");
  await author.tab.assertDrawn("sqrt(-3)");
  for (const address of [`${(await desk.serve("a.scene", ["--class"])).address}?name=Ana`, desk.pack("a.scene")]) {
    assert.ok(!(await drawnAfterF12(address)).texts.includes("Graphics"));
  }
});
