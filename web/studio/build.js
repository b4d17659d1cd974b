// `node build.js BOUND OUT PLAYERS` writes the studio as one page. BOUND is the folder with the studio's module and its bindings, and
// PLAYERS that with the players for its packs.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const [bound, out, players] = process.argv.slice(2);
/** @param {string} name */
const here = (name) => fileURLToPath(new URL(name, import.meta.url));
/** @param {string} file */
const read = (file) => fs.readFileSync(file, "utf8");

/** @param {string} name */
const bundled = (name) => buildSync({ entryPoints: [here(name)], bundle: true, minify: true, write: false, format: "iife", target: "es2021" }).outputFiles[0].text;

/**
 * `</script` and `<!--` can occur only in a string, a regular expression or a comment, where this escape changes nothing.
 * @param {string} text
 */
const script = (text, attributes = "") => `<script${attributes}>${text.replace(/<(?=\/script|!--)/gi, "\\x3C")}</script>\n`;

/** The licence of each package that is in the page. */
function licences() {
  const { packages } = JSON.parse(read(here("package-lock.json")));
  const folders = Object.keys(packages).filter((folder) => folder && !packages[folder].dev);
  return folders.map((folder) => `${folder.replace("node_modules/", "")}\n${read(here(`${folder}/LICENSE`))}`).join("\n").replace(/--+/g, "-");
}

const texts = {
  module: `function studioBindings() {\n${read(path.join(bound, "escena.js"))}\nreturn wasm_bindgen; }
    const MODULE = "${fs.readFileSync(path.join(bound, "module.gz")).toString("base64")}";\n`,
  worker: bundled("worker.js"),
  frame: bundled("frame.js"),
  loader: read(here("../descartes.js")) + read(here("../loader.js")),
  whole: read(path.join(players, "escena.js")),
  small: read(path.join(players, "escena-small.js")),
};
const scripts = Object.entries(texts).map(([name, text]) => script(text, ` type="text/plain" id="script-${name}"`));
const page = read(here("page.html"))
  .replace("<!-- STYLE -->", () => `<style>${read(here("style.css"))}</style>`)
  .replace("<!-- SCRIPTS -->", () => `${scripts.join("")}${script(bundled("main.js"))}<!--\nThis page holds escena, MIT OR Apache-2.0, and:\n\n${licences()}-->`);
fs.writeFileSync(out, page);
