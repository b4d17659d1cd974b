// Times `escena lsp` and the studio on a scene of 2,000 lines: each sample follows a fresh edit.
import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { launch, PROGRAM, STUDIO } from "../web/programs.js";

const ROUNDS = 15;
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "escena-"));
const file = path.join(folder, "long.scene");
const block = (n) => `A_${n} size${n} := ${n} / 100
A_${n}.1 height${n}(t) = size${n} * sin(t + ${n}) + (t > 2 ? 1 : 0)
C_${n} id=slider${n} type=slider region=interior expression=(10,${n},120,24) min=0 max=9 draw-if="${n} < 3"
G_${n} type=circle center=(size${n},height${n}(slider${n})) radius=0.2 color=ff8000
G_${n}.1 type=text expression=(200,${n}) text="Number [size${n}]" draw-if="slider${n} > 1"
`;
const SCENE = Array.from({ length: 400 }, (_, number) => block(number + 1)).join("");
/** The scene with a line that is being typed. It is whole, so the check has to start the scene too. */
const edited = (round) => `${SCENE}A_999 last := ${round} + size1`;
const position = (round) => ({ line: 2000, character: `A_999 last := ${round} + size1`.length });
fs.writeFileSync(file, SCENE);

/** Prints the times of `work`. After each round it waits for `rest`. */
async function time(name, work, rest = () => {}) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await work(round);
    times.push(performance.now() - start);
    await rest();
  }
  times.sort((one, other) => one - other);
  console.log(`${name}: median ${times[ROUNDS >> 1].toFixed(1)} ms, worst ${times.at(-1).toFixed(1)} ms`);
}

const server = spawn(PROGRAM, ["lsp"]);
let received = Buffer.alloc(0);
const [messages, waiting] = [[], []];
server.stdout.on("data", (bytes) => {
  received = Buffer.concat([received, bytes]);
  for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(received.toString("latin1", 0, 40))); ) {
    const end = header[0].length + Number(header[1]);
    if (received.length < end) return;
    messages.push(JSON.parse(received.toString("utf8", header[0].length, end)));
    waiting.pop()?.();
    received = received.subarray(end);
  }
});
function send(message) {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}
async function next(isWanted) {
  while (!messages.some(isWanted)) await new Promise((done) => waiting.push(done));
  return messages.splice(messages.findIndex(isWanted), 1)[0];
}
const uri = pathToFileURL(file).href;
let version = 0;
const change = (round) => send({ method: "textDocument/didChange", params: { textDocument: { uri, version: ++version }, contentChanges: [{ text: edited(round) }] } });
const checked = () => next(({ params }) => params?.version === version);

send({ id: 0, method: "initialize", params: { capabilities: {} } });
await next(() => true);
send({ method: "initialized", params: {} });
send({ method: "textDocument/didOpen", params: { textDocument: { uri, version, text: SCENE } } });
const errors = (await checked()).params.diagnostics.filter(({ severity }) => severity === 1);
if (errors.length > 0) throw new Error(errors[0].message);
await time("escena lsp, diagnostics", (round) => (change(round), checked()));
await time("escena lsp, completion", (round) => {
  change(round);
  send({ id: 1, method: "textDocument/completion", params: { textDocument: { uri }, position: position(round) } });
  return next(({ id }) => id === 1);
}, checked);
server.kill();

// The studio's engine is asked as its page asks it.
const browser = await launch();
const page = await browser.newPage();
await page.goto(pathToFileURL(STUDIO).href);
await page.evaluate(() => {
  const worker = new Worker(URL.createObjectURL(new Blob(["module", "worker"].map((name) => document.getElementById(`script-${name}`).textContent))));
  worker.postMessage("en");
  window.ask = (request) => new Promise((done) => {
    worker.onmessage = ({ data }) => done(JSON.parse(new TextDecoder().decode(data.answer)).value.length);
    worker.postMessage(new TextEncoder().encode(JSON.stringify({ path: "long.scene", ...request })));
  });
});
const ask = (request) => page.evaluate((request) => window.ask(request), request);
await ask({ do: "check", text: SCENE });
await time("the studio, diagnostics", (round) => ask({ do: "check", text: edited(round) }));
await time("the studio, completion", (round) => ask({ do: "language", method: "completion", text: edited(round), parameters: { position: position(round) } }));
await browser.close();
fs.rmSync(folder, { recursive: true });
