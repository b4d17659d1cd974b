// What `build.sh` puts before the loader, and what the loader adds to the window.

/** The module, gzipped and in base 64. */
declare const MODULE: string;

declare function newBindings(): {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  start(source: HTMLElement, box: HTMLElement, options: object, guard: Function, onChange: Function, page: unknown): Promise<Handle>;
};

interface Uint8ArrayConstructor {
  /** Only newer browsers have it. */
  fromBase64?(text: string): Uint8Array<ArrayBuffer>;
}

/** A number is null if the scene gives none. */
interface Mark {
  score: number | null;
  maxScore: number | null;
  finished: boolean;
}

/** How far a pupil has got. `docs/web.md` describes it. */
interface Progress {
  mark: Mark;
  percent: number | null;
  isEarned: boolean;
  attempt: string | null;
  hasGame: boolean;
  replies: { id: string; question: string; given: string; right: boolean; answer: string }[];
  record: object;
  step: string | null;
}

/** What the server tells a page. */
interface Facts {
  /** A word for the scene's file. */
  scene: string;
  /** The id of the lesson, on a pupil's page. */
  lesson: string | null;
  seed: number | null;
  room?: Room;
  /** The replies that the teacher has accepted, as `scene.lead` takes them. */
  accepted?: unknown;
  /** The pupil as the teacher has them, once the page has said who it is. */
  you?: { name: string; isRemoved: boolean; mark: Mark } | null;
}

/** How the teacher is leading the class. */
interface Room {
  phase: "lobby" | "playing" | "paused" | "ended";
  step: string | null;
  isDoorClosed: boolean;
}

/** The facts as they were when the page was loaded. The server puts them before the page's script. */
declare const FIRST_FACTS: Facts;

/** What a package reports for a full mark. The packer puts it before the package's script. */
declare const MAX_GRADE: number;

interface Window {
  descartesJS?: { Parser?: Function };
  escenaOptions?: {
    seed?: number;
    clock?: "script";
    author?: boolean;
    attempt?: string | null;
    attemptRoom?: number;
    otherAttempt?: () => string | null | undefined;
    barHeight?: number;
    onProgress?: (progress: Progress) => void;
  };
  escena?: { scenes: { refresh(): Promise<unknown>; report(): void; lead(lead: object): Promise<unknown>; isMoving(): boolean }[]; ready: Promise<void> };
}
