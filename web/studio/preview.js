// The frame in which the scene plays, and the sizes at which it can be tried.
import { byId, make } from "./dom.js";
import { scriptText } from "./engine.js";

/** As in a pack, the frame may use only what it holds. */
const POLICY = "default-src data: blob:; script-src 'unsafe-inline' 'unsafe-eval' data: blob:; style-src 'unsafe-inline' data: blob:; form-action 'none'";
/** @type {Record<string, number[]>} */
const SIZES = { phone: [360, 640], projector: [1920, 1080] };

export class Preview {
  constructor() {
    this.frame = make("iframe");
    /** @type {Edition | undefined} The version that plays. */
    this.edition = undefined;
    /** @type {Set<(answer: unknown) => void>} The orders that the frame has yet to answer. */
    this.waiting = new Set();
    this.isLoaded = false;
    this.size = "fit";
    /** How many of the page's pixels make one of the frame's. */
    this.zoom = 1;
    new ResizeObserver(() => this.fit()).observe(byId("stage"));
  }

  /** The digests of the files that the frame has. */
  get known() {
    return this.edition?.files.map(({ digest }) => digest) ?? [];
  }

  /**
   * Gives the frame one of the orders of `frame.js`.
   * @param {string} order
   * @param {unknown[]} values
   * @returns {Promise<unknown>}
   */
  tell(order, ...values) {
    // An order that is given before the frame has loaded would never be answered.
    if (!this.isLoaded) return Promise.resolve();
    const { port1, port2 } = new MessageChannel();
    this.frame.contentWindow?.postMessage({ order, values }, "*", [port2]);
    return new Promise((done) => {
      this.waiting.add(done);
      port1.onmessage = ({ data }) => (port1.close(), this.waiting.delete(done), done(data));
    });
  }

  /** @param {Edition} edition */
  async play(edition) {
    const namesOf = (/** @type {Edition} */ { files, folders }) => JSON.stringify([files.map(({ path, digest }) => path + digest), folders]);
    const earlier = this.edition;
    this.edition = edition;
    if (earlier) {
      if (namesOf(earlier) !== namesOf(edition)) await this.tell("refresh", edition);
      return;
    }
    this.frame.title = edition.title;
    // Without `allow-same-origin`, nothing in the frame can reach this page or what the browser stores for it.
    this.frame.setAttribute("sandbox", "allow-scripts");
    this.frame.allow = "autoplay *";
    this.frame.srcdoc = `<!DOCTYPE html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
      <body style="margin:0;background:#10161d;overflow:hidden"><script>${scriptText("frame")}</${"script"}>`;
    byId("screen").prepend(this.frame);
    // There is no event if the game is stopped meanwhile.
    const event = await new Promise((done) => this.waiting.add(this.frame.onload = done));
    this.isLoaded = event !== undefined;
    await this.tell("start", edition, scriptText("module"), scriptText("loader"));
  }

  /** Ends the game, so that the next version starts from nothing. */
  stop() {
    this.edition = undefined;
    this.isLoaded = false;
    this.frame.remove();
    this.frame = make("iframe");
    this.waiting.forEach((done) => done(undefined));
    this.waiting.clear();
  }

  /** @param {string} size */
  fit(size = this.size) {
    this.size = size;
    const room = [byId("stage").clientWidth, byId("stage").clientHeight];
    const [width, height] = SIZES[size] ?? room;
    this.zoom = SIZES[size] ? Math.min(1, (room[0] - 24) / width, (room[1] - 24) / height) : 1;
    Object.assign(byId("screen").style, { width: `${width}px`, height: `${height}px`, transform: `translate(-50%, -50%) scale(${this.zoom})` });
    byId("screen").className = size;
  }
}
