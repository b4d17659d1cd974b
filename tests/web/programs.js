// Where the program, the player, the studio and Chromium are. ESCENA, ESCENA_JS and CHROMIUM name other ones.
import { execSync } from "node:child_process";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** A path from the project's root. */
export function project(name) {
  return path.resolve(fileURLToPath(new URL("../..", import.meta.url)), name);
}

const TARGET = project(process.env.CARGO_TARGET_DIR ?? "target");
export const PROGRAM = path.resolve(process.env.ESCENA ?? `${TARGET}/debug/escena`);
export const PLAYER = path.resolve(process.env.ESCENA_JS ?? `${TARGET}/release/escena.js`);
export const STUDIO = path.join(path.dirname(PLAYER), "studio.html");

/** A name that leads to this computer. Unlike its address, it is no secure context, just as a teacher's computer is none. */
export const CLASSROOM_HOST = "aula.test";

/** Starts a Chromium that reaches only this computer. With the folder of a `profile`, it gives a context that lasts there. */
export function launch({ profile, ...options } = {}) {
  const executablePath =
    process.env.CHROMIUM ??
    execSync("command -v chromium || command -v chromium-browser || command -v google-chrome", { encoding: "utf8" }).trim();
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-lcd-text",
    "--mute-audio",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    `--host-resolver-rules=MAP ${CLASSROOM_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
  ];
  return profile
    ? chromium.launchPersistentContext(profile, { executablePath, args, ...options })
    : chromium.launch({ executablePath, args });
}
