// Every pupil downloads the player. A `--quick` one is larger, and fails here.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PLAYER } from "./programs.js";

test("the player is at most 2.3 MB gzipped", () => {
  const bytes = gzipSync(fs.readFileSync(PLAYER)).length;
  assert.ok(bytes <= 2_300_000, `${bytes} bytes`);
});
