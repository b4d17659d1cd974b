// The keyboard and screen readers: names, roles and values, Tab, typing, and axe-core's verdict.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { BUNDLED, Desk } from "./support.js";

const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");

const CONTROLS = `Scene width=400 height=400
G_01 type=text expression=(220,10) decimals=0 text="<b>Sides</b>: [n]"
G_02 type=rectangle abs_coord=yes expression=(220,60,100,40) spoken=Zero on-click="n = 0"
C_01 id=n expression=(0,0,200,30) name=Sides value=3 incr=1 decimals=0
C_02 id=s type=slider expression=(0,40,200,30) name=Speed value=2 min=0 max=5 incr=1 decimals=0 visible=yes
C_03 id=c type=checkbox expression=(0,80,200,30) name=Grid
C_04 id=m type=menu expression=(0,120,200,30) name=Level options="Easy,Hard" visible=no
C_05 id=who type=textfield only_text=yes expression=(0,160,200,30) name=Who value="''"
C_06 id=notes type=text text="" expression=(0,200,200,60) spoken=Notes
C_07 id=p type=graphic expression=(1,-2) spoken=Point
C_08 type=button expression=(0,280,200,30) name=Ask parameter="ask.show()"
D_01 id=ask text="Which?" value="'one'" options="vector('one', 'two')" do="which = dialog.text"
`;

async function betweenLinks(t, scene) {
  const desk = new Desk(t).write("a.scene", scene);
  desk.writePage("a.html", `<main><a href="#">Before</a><escena-scene src="a.scene"></escena-scene><a href="#">After</a></main>`);
  const tab = await desk.open(await desk.httpUrl("a.html"));
  t.after(() => assert.deepEqual(tab.errors, []));
  return tab;
}

/** Presses a key some times, and gives the name of what has the focus after each. */
async function namesAfter(page, key, count) {
  const names = [];
  while (names.length < count) {
    await page.keyboard.press(key);
    names.push(await page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent));
  }
  return names;
}

async function assertNothingSerious(page) {
  await page.addScriptTag({ path: AXE });
  const { violations } = await page.evaluate("axe.run()");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
}

test("Tab reaches each control, and leaves the scene at both ends", async (t) => {
  const { page } = await betweenLinks(t, CONTROLS);
  const order = ["Before", "Sides", "Speed", "Grid", "Level", "Who", "Notes", "Point", "Ask", "After"];
  assert.deepEqual(await namesAfter(page, "Tab", order.length), order);
  assert.deepEqual(await namesAfter(page, "Shift+Tab", order.length - 1), order.reverse().slice(1));
});

test("a scene with keys of its own is a stop too, and keeps only those keys", async (t) => {
  const tab = await betweenLinks(t, `Scene title=Game\nK_01 key=Enter do="n = n + 1"\nC_01 type=button name=Go`);
  assert.deepEqual(await namesAfter(tab.page, "Tab", 2), ["Before", "Game"]);
  await tab.page.keyboard.press("Enter");
  await tab.run("expect n = 1");
  await tab.page.keyboard.press("End");
  await tab.page.evaluate(() => document.addEventListener("keydown", (event) => (document.title = `${event.defaultPrevented}`)));
  await tab.page.keyboard.press("Control+b");
  assert.equal(await tab.page.title(), "false");
  assert.deepEqual(await namesAfter(tab.page, "Tab", 2), ["Go", "After"]);
  assert.deepEqual(await namesAfter(tab.page, "Shift+Tab", 3), ["Go", "Game", "Before"]);
});

test("controls tell their values, and a screen reader can work them", async (t) => {
  const tab = await betweenLinks(t, CONTROLS);
  const item = (role, name) => tab.page.getByRole(role, { name, exact: true });
  await item("slider", "Speed").press("ArrowRight");
  assert.equal(await item("slider", "Speed").getAttribute("aria-valuenow"), "3");
  await item("spinbutton", "Sides").press("ArrowUp");
  assert.equal(await item("spinbutton", "Sides").inputValue(), "4");
  assert.equal(await tab.page.getByText("<b>Sides</b>: 4").count(), 1);
  await item("checkbox", "Grid").dispatchEvent("click");
  assert.ok(await item("checkbox", "Grid").isChecked());
  await item("checkbox", "Grid").click();
  await item("button", "Zero").press("Enter");
  await item("combobox", "Level").dispatchEvent("click");
  await assertNothingSerious(tab.page);
  await item("option", "Hard").dispatchEvent("click");
  await item("button", "Ask").press("Enter");
  await assertNothingSerious(tab.page);
  await item("option", "two").dispatchEvent("click");
  await item("button", "OK").dispatchEvent("click");
  await tab.run("expect s = 3 and n = 0 and c = 0 and m = 1 and which = 'two'");
  assert.equal(await tab.page.evaluate(() => document.activeElement.textContent), "Ask");
});

test("a real keyboard edits fields, with the clipboard, and leaving the scene commits", async (t) => {
  const tab = await betweenLinks(t, CONTROLS);
  const { keyboard } = tab.page;
  const press = async (...keys) => {
    for (const key of keys) await keyboard.press(key);
  };
  await tab.page.getByRole("textbox", { name: "Who" }).click();
  await keyboard.type("Iñigo!");
  await press("Backspace", "Shift+ArrowLeft", "Shift+ArrowLeft", "Control+x", "Home", "Control+v", "Tab");
  await press("Control+v", "Enter", "a", "ArrowUp", "End", "b");
  await tab.page.getByRole("slider", { name: "Speed" }).press("4");
  await tab.run("expect who = 'goIñi' and s = 2");
  await tab.page.getByText("After").focus();
  await tab.run("expect s = 4");
  assert.equal(await tab.page.getByRole("textbox", { name: "Notes" }).inputValue(), "gob\na");
});

test("an animation changes the mirror seldom, and its last values arrive", async (t) => {
  const desk = new Desk(t).write("a.scene", `Animation pause=16 do="n = n + 1" while="n < 90"
G_01 type=text decimals=0 text="Step [n]"\nC_01 type=button name=Still`);
  desk.writePage("a.html", `<escena-scene src="a.scene"></escena-scene>`);
  const { page } = await desk.open(await desk.httpUrl("a.html"), { escenaOptions: {} });
  const perSecond = await page.evaluate(() => new Promise((done) => {
    const [element, began] = [window.escena.scenes[0].element, performance.now()];
    let changes = 0;
    new MutationObserver(() => {
      changes++;
      if (element.textContent.includes("Step 90")) done((1000 * changes) / (performance.now() - began));
    }).observe(element, { subtree: true, childList: true, characterData: true });
  }));
  assert.ok(perSecond < 8, `${perSecond} changes a second`);
});

for (const name of BUNDLED) {
  test(`axe-core finds nothing serious in ${name}, or in its menu`, async (t) => {
    const desk = new Desk(t).copy(`scenes/${name}`);
    const tab = await desk.open(desk.pack(`${name}.scene`));
    await assertNothingSerious(tab.page);
    await tab.run("key F10");
    await assertNothingSerious(tab.page);
  });
}
