// What `build.sh` puts before the loader, and what the loader adds to the window.

/** The module, gzipped and in base 64. */
declare const MODULE: string;

declare function newBindings(): {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  start(source: HTMLElement, box: HTMLElement, options: object, guard: Function): Promise<Handle>;
};

interface Uint8ArrayConstructor {
  /** Only newer browsers have it. */
  fromBase64?(text: string): Uint8Array<ArrayBuffer>;
}

interface Window {
  escenaOptions?: { seed?: number; clock?: "script" };
  escena?: { scenes: object[]; ready: Promise<void> };
}
