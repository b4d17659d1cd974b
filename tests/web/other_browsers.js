// Firefox and WebKit, under Xvfb and with no driver. Their page has one frame, and asks the test what to do next.
import assert from "node:assert/strict";
import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";

export const [WIDTH, HEIGHT] = [700, 480];
const OPTIONS = `<script>escenaOptions = { seed: 1, clock: "script" }</script>`;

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

export const COMMANDS = {
  Firefox(desk) {
    const lines = Object.entries(FIREFOX_PREFERENCES).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
    desk.write("profile/user.js", lines.join("\n"));
    return ["firefox-esr", "--profile", desk.path("profile"), "--width", "1000", "--height", "800"];
  },
  WebKit: () => [execSync("ls /usr/lib/*/webkit2gtk-*/MiniBrowser | tail -1", { encoding: "utf8" }).trim(), "--geometry=1000x800"],
};

/** Starts a browser on a display of its own. `evaluate` runs code in its page, and `xdotool` moves its mouse. */
export async function start(t, desk, command) {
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
