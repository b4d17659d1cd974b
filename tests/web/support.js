// What the browser's tests share: a scratch folder, the program, a server on the loopback address, and Chromium.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launch, PLAYER, PROGRAM, project } from "./programs.js";

export { PLAYER, project };

/** The names of the bundled scenes. */
export const BUNDLED = fs.readdirSync(project("scenes")).filter((name) => name !== "common");

/** A phone's screen, as options for `Desk.open`. */
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

const TYPES = { ".htm": "text/html", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** The one browser of a file of tests, once a test has asked for it. */
let browser;
after(async () => (await browser)?.close());

/** A scratch folder. It and all that is opened from it end with the test. */
export class Desk {
  #root = fs.mkdtempSync(path.join(os.tmpdir(), "escena-"));
  #cleanups = [];
  #origin;

  /** @param {import("node:test").TestContext} test */
  constructor(test) {
    fs.mkdirSync(this.path(""));
    test.after(async () => {
      for (const cleanup of this.#cleanups.reverse()) await cleanup();
      fs.rmSync(this.#root, { recursive: true, force: true });
    });
  }

  /** Its parent folder is scratch too. */
  path(name) {
    return path.join(this.#root, "desk", name);
  }

  write(name, contents) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), contents);
    return this;
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  /** Copies in what one of the project's folders holds. */
  copy(folder) {
    fs.cpSync(project(folder), this.path(""), { recursive: true, filter: (file) => path.basename(file) !== "saves" });
    return this;
  }

  /** Copies in the player. */
  addPlayer(name = "escena.js") {
    return this.write(name, fs.readFileSync(PLAYER));
  }

  /** Writes a page with this body, and the player beside it. */
  writePage(name, body) {
    const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Test</title><link rel="icon" href="data:,"><script src="escena.js"></script>`;
    this.addPlayer(path.join(path.dirname(name), "escena.js"));
    return this.write(name, `<!doctype html><html lang="en">${head}<body style="margin:0">${body}</body></html>`);
  }

  /** Writes a file again with one change. */
  edit(name, old, replacement) {
    assert.ok(this.read(name).includes(old), `${name} has no ${old}`);
    return this.write(name, this.read(name).replace(old, replacement));
  }

  /** The program runs here, in English and with a home of its own. */
  #surroundings() {
    return { cwd: this.path(""), env: { ...process.env, LC_ALL: "C", HOME: this.path("../home"), XDG_DATA_HOME: this.path("../data") } };
  }

  /** Starts `escena serve` on the loopback address, and gives its addresses and a way to kill it. */
  serve(scene, words = [], port = 0) {
    const isClass = words.includes("--class");
    return this.startServer(["serve", scene, ...words, ...(isClass ? ["--bind", "127.0.0.1"] : []), "--port", port, "--player", PLAYER]);
  }

  /** The same for any command that serves. */
  async startServer(words) {
    const child = spawn(PROGRAM, words, this.#surroundings());
    const ended = once(child, "close");
    const server = { errors: "", kill: () => (child.kill("SIGKILL"), ended) };
    this.#cleanups.push(server.kill);
    child.stderr.on("data", (text) => (server.errors += text));
    const lines = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
    server.address = (await lines.next()).value;
    assert.ok(server.address, server.errors);
    if (words.includes("--class")) server.teacher = (await lines.next()).value;
    return Object.assign(server, { port: new URL(server.address).port });
  }

  /** Runs the desktop's program. */
  escena(words, input = "") {
    const ran = spawnSync(PROGRAM, words, { ...this.#surroundings(), input, encoding: "utf8", maxBuffer: 1 << 28 });
    assert.ifError(ran.error);
    return ran;
  }

  /** Packs a scene of this folder, or a bundled one, and gives the pack's file:// address. */
  pack(scene, output = "pack.html", options = []) {
    const { status, stderr } = this.escena(["pack", scene, "--web", "-o", output, "--player", PLAYER, ...options]);
    assert.equal(status, 0, stderr);
    return this.fileUrl(output);
  }

  fileUrl(name) {
    return pathToFileURL(this.path(name)).href;
  }

  /** The http:// address of a file. The first call starts a server for this folder. */
  async httpUrl(name) {
    this.#origin ??= this.#serve();
    return `${await this.#origin}/${name.split("/").map(encodeURIComponent).join("/")}`;
  }

  async #serve() {
    const server = http.createServer((request, response) => {
      const file = this.path(path.normalize(decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname)));
      if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
        response.writeHead(404).end();
        return;
      }
      response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" });
      response.end(fs.readFileSync(file));
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    this.#cleanups.push(() => {
      server.closeAllConnections();
      server.close();
    });
    return `http://127.0.0.1:${server.address().port}`;
  }

  /**
   * Opens a page with storage of its own, and waits for its scenes' first pictures.
   *
   * `escenaOptions` are the player's, and `before` is a function, or several, to run in the page first. With `profile`,
   * it is a browser of its own that keeps its storage in that folder. The other options are those of a Playwright context.
   */
  async open(url, { escenaOptions = { seed: 1, clock: "script" }, before, profile, ...options } = {}) {
    options = { viewport: { width: 1000, height: 700 }, locale: "en-GB", ...options };
    const context = profile
      ? await launch({ profile: this.path(`../${profile}`), ...options })
      : await (await (browser ??= launch())).newContext(options);
    this.#cleanups.push(() => context.close());
    await context.addInitScript((chosen) => (window.escenaOptions = chosen), escenaOptions);
    for (const script of [before ?? []].flat()) await context.addInitScript(script);
    const tab = new Tab(await context.newPage(), url);
    await tab.page.goto(url);
    await tab.page.evaluate(() => window.escena?.ready);
    return tab;
  }
}

