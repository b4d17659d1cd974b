// A pack plays from a disk, with no network.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { BUNDLED, Desk, recordTexts } from "./support.js";

for (const name of BUNDLED) {
  test(`${name} plays as a pack, with no request, error or warning`, async (t) => {
    const desk = new Desk(t);
    const tab = await desk.open(desk.pack(name), { escenaOptions: {}, deviceScaleFactor: 2 });
    const [width, height] = await tab.run("print scene.w\nprint scene.h");
    const shown = await tab.page.evaluate(() => {
      const { element } = escena.scenes[0];
      const canvas = element.querySelector("canvas");
      const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
      const { scrollWidth, scrollHeight } = document.documentElement;
      const box = element.getBoundingClientRect().toJSON();
      return { box, pixelsAcross: canvas.width, colors: new Set(pixels).size, scrollWidth, scrollHeight };
    });
    const scale = Math.min(1000 / width, 700 / height);
    assert.ok(Math.abs(shown.box.width - scale * width) <= 1, `it is ${shown.box.width} wide`);
    assert.ok(Math.abs(shown.box.height - scale * height) <= 1, `it is ${shown.box.height} high`);
    assert.ok(Math.abs(shown.pixelsAcross - 2 * shown.box.width) <= 2, `its canvas is ${shown.pixelsAcross} wide`);
    assert.deepEqual([shown.scrollWidth, shown.scrollHeight], [1000, 700]);
    assert.ok(shown.colors > 50, `it has ${shown.colors} colours`);
    assert.deepEqual([tab.requests, tab.errors, tab.warnings], [[], [], []]);
  });
}

test("a pack plays from a site too, and its policy stops any request", async (t) => {
  const desk = new Desk(t).write("other.txt", "other");
  desk.pack("plot");
  const tab = await desk.open(await desk.httpUrl("pack.html"));
  assert.deepEqual([await tab.run("print a"), tab.requests, tab.errors], [[2], [], []]);
  await assert.rejects(tab.page.evaluate(() => fetch("other.txt")));
});

test("markup in a title, a text or a file's name stays text", async (t) => {
  const [title, name] = ["</title><script>window.ran=1</script>", `"><img src=x onerror='ran=1'>&amp;.scene`];
  const desk = new Desk(t).write(name, `Scene title="${title}"\nG_01 type=text expression=(9,9) text="</script><!--"`);
  const tab = await desk.open(desk.pack(name), { before: recordTexts });
  await tab.assertDrawn("</script><!--");
  assert.deepEqual(await tab.page.evaluate(() => [document.title, window.ran ?? 0, document.images.length]), [title, 0, 0]);
  assert.deepEqual([tab.requests, tab.errors], [[], []]);
});

test("a reduced photo is shown upright, at its natural size", async (t) => {
  const desk = new Desk(t).write("blank.html", "");
  const studio = await desk.open(desk.fileUrl("blank.html"));
  const address = await studio.page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 4000, height: 3000 });
    const context = canvas.getContext("2d");
    context.fillStyle = "#00f";
    context.fillRect(0, 0, 4000, 3000);
    context.fillStyle = "#f00";
    context.fillRect(0, 0, 2000, 3000);
    return canvas.toDataURL("image/jpeg");
  });
  const photo = Buffer.from(address.split(",")[1], "base64");
  const turnRight = Buffer.from("ffe1002245786966000049492a0008000000010012010300010000000600000000000000", "hex");
  desk.write("photo.jpg", Buffer.concat([photo.subarray(0, 2), turnRight, photo.subarray(2)]));
  desk.write("a.scene", "Scene width=1000 height=700\nG_01 type=image abs_coord=yes expression=(500,350,0.1) file=photo.jpg");
  const tab = await desk.open(desk.pack("a.scene"));
  assert.match(desk.read("pack.html"), /data-size="3000x4000"/);
  await tab.assertColor(355, 155, [255, 0, 0]);
  await tab.assertColor(645, 545, [0, 0, 255]);
  assert.notDeepEqual(await tab.colorAt(655, 545), await tab.colorAt(645, 545));
});

test("a page's pack has the chosen scene, and the frames that it opens later", async (t) => {
  const page = (...params) => `<ajs code="Descartes" width=1000 height=700>${params.join("\n")}</ajs>`;
  const plain = (color) => page(`<param name=E_01 value="fondo='${color}' red='no' red10='no' ejes='no'">`);
  const book = page(
    `<param name=E_01 value="tipo='HTMLIFrame' id='F' ancho='50%' archivo='[&squot;parts/p&squot;+n+&squot;.html&squot;]'">`,
    `<param name=E_02 value="tipo='HTMLIFrame' id='G' x='50%' ancho='50%' archivo='help.html'">`,
    `<param name=A_01 value="id='n' constante='sí' evaluar='una-sola-vez' expresión='1'">`,
  );
  const desk = new Desk(t).write("book.html", plain("000000") + book).write("help.html", "<html><body bgcolor=#ffff00>");
  desk.write("parts/p1.html", plain("ff0000")).write("parts/p2.html", plain("0000ff"));
  const url = desk.pack("book.html", "pack.html", ["--index", "1"]);
  fs.rmSync(desk.path("parts"), { recursive: true });
  const tab = await desk.open(url);
  await tab.assertColor(100, 100, [255, 0, 0]);
  await tab.run("do n=2");
  await tab.assertColor(100, 100, [0, 0, 255]);
  await tab.page.frames()[1].waitForLoadState();
  await tab.assertColor(700, 100, [255, 255, 0]);
  assert.deepEqual([tab.requests, tab.errors], [[], []]);
});
