// What the studio's scripts share, and what `build.js` puts before those of the worker and the frame.

/** The module, gzipped and in base 64. */
declare const MODULE: string;

/** The exports of `src/studio/browser.rs`. */
declare function studioBindings(): {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  Engine: new (locale: string) => { answer(request: Uint8Array): Uint8Array };
  pointedAt(x: number, y: number): string | undefined;
  outlineAt(line: number, character: number): string | undefined;
  closeNotice(): void;
};

/** One version of a scene, with the files that it can reach. A file that the frame already has comes without its `data`. */
interface Edition {
  text: string;
  title: string;
  scene: string;
  files: { path: string; digest: string; size: string | null; data: string | null }[];
  folders: string[];
}

interface PlayingScene {
  refresh(): Promise<unknown>;
  run(script: string): Promise<unknown>;
}

interface Window {
  escenaOptions?: { author: boolean };
  escena?: { scenes: PlayingScene[]; ready: Promise<void> };
}

/** These three are as the Language Server Protocol has them. */
interface Position {
  line: number;
  character: number;
}

interface TextRange {
  start: Position;
  end: Position;
}

interface TextEdit {
  range: TextRange;
  newText: string;
}

/** An activity or an example, as the first screen shows it. */
interface Card {
  id: string;
  title: string;
  meaning: string;
}

/** What has been found in some files: scenes to open, or else lists with the activities that suit them.
 * `headings` is what a line needs for its list's first row to be headings, if that is in doubt. */
interface Survey {
  scenes: string[];
  sources: { path: string; sheet: string; headings: string | null; offers: { card: Card; line: string; takesHeadings: boolean }[] }[];
  files: string[];
}

interface Tab {
  path: string;
  kind: "scene" | "text" | "list" | "workbook";
}
