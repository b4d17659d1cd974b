// Real touches for a page, sent through Chromium's own input. Points are in the scene's pixels, as in a script.

export class Fingers {
  #tab;
  #session;

  /** @param {import("./support.js").Tab} tab */
  constructor(tab) {
    this.#tab = tab;
    this.#session = tab.page.context().newCDPSession(tab.page);
  }

  /** Where a point of the scene is in the window. */
  async #inWindow(point) {
    const [[[x, y]], width] = await this.#tab.run(`print ${point}\nprint DJS.container_w`);
    const box = await this.#tab.page.evaluate(() => window.escena.scenes[0].element.getBoundingClientRect().toJSON());
    return { x: box.x + (x * box.width) / width, y: box.y + (y * box.width) / width };
  }

  async #send(type, places) {
    const touchPoints = places.map((place, id) => ({ ...place, id }));
    await (await this.#session).send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  #allInWindow(points) {
    return Promise.all(points.map((point) => this.#inWindow(point)));
  }

  async down(...points) {
    await this.#send("touchStart", await this.#allInWindow(points));
  }

  up() {
    return this.#send("touchEnd", []);
  }

  async tap(point) {
    await this.down(point);
    await this.up();
  }

  /** Taps the middle of what a screen reader knows by this role and name, and gives its box. */
  async tapOn(role, name) {
    const box = await this.#tab.page.getByRole(role, { name }).first().boundingBox();
    await this.#send("touchStart", [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }]);
    await this.up();
    return box;
  }

  async longPress(point) {
    await this.down(point);
    await this.#tab.run("wait 500");
    await this.up();
  }

  /** Takes each finger from its point in `from` to that in `to`, and lifts them. */
  async swipe(from, to) {
    const [starts, ends] = [await this.#allInWindow(from), await this.#allInWindow(to)];
    await this.#send("touchStart", starts);
    for (let share = 0.25; share <= 1; share += 0.25) {
      const along = ({ x, y }, index) => ({ x: x + share * (ends[index].x - x), y: y + share * (ends[index].y - y) });
      await this.#send("touchMove", starts.map(along));
    }
    await this.up();
  }
}
