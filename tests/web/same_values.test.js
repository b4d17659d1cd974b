// The same seed and script give the same values on the desktop and in the browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { differences } from "./differences.js";
import { BUNDLED, Desk, project } from "./support.js";

const SEED = 1;

async function compare(desk, scene, script) {
  const ran = desk.escena(["run", scene, "--seed", `${SEED}`, "--size", "1000x700", "--script", "-"], script);
  const escenaOptions = { seed: SEED, clock: "script" };
  if (ran.status === 0) {
    const tab = await desk.open(desk.pack(scene), { escenaOptions });
    const printed = ran.stdout.trim().split("\n").map((line) => JSON.parse(line));
    assert.deepEqual(differences(printed, await tab.run(script)), []);
    return;
  }
  // A scene with errors cannot be packed.
  desk.writePage("page.html", `<escena-scene src="${scene}"></escena-scene>`);
  const tab = await desk.open(await desk.httpUrl("page.html"), { escenaOptions });
  const [, place] = ran.stderr.match(/^(\S+:\d+:\d+): error/m);
  await assert.rejects(tab.run(script), (error) => error.message.includes(place));
}

/** Clicks, drags, keys and waits all over a scene, with a dump now and then. */
function rummaging() {
  const point = (k) => `(scene.w*${(k * 0.618) % 1},scene.h*${(k * 0.377) % 0.8})`;
  const steps = ["key Enter", "wait 3000"];
  for (let k = 1; k <= 24; k++) {
    steps.push(k % 3 ? `click ${point(k)}` : `drag ${point(k)} ${point(k + 40)}`, "wait 250");
    if (k % 4 === 0) steps.push(`key ${["ArrowRight", "ArrowDown", "Enter"][k % 3]}`, `wheel ${point(k)} 1`, "dump");
  }
  return steps.join("\n");
}

function stepsOr(file, usual) {
  return fs.existsSync(project(file)) ? fs.readFileSync(project(file), "utf8") : usual;
}

for (const name of BUNDLED) {
  test(`bundled ${name}`, (t) => {
    const script = `dump\n${stepsOr(`tests/fixtures/${name}.steps`, "")}\n${rummaging()}`;
    const desk = new Desk(t).copy(`scenes/${name}`);
    // A pack does not name the folders that it leaves out, and the scenes list the themes beside them.
    for (const spare of ["fruit", "winter"]) fs.rmSync(desk.path(spare), { recursive: true, force: true });
    return compare(desk, `${name}.scene`, script);
  });
}

for (const file of fs.readdirSync(project("tests/scenes")).filter((file) => /\.(scene|htm)$/.test(file))) {
  test(`case ${file}`, (t) => {
    const steps = stepsOr(`tests/scenes/${file.replace(/\..*/, ".steps")}`, "");
    return compare(new Desk(t).copy("tests/scenes"), file, `dump\n${steps}\ndump`);
  });
}
