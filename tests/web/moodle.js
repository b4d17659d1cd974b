// A SCORM 1.2 platform with Moodle's habits. scorm-again checks each call against the standard.
//
// - An attempt's values are baked into the player's page, which the Back button takes from the cache.
// - Only changed values are sent, in a blocking request, and they count as sent whatever becomes of it.
// - The last value written is the one kept, also in a review.
// - A package with another item identifier deletes the attempt.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import { PLAYER, Tab } from "./support.js";

const SCORM_AGAIN = fs.readFileSync(createRequire(import.meta.url).resolve("scorm-again/scorm12/min"), "utf8");

/** Runs in the player's page. */
function becomePlatform(baked) {
  const api = new window.Scorm12API({ logLevel: 5 });
  api.loadFromFlattenedJSON(baked);
  const [sent, written] = [{ ...baked }, {}];
  const send = () => {
    const changes = Object.fromEntries(Object.entries(written).filter(([name, value]) => sent[name] !== value));
    Object.assign(sent, changes);
    const request = new XMLHttpRequest();
    try {
      request.open("POST", "/store", false);
      request.send(JSON.stringify(changes));
      return String(request.status === 200);
    } catch {
      // The network has gone, or the page is closing and may not block.
      const post = () => fetch("/store", { method: "POST", body: JSON.stringify(changes), keepalive: true });
      window.sending = window.sending.then(post).catch(() => {});
      return "true";
    }
  };
  Object.assign(window, { API: {}, calls: [], sending: Promise.resolve() });
  for (const name of ["LMSInitialize", "LMSFinish", "LMSCommit", "LMSGetValue", "LMSSetValue"]) {
    window.API[name] = (...values) => {
      window.calls.push(name);
      const result = api[name](...values);
      if (api.lastErrorCode !== "0") console.error(`${name}(${values}) gave error ${api.lastErrorCode}`);
      if (name === "LMSSetValue") written[values[0]] = values[1];
      return name === "LMSCommit" || name === "LMSFinish" ? send() : result;
    };
  }
}

/** One pupil's attempt at one activity. */
export class Moodle {
  /** How many requests have stored something, and how many have met the `fault`. */
  writes = 0;
  faulted = 0;
  /** With "lost" a request is dropped as if all were well, and with "refused" it fails. */
  fault;
  #origin;
  #item;
  #uploads = 0;

  static async start(test, desk, values = {}) {
    const moodle = Object.assign(new Moodle(), { desk, values });
    const server = http.createServer((request, response) => moodle.#answer(request, response));
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    test.after(() => server.close().closeAllConnections());
    moodle.#origin = `http://127.0.0.1:${server.address().port}`;
    return moodle;
  }

  /** Packs a scene of the desk, or a bundled one, and puts it in the place of the last package. */
  upload(scene, words = []) {
    const { status, stderr } = this.desk.escena(["pack", scene, "--scorm", "-o", "a.zip", "--player", PLAYER, ...words]);
    assert.equal(status, 0, stderr);
    execFileSync("unzip", ["-qo", "a.zip", "-d", "package"], { cwd: this.desk.path("") });
    const [, item] = this.desk.read("package/imsmanifest.xml").match(/<item identifier="(.*?)"/);
    if (this.#item && item !== this.#item) this.values = {};
    this.#item = item;
    this.#uploads += 1;
    return this;
  }

  /** The score and the status that the gradebook has. */
  outcome() {
    return [this.values["cmi.core.score.raw"], this.values["cmi.core.lesson_status"]];
  }

  /** Opens the activity in a browser with empty storage, or in a new tab `beside` another visit. */
  async enter({ isReview, inPopup, beside, ...options } = {}) {
    const url = `${this.#origin}/player?${new URLSearchParams({ mode: isReview ? "review" : "normal", popup: inPopup ?? "" })}`;
    const tab = beside ? await beside.tab.openBeside(url) : await this.desk.open(url, { escenaOptions: { clock: "script" }, ...options });
    const { page } = tab;
    const [popup] = inPopup ? await Promise.all([page.waitForEvent("popup"), page.locator("a").click()]) : [];
    const frame = popup ?? page.frames()[1];
    await frame.waitForLoadState();
    await frame.evaluate(() => escena.ready);
    const exit = async () => {
      await frame.goto("about:blank");
      await page.evaluate(() => window.sending);
      await page.goto(`${this.#origin}/course`);
      assert.deepEqual(tab.errors.filter((error) => !error.includes("Failed to load resource")), []);
    };
    return { tab, frame, scene: new Tab(frame, frame.url()), exit };
  }

  #playerPage({ mode, popup }) {
    const stored = Object.entries(this.values).filter(([name, value]) => value !== undefined && !/session_time|core.exit/.test(name));
    const credit = mode === "review" ? "no-credit" : "credit";
    const baked = { ...Object.fromEntries(stored), "cmi.core.student_id": "7", "cmi.core.lesson_mode": mode, "cmi.core.credit": credit };
    const address = `/content/${this.#uploads}/index.html`;
    const activity = popup ? `<a href="${address}" target=_blank rel=opener>Enter</a>` : `<iframe width=900 height=680 src="${address}"></iframe>`;
    return `<script src="/scorm-again.js"></script><script>(${becomePlatform})(${JSON.stringify(baked)})</script>${activity}`;
  }

  async #answer(request, response) {
    const { pathname, searchParams } = new URL(request.url, this.#origin);
    const page = (body) => response.writeHead(200, { "content-type": "text/html; charset=utf-8", "cache-control": "private, max-age=0" }).end(body);
    if (pathname === "/store") {
      const changes = JSON.parse(Buffer.concat(await request.toArray()));
      if (this.fault) {
        this.faulted += 1;
      } else {
        Object.assign(this.values, changes);
        this.writes += 1;
      }
      response.writeHead(this.fault === "refused" ? 500 : 200).end();
    } else if (pathname === "/player") {
      page(this.#playerPage(Object.fromEntries(searchParams)));
    } else if (pathname === "/scorm-again.js") {
      response.end(SCORM_AGAIN);
    } else if (pathname.startsWith("/content/")) {
      response.end(fs.readFileSync(this.desk.path(pathname.replace(/^.content.\d+/, "package"))));
    } else {
      page("The course");
    }
  }
}