/** Waits until `look` gives a value equal to the one expected. Only a failing test waits long. */
export async function eventually(look, expected) {
  for (const deadline = Date.now() + 30_000; ; await sleep(50)) {
    try {
      return assert.deepEqual(await look(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Runs in a page, and makes each canvas keep the texts that are drawn on it. */
export function recordTexts() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    (this.canvas.drawnTexts ??= []).push(text);
    fillText.call(this, text, ...place);
  };
}

/** An open page, and what it has done. */
export class Tab {
  /** The addresses that it has asked for, other than its own and those of data in memory. */
  requests = [];
  /** Its uncaught exceptions, and the errors in its console. */
  errors = [];
  /** The warnings in its console, where a scene's faults go. */
  warnings = [];

  /** @param {import("playwright-core").Page | import("playwright-core").Frame} page */
  constructor(page, url) {
    this.page = page;
    if (!("mainFrame" in page)) return;
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") this.errors.push(message.text());
      if (message.type() === "warning" && message.text().startsWith("escena:")) this.warnings.push(message.text());
    });
    page.on("request", (request) => {
      if (request.url() !== url && !/^(data|blob):/.test(request.url())) this.requests.push(request.url());
    });
  }

  /** Plays steps of an input script on one of its scenes, and gives what they print. */
  run(script, index = 0) {
    return this.page.evaluate(([script, index]) => window.escena.scenes[index].run(script), [script, index]);
  }

  /** Waits for one of its scenes to draw these words. The page must be opened with `before: recordTexts`. */
  async assertDrawn(words, index = 0) {
    // A message is drawn in lines and runs.
    const squeezed = (text) => text.replace(/\s/g, "").toLowerCase();
    for (const deadline = Date.now() + 15_000; ; await sleep(50)) {
      const drawn = await this.page.evaluate((index) => {
        const canvases = [...window.escena.scenes[index].element.querySelectorAll("canvas")];
        return canvases.flatMap((canvas) => canvas.drawnTexts ?? []).join(" ");
      }, index);
      if (squeezed(drawn).includes(squeezed(words))) return;
      assert.ok(Date.now() < deadline, `"${words}" is not in: ${drawn.slice(-600)}`);
    }
  }

  /** Opens a page in another tab of the same browser. */
  async openBeside(url = this.page.url()) {
    const tab = new Tab(await this.page.context().newPage(), url);
    await tab.page.goto(url);
    await tab.page.evaluate(() => window.escena?.ready);
    return tab;
  }

  /** Loads the page again, and waits for its scenes. */
  async reload() {
    await this.page.reload();
    await this.page.evaluate(() => window.escena?.ready);
  }

  /** What axe-core finds wrong with the page. */
  async accessibilityFaults() {
    await this.page.evaluate(fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
    const { violations } = await this.page.evaluate(() => window.axe.run());
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`);
  }

  /** One of its frames, once the scenes there have started, for `run` and `assertDrawn`. */
  async frame(index) {
    const frame = this.page.mainFrame().childFrames()[index];
    await frame.evaluate(() => window.escena.ready);
    return new Tab(frame, frame.url());
  }

  /** The red, green and blue that the screen shows at a point of the page. */
  async colorAt(x, y) {
    const png = await this.page.screenshot({ clip: { x, y, width: 1, height: 1 } });
    return this.page.evaluate(async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    }, [...png]);
  }

  async assertColor(x, y, color) {
    const found = await this.colorAt(x, y);
    assert.ok(found.every((value, index) => Math.abs(value - color[index]) <= 12), `(${x},${y}) is ${found}, not ${color}`);
  }
}
