// Plays a Descartes page in DescartesJS under headless Chromium, on a scripted clock.
// Needs `chromium` on PATH and DESCARTES_JS set to a released descartes-min.js.
// The page's own scripts never run, and nothing but the loopback server is reachable.
import { execSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import path from "node:path";

const { chromium } = createRequire(import.meta.url)("playwright-core");
const TYPES = { ".svg": "image/svg+xml", ".js": "text/javascript; charset=utf-8" };
const POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-src 'none'; form-action 'none'";
const DRAG_STEPS = 8;

export function decode(bytes) {
  try { return new TextDecoder("utf-8", { fatal: true }).decode(bytes); }
  catch { return new TextDecoder("windows-1252").decode(bytes); }
}

export function launch() {
  return chromium.launch({
    executablePath: execSync("command -v chromium").toString().trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-lcd-text", "--font-render-hinting=none", "--mute-audio",
      "--disable-background-networking", "--disable-component-update", "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}

// Runs in the page before DescartesJS: keeps one scene and its embedded data, and seeds `rnd`.
function adopt(source, index, seed) {
  const page = new DOMParser().parseFromString(source, "text/html");
  const scene = [...page.querySelectorAll("applet,ajs")].filter((a) => /descartes/i.test(a.getAttribute("code")))[index];
  scene.querySelectorAll(":not(param)").forEach((e) => e.querySelector("param") || e.remove());
  // Recent releases ignore the style word of a graphic's font; spell it the way they still obey.
  for (const param of scene.querySelectorAll('param[name^="G_"]')) {
    const style = param.value.match(/fuente='[^,']*,([^,']*)/)?.[1] ?? "";
    if (/BOLD/.test(style) && !/negrita=/.test(param.value)) param.value += " negrita='sí' ";
    if (/ITALIC/.test(style) && !/cursiva=/.test(param.value)) param.value += " cursiva='sí' ";
  }
  document.getElementById("host").append(scene);
  document.body.append(...page.querySelectorAll('script[type^="descartes/"]'));
  window.probe = { draws: 0, now: 0, timers: [], scripted: false };
  let state = Math.imul(seed + 1, 2654435761);
  Math.random = () => {
    probe.draws++;
    state = (state + 0x9e3779b9) | 0;
    let z = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    z = Math.imul(z ^ (z >>> 15), 0x735a2d97);
    return ((z ^ (z >>> 15)) >>> 0) / 2 ** 32;
  };
  window.open = window.alert = () => null;
}

// Runs in the page after DescartesJS: from the first build on, its timers follow `wait` alone.
function instrument() {
  const real = descartesJS.setTimeout;
  const app = descartesJS.DescartesApp.prototype;
  const { initBuildApp, finishInit } = app;
  app.finishInit = function () {
    probe.started = true;
    finishInit.call(this);
  };
  app.initBuildApp = function () {
    Object.assign(probe, { scripted: true, started: false });
    initBuildApp.call(this);
    if (!probe.started) probe.timers.pop().run(); // newer releases put the last step of start-up on a timer
  };
  descartesJS.setTimeout = (run, delay) => {
    if (!probe.scripted) return real(run, delay);
    const timer = { run, due: probe.now + Math.max(16, delay || 0) };
    probe.timers.push(timer);
    return timer;
  };
  descartesJS.clearTimeout = (timer) => { probe.timers = probe.timers.filter((t) => t !== timer); };
  probe.wait = (ms) => {
    const end = probe.now + ms;
    for (;;) {
      probe.timers.sort((a, b) => a.due - b.due);
      if (!probe.timers.length || probe.timers[0].due > end) break;
      const timer = probe.timers.shift();
      probe.now = timer.due;
      timer.run();
    }
    probe.now = end;
  };
  const plain = (v) => Array.isArray(v) ? Array.from(v, plain) : typeof v === "string" ? v : Number.isFinite(+(v ?? 0)) ? +(v ?? 0) : String(+v);
  probe.value = (text, assign) => {
    const { evaluator } = descartesJS.apps[0];
    return plain(evaluator.eval(evaluator.parser.parse(text, assign)));
  };
  probe.dump = () => {
    const { variables, vectors, matrices } = descartesJS.apps[0].evaluator;
    const simple = Object.entries(variables).filter(([, v]) => typeof v === "number" || typeof v === "string");
    return Object.fromEntries([...simple, ...Object.entries(vectors), ...Object.entries(matrices)].map(([k, v]) => [k, plain(v)]));
  };
  probe.settle = async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const pending = () => Object.values(descartesJS.apps[0].images).some((i) => i.complete === false);
    for (let i = 0; i < 120 && pending(); i++) await frame();
    await frame();
    await frame();
  };
}

/** Splits "(a,b) (c,d) right" into its parenthesised points and the remaining word. */
function points(text) {
  const found = [];
  let depth = 0, start = 0, end = 0;
  [...text].forEach((c, i) => {
    if (c === "(" && depth++ === 0) start = i;
    if (c === ")" && --depth === 0) found.push(text.slice(start, (end = i + 1)));
  });
  return [found, text.slice(end).trim() || "left"];
}

export class Scene {
  /** `root` bounds what the page may read; `read` collects what it did read and `missing` what was absent. */
  static async open(browser, file, { index = 0, seed = 0, root = "/", scale = 1, player = process.env.DESCARTES_JS } = {}) {
    const self = Object.assign(new Scene(), { read: new Set(), missing: new Set(), errors: [], warnings: [] });
    file = path.resolve(file);
    const source = JSON.stringify(decode(fs.readFileSync(file))).replaceAll("<", "\\u003c");
    const host = `<!doctype html><meta charset=utf-8><link rel=icon href="data:,"><body style="margin:0;overflow:hidden;background:#fff"><div id=host></div>
      <script>(${adopt})(${source},${index},${seed})</script><script src="/.reference.js"></script><script>(${instrument})()</script>`;
    self.server = http.createServer((request, response) => {
      let wanted = new URL(request.url, "http://127.0.0.1").pathname;
      try { wanted = decodeURIComponent(wanted); } catch { /* a literal % in a file name */ }
      const send = (type, body) => response.writeHead(200, { "content-type": type, "content-security-policy": POLICY }).end(body);
      if (wanted === file) return send("text/html; charset=utf-8", host);
      if (wanted === "/.reference.js") return send(TYPES[".js"], fs.readFileSync(player));
      if (!wanted.startsWith(root) || !fs.statSync(wanted, { throwIfNoEntry: false })?.isFile()) {
        self.missing.add(wanted);
        return response.writeHead(404).end();
      }
      self.read.add(wanted);
      send(TYPES[path.extname(wanted)] ?? "application/octet-stream", fs.readFileSync(wanted));
    });
    await new Promise((done) => self.server.listen(0, "127.0.0.1", done));
    const tag = [...decode(fs.readFileSync(file)).matchAll(/<(?:applet|ajs)\b[^>]*descartes[^>]*>/gi)][index]?.[0] ?? "";
    const side = (name) => Math.min(4000, parseInt(tag.match(new RegExp(`\\b${name}\\s*=\\s*["']?(\\d+)`, "i"))?.[1] ?? 600));
    self.size = { width: side("width"), height: side("height") };
    self.context = await browser.newContext({ viewport: self.size, deviceScaleFactor: scale, acceptDownloads: false });
    const page = (self.page = await self.context.newPage());
    page.setDefaultTimeout(15000);
    page.on("pageerror", (e) => self.errors.push(e.message));
    page.on("console", (m) => /Content Security Policy/.test(m.text()) ? self.missing.add("(remote)") : self.warnings.push(m.text()));
    try {
      await page.goto(`http://127.0.0.1:${self.server.address().port}${file.split("/").map(encodeURIComponent).join("/")}`);
      const crashed = new Promise((_, fail) => self.errors.length ? fail(new Error(self.errors[0])) : page.once("pageerror", fail));
      crashed.catch(() => {});
      await Promise.race([page.waitForFunction(() => probe.started && descartesJS.apps.length), crashed]);
      await page.evaluate(() => probe.settle());
    } catch (error) {
      await self.close();
      throw error;
    }
    return self;
  }

  /** Runs one line of an input script (see docs/commands.md) and returns what it prints, if anything. */
  async step(line) {
    const [, verb, rest] = line.trim().match(/^(\S*)\s*(.*)$/);
    const { page } = this;
    const value = (text, assign = false) => page.evaluate(([t, a]) => probe.value(t, a), [text, assign]);
    const [found, button] = points(rest);
    const at = async (i) => (await value(found[i]))[0];
    switch (verb) {
      case "print": return value(rest);
      case "dump": return page.evaluate(() => probe.dump());
      case "expect": if (!(await value(rest) > 0)) throw new Error(`not true: ${rest}`); return;
      case "do":
        for (const statement of rest.split(";")) await value(statement, true);
        return void await page.evaluate(() => descartesJS.apps[0].update());
      case "wait": return void await page.evaluate((ms) => probe.wait(ms), +rest);
      case "move": return page.mouse.move(...await at(0));
      case "press": await page.mouse.move(...await at(0)); return page.mouse.down({ button });
      case "release": return page.mouse.up({ button });
      case "click": return page.mouse.click(...await at(0), { button });
      case "drag": {
        const [from, to] = [await at(0), await at(1)];
        await page.mouse.move(...from);
        await page.mouse.down({ button });
        await page.mouse.move(...to, { steps: DRAG_STEPS });
        return page.mouse.up({ button });
      }
      case "key": return page.keyboard.press(rest.replace("Ctrl+", "Control+"));
      case "type": return page.keyboard.type(rest);
      case "shot":
        await page.evaluate(() => probe.settle());
        return void await page.screenshot({ path: rest });
      default: if (verb && !verb.startsWith("#")) throw new Error(`unknown step: ${line}`);
    }
  }

  async close() {
    await Promise.race([this.context.close(), new Promise((done) => setTimeout(done, 3000).unref())]);
    this.server.closeAllConnections();
    this.server.close();
  }
}
