// Each limit of docs/limits.md ends in its message, in the scene's own box, and leaves the page's other scenes alive.
// A browser has a small stack that cannot grow, and numbers of 32 bits for sizes.
import assert from "node:assert/strict";
import test from "node:test";
import { Desk, recordTexts } from "./support.js";

const nested = (open, inside, close, depth) => open.repeat(depth) + inside + close.repeat(depth);

/** What is wrong, the words of the message, and a scene whose second line is the guilty one. */
const PAST_A_LIMIT = [
  ["an endless loop", "too many steps", "A_01 start { while (1) { while (1) { n = n + 1 } } }"],
  ["a function that calls itself", "nested more than", "A_01 f(n) := f(n+1)\nA_02 a := f(0)"],
  ["a formula that reads itself", "nested more than", "A_01 a = a + 1\nA_02 c := a"],
  ["recursion through _Eval_", "nested more than", "A_01 f() := _Eval_('f()')\nA_02 c := f()"],
  ["recursion with texts", "nested more than", "A_01 f(s) := f(s + '') + 'a'\nA_02 c := f('a')"],
  ["a long vector", "cells", "A_01 start { V[10^11] = 1 }"],
  ["a vector whose length wraps at 32 bits", "cells", "A_01 start { v = zeros(2^32 + 1) }"],
  ["a large matrix", "cells", "A_01 start { M[10^9, 10^9] = 1 }"],
  ["a matrix whose cells wrap at 32 bits", "cells", "A_01 id=M matrix=yes columns=65536 rows=65536"],
  ["a text that doubles", "longer than", "A_01 start { s = 'ab'; while (1) { s = s + s } }"],
  [
    "a replacement whose length wraps at 32 bits",
    "longer than",
    "A_01 start { s = 'a'; for (k = 1 .. 16) { s = s + s }; t = replace(s, 'a', s) }",
  ],
  [
    "a join whose length wraps at 32 bits",
    "longer than",
    "A_01 start { s = 'a'; for (k = 1 .. 16) { s = s + s }; t = join(zeros(65537), s) }",
  ],
  ["vectors in vectors", "nested more than", "A_01 start { v = vector(1); while (1) { v = vector(v) } }"],
  ["a tree of vectors", "cells", "A_01 start { v = vector(1); for (k = 1 .. 30) { v = vector(v, v) }; same = v = v }"],
  ["too many values", "512 MB", "A_01 start { v = zeros(10^6); for (k = 0 .. 10^6) { v[0] = k; all[k] = v } }"],
  ["a large family", "cannot draw more", "G_01 type=point family=k k.count=10^9 expression=(k,k)"],
  [
    "many large shapes",
    "cannot draw more",
    "G_01 type=rectangle family=k k.count=10^6 expression=(-20,-20,40,40) fill=80ff0000",
  ],
  ["a tangled outline", "cannot draw more", "G_01 type=curve expression=(10*rnd-5,10*rnd-5) t.steps=50000 fill=red"],
  [
    "an outline whose crossings wrap at 32 bits",
    "cannot draw more",
    "G_01 type=curve expression=(t%2,t%2) t.interval=[0,100000] t.steps=100000 fill=red",
  ],
  ["a fine mesh", "cannot draw more", "S_01 type=sphere Nu=10^5 Nv=10^5"],
  ["a mesh whose faces wrap at 32 bits", "cannot draw more", "S_01 type=sphere Nu=65536 Nv=65536"],
  ["a wide scene", "from 1 to 8192", "Scene width=10^6"],
  ["deep brackets", "nested more than", `A_01 a := ${nested("(", "1", ")", 5000)}`],
  ["deep blocks", "nested more than", `A_01 start { ${nested("if (1) { ", "a = 1", " }", 5000)} }`],
  ["a long sum", "nested more than", `A_01 a := 1${"+1".repeat(50_000)}`],
  ["a long chain of powers", "nested more than", `A_01 a := 1${"^1".repeat(50_000)}`],
  ["a long chain of signs", "nested more than", `A_01 a := ${"-".repeat(50_000)}1`],
  ["a long chain of choices", "nested more than", `A_01 a := ${"0 ? 0 : ".repeat(50_000)}1`],
  ["a frame that holds itself", "framed more than", "E_01 type=HTMLIFrame file=a.scene"],
];

