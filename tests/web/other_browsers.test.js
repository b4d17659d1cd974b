// In Firefox and in WebKit, each bundled scene starts, takes a real click, and gives the desktop's values.
//
// Both run under Xvfb with no driver. A page shows each pack in a frame and asks this test what to do next, and xdotool clicks.
import assert from "node:assert/strict";
import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { text } from "node:stream/consumers";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { differences } from "./differences.js";
import { BUNDLED, Desk, eventually } from "./support.js";

const [WIDTH, HEIGHT] = [700, 480];
const OPTIONS = `<script>escenaOptions = { seed: 1, clock: "script" }</script>`;
/** Each browser measures letters in its own way, so a box may be a point off. */
const OF_A_BOX = /\.[xywh]\b/;

const PAGE = `<!doctype html><body style="margin:0"><iframe width=${WIDTH} height=${HEIGHT} style="border:0"></iframe><script>
  (async () => {
    for (let answer = {}; ; ) {
      const code = await (await fetch("/next", { method: "POST", body: JSON.stringify(answer) })).text();
      answer = await (async () => ({ value: await eval(code) }))().catch((error) => ({ error: String(error) }));
    }
  })();
</script>`;

/** Firefox goes to a closed port of this computer for everything but the test's server. */
const FIREFOX_PREFERENCES = {
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": 9,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": 9,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
};

const COMMANDS = {
  Firefox(desk) {
    const lines = Object.entries(FIREFOX_PREFERENCES).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
    desk.write("profile/user.js", lines.join("\n"));
    return ["firefox-esr", "--profile", desk.path("profile"), "--width", "1000", "--height", "800"];
  },
  WebKit: () => [execSync("ls /usr/lib/*/webkit2gtk-*/MiniBrowser | tail -1", { encoding: "utf8" }).trim(), "--geometry=1000x800"],
};

/** Starts a browser on a display of its own. `evaluate` runs code in its page, and `xdotool` moves its mouse. */
async function start(t, desk, command) {
  let waiting, onAnswer;
  const server = http.createServer(async (request, response) => {
    if (request.url !== "/next") {
      const page = request.url.endsWith(".html") ? desk.read(request.url).replace("<script", `${OPTIONS}<script`) : PAGE;
      return response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
    }
    const answer = JSON.parse(await text(request));
    waiting = response;
    onAnswer(answer);
  });
  const nextAnswer = () => new Promise((resolve) => (onAnswer = resolve));
  await once(server.listen(0, "127.0.0.1"), "listening");

  const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1000x800x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(display.stdout, "data");
  const env = { ...process.env, DISPLAY: `:${parseInt(number)}`, HOME: desk.path(""), LC_ALL: "C", WAYLAND_DISPLAY: "", GDK_BACKEND: "x11" };
  const isOpen = nextAnswer();
  const browser = spawn(command[0], [...command.slice(1), `http://127.0.0.1:${server.address().port}/`], { env, stdio: "ignore", detached: true });
  const ended = once(browser, "exit");
  const stop = async () => {
    if (browser.exitCode === null) process.kill(-browser.pid, "SIGKILL");
    await ended;
    display.kill();
    server.closeAllConnections();
    server.close();
  };
  t.signal.addEventListener("abort", () => browser.signalCode || stop());
  await Promise.race([isOpen, ended.then(() => assert.fail(`${command[0]} has ended`))]);
  return {
    stop,
    xdotool: (...words) => execFileSync("xdotool", words.map(String), { env }),
    async evaluate(code) {
      const answered = nextAnswer();
      waiting.end(code);
      const { value, error } = await answered;
      assert.equal(error, undefined);
      return value;
    },
  };
}

function onDesktop(desk, name, script) {
  const ran = desk.escena(["run", `${name}.scene`, "--seed", "1", "--size", `${WIDTH}x${HEIGHT}`, "--script", "-"], script);
  assert.equal(ran.status, 0, ran.stderr);
  return ran.stdout.trim().split("\n").map((line) => JSON.parse(line));
}

const ownDifferences = (a, b) => differences(a, b).filter((line) => !OF_A_BOX.test(line) && !/\/pointer\.(?!carried)|mouse_[xy]/.test(line));

/** The middle of the first button or slider whose click changes the scene's values, and those values. */
function usefulClick(desk, name) {
  const [outline, before] = onDesktop(desk, name, "outline\nwait 500\ndump");
  const all = (items) => items.flatMap((item) => [item, ...all(item.children ?? [])]);
  for (const { box } of all(outline).filter(({ role }) => role === "button" || role === "slider")) {
    const point = [Math.round(box[0] + box[2] / 2), Math.round(box[1] + box[3] / 2)];
    const [after] = onDesktop(desk, name, `click (${point})\nwait 500\ndump`);
    if (ownDifferences(before, after).some((line) => !/mouse_|clic_/.test(line))) return { point, after };
  }
  assert.fail(`no click changes ${name}`);
}

/** WebKit forgets a touch after five seconds, and then refuses to play an element that is new. */
async function assertSoundsLongAfterAClick(browser) {
  await sleep(6000);
  const refusals = await browser.evaluate(`(async () => {
    const [tries, media] = [[], frames[0].HTMLMediaElement.prototype];
    const { play } = media;
    media.play = function () {
      tries.push(play.call(this));
      return tries.at(-1);
    };
    await frames[0].escena.scenes[0].run("do play('sounds/won.wav')");
    const stillLoading = new Promise((done) => setTimeout(done, 2000, false));
    return Promise.all(tries.map((own) => Promise.race([own.then(() => false, ({ name }) => name === "NotAllowedError"), stillLoading])));
  })()`);
  assert.deepEqual(refusals, [false]);
}

for (const [browserName, commandFor] of Object.entries(COMMANDS)) {
  test(browserName, { timeout: 300_000 }, async (t) => {
    const home = new Desk(t);
    const browser = await start(t, home, commandFor(home));
    // Where the page is on the screen.
    await browser.evaluate("onmousemove = (event) => (window.corner = [event.screenX - event.clientX, event.screenY - event.clientY]); 0");
    let step = 0;
    await eventually(() => (browser.xdotool("mousemove", WIDTH + 100 + (step++ % 50), 400), browser.evaluate("'corner' in window")), true);
    const [left, top] = await browser.evaluate("corner");

    for (const name of BUNDLED) {
      await t.test(name, async (t) => {
        const desk = new Desk(t).copy(`scenes/${name}`);
        for (const spare of ["fruit", "winter"]) fs.rmSync(desk.path(spare), { recursive: true, force: true });
        desk.pack(`${name}.scene`, home.path(`${name}.html`));
        const { point, after } = usefulClick(desk, name);

        await browser.evaluate(`new Promise((loaded) => Object.assign(document.querySelector("iframe"), { onload: loaded, src: "${name}.html" }))
          .then(() => frames[0].escena.ready).then(() => frames[0].addEventListener("pointerup", () => (frames[0].isClicked = true), true))`);
        browser.xdotool("mousemove", left + point[0], top + point[1], "click", 1);
        await eventually(() => browser.evaluate("frames[0].isClicked"), true);
        const [values] = await browser.evaluate(`frames[0].escena.scenes[0].run("wait 500\\ndump")`);
        assert.deepEqual(ownDifferences(after, values), []);
        if (name === "breakout") await assertSoundsLongAfterAClick(browser);
      });
    }
    await browser.stop();
  });
}
