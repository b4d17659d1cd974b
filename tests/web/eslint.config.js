// The rules for all of the project's JavaScript. Paths are from the project's root, where run.sh starts ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // web/build.sh puts these two before the loader.
  { files: ["web/**"], languageOptions: { globals: { ...globals.browser, MODULE: "readonly", newBindings: "readonly" } } },
  // The build and the program join these into classic scripts.
  { files: ["web/pages/**", "web/descartes.js"], languageOptions: { sourceType: "script" } },
  // The studio's build puts its bindings before the scripts of its worker and its frame.
  { files: ["web/studio/**"], languageOptions: { globals: { studioBindings: "readonly" } } },
  { files: ["web/studio/build.js", "docs/editors/**"], languageOptions: { globals: globals.node } },
  // A test runs in Node.js, and hands some of its functions to the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser, escena: "readonly" } } },
  { files: ["tests/reference/**"], languageOptions: { globals: { descartesJS: "readonly", probe: "readonly" } } },
];