/** What is large, the value of `a`, and a scene that is just within a limit. */
const WITHIN_THE_LIMITS = [
  ["brackets", 1, `A_01 a := ${nested("(", "1", ")", 195)}`],
  ["calls in one expression", 1, `A_01 a := ${nested("abs(", "1", ")", 195)}`],
  ["blocks", 1, `A_01 start { ${nested("if (1) { ", "a = 1", " }", 190)} }`],
  ["a sum", 2990, `A_01 b := 1\nA_02 a := b${"+b".repeat(2989)}`],
  ["a chain of powers", 1, `A_01 b := 1\nA_02 a := b${"^b".repeat(195)}`],
  ["a chain of signs", 1, `A_01 b := 1\nA_02 a := ${"-(".repeat(190)}b${")".repeat(190)}`],
  ["a chain of choices", 1, `A_01 b := 0\nA_02 a := ${"b ? 0 : ".repeat(195)}1`],
  ["a sum of constants", 2990, `A_01 a := 1${"+1".repeat(2989)}`],
  ["a chain of conditions", 1, `A_01 b := 1\nA_02 a := b${" and b".repeat(2989)}`],
  ["a sum in a function", 2990, `A_01 f(b) := b${"+b".repeat(2989)}\nA_02 a := f(1)`],
  ["a sum given to _Eval_", 2990, `A_01 b := 1\nA_02 a := _Eval_('b${"+b".repeat(2989)}')`],
  ["a long run of else if", 1, `A_01 b := 0\nA_02 start { ${"if (b) { a = 0 } else ".repeat(3000)}{ a = 1 } }`],
  ["recursion", 9900, "A_01 f(n) := n > 0 ? 1 + f(n-1) : 0\nA_02 a := f(9900)"],
  ["recursion with texts", 9900, "A_01 f(n) := n > 0 ? 'a' + f(n-1) : ''\nA_02 a := strLength(f(9900))"],
  ["a vector", 1e7, "A_01 v := zeros(10^7)\nA_02 a := v.long"],
];

/** Opens a page with the scene of these lines, and a healthy one on each side. */
async function openBetweenOthers(test, lines, files = {}) {
  const desk = new Desk(test).write("a.scene", `# Limits\n${lines}\n`);
  for (const [name, contents] of Object.entries(files)) desk.write(name, contents);
  desk.write("fine.scene", 'Scene width=100 height=20\nA_01 n := 1\nG_01 type=text expression=(0,0) text="n is [n]"');
  const scenes = ["fine", "a", "fine"].map((name) => `<escena-scene src="${name}.scene"></escena-scene>`);
  desk.writePage("page.html", scenes.join(""));
  return desk.open(await desk.httpUrl("page.html"), { before: recordTexts });
}

async function assertOthersPlay(tab) {
  for (const index of [0, 2]) {
    await tab.run("do n = n + 1", index);
    await tab.assertDrawn("n is 2", index);
  }
  assert.deepEqual(tab.errors, []);
}

for (const [what, words, lines] of PAST_A_LIMIT) {
  test(`${what} stops with its message`, async (t) => {
    const tab = await openBetweenOthers(t, lines);
    await assert.rejects(tab.run("print 1", 1), new RegExp(`a\\.scene:2:.*${words}`, "i"));
    await tab.assertDrawn(words, 1);
    await assertOthersPlay(tab);
  });
}

for (const [what, value, lines] of WITHIN_THE_LIMITS) {
  test(`${what} just within the limit plays`, async (t) => {
    assert.deepEqual(await (await openBetweenOthers(t, lines)).run("print a", 1), [value]);
  });
}

test("a runaway that a click starts stops with its message", async (t) => {
  const tab = await openBetweenOthers(t, 'C_01 type=button expression=(0,0,200,200) parameter="f(0)"\nA_01 f(n) := f(n+1)');
  await tab.page.mouse.click(100, 120);
  await tab.assertDrawn("nested more than", 1);
  await assertOthersPlay(tab);
});

test("a macro that includes itself stops with its message", async (t) => {
  const files = { "m.txt": "\ntipo='macro' nombre='m' expresión='m.txt'" };
  const tab = await openBetweenOthers(t, "G_01 type=macro name=m expression=m.txt", files);
  await tab.assertDrawn("includes itself", 1);
  await assertOthersPlay(tab);
});

test("a huge file is refused", async (t) => {
  const tab = await openBetweenOthers(t, "", { "a.scene": "#".repeat(17 << 20) });
  await tab.assertDrawn("over 16 MB", 1);
  await assertOthersPlay(tab);
});

test("a huge picture is left out, and the scene plays", async (t) => {
  const gif = Buffer.from("474946383961ffffffff800000000000ffffff2c00000000ffffffff0002024401003b", "hex");
  const tab = await openBetweenOthers(t, "G_01 type=image expression=(0,0) file=big.gif", { "big.gif": gif });
  assert.deepEqual(await tab.run("print 1", 1), [1]);
  assert.match(tab.warnings.join(), /a\.scene:2:39.*big\.gif/);
  await assertOthersPlay(tab);
});

test("deep markup in a text is drawn or refused, and never a crash", async (t) => {
  const text = (markup) => `G_01 type=text expression=(0,0) text="${markup}"`;
  for (const markup of [nested("\\b{", "x", "}", 5000), `\\$\{${nested("\\sqrt{", "x", "}", 5000)}}`]) {
    await assertOthersPlay(await openBetweenOthers(t, text(markup)));
  }
});
