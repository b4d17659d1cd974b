// The pupils who have played on this device, and the sending of their marks. A mark that one of them left unsent goes
// from whichever page of the class is open. Plain http is not a secure context, so this uses no API that needs one.
/* global FIRST_FACTS, readItem, writeItem, pause, fetchWithin */
/* exported RETRY_DELAY, TAB_KEY, findPupil, keepPupil, sendReport, sendStrandedMarks */

/**
 * @typedef {object} Pupil What the browser keeps of one pupil in one lesson.
 * @property {string} id
 * @property {string} name
 * @property {string} [newName] What the teacher has renamed the pupil to.
 * @property {string | null} lesson
 * @property {number} sequence A number that grows with each change, in any tab: the time of that change, or more.
 * @property {boolean} isStored Whether the server has stored the latest change.
 * @property {Mark | null} mark
 * @property {object | null} record
 * @property {string | null} attempt
 * @property {string | null} [step]
 * @property {{ mark: Mark, sequence: number }} [earlier] An unsent mark from version 1, which had no record.
 */

/** In milliseconds: the delay before a retry, and the longest wait for an answer. */
const RETRY_DELAY = 1000;
const LONGEST_REPORT = 8000;
/** How long a pupil of another lesson is kept, in case the teacher carries on with it: thirty days. */
const KEEPING_TIME = 30 * 24 * 60 * 60 * 1000;
/** A browser refuses to send more than this many bytes from a page that is closing. */
const MOST_PARTING_BYTES = 60000;
/** How the key of each pupil starts. The number is the version of the stored format. */
const KEY_START = `escena.class.2:${FIRST_FACTS.scene}\n`;
const FIRST_KEY_START = `escena.class.1:${FIRST_FACTS.scene}\n`;
/** The item of this tab's own storage that names the lesson which it has joined. */
const TAB_KEY = `${KEY_START}lesson`;

/**
 * The pupils as this page last wrote them, for a browser whose storage is forbidden or full.
 * @type {Map<string, Pupil>}
 */
const inMemory = new Map();

/** @param {{ lesson: string | null, name: string }} pupil */
const keyOf = ({ lesson, name }) => `${KEY_START}${lesson}\n${name.toLowerCase()}`;

/**
 * @param {string} key
 * @returns {Pupil | undefined}
 */
function readPupil(key) {
  const [own, stored] = [inMemory.get(key), readItem(key)];
  return stored && !(own && own.sequence > stored.sequence) ? stored : own;
}

/** @param {Pupil} pupil */
function keepPupil(pupil) {
  inMemory.set(keyOf(pupil), pupil);
  writeItem(keyOf(pupil), pupil);
}

/** @param {string} start */
function keysThatStart(start) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(start));
  } catch {
    return [];
  }
}

/**
 * Moves a pupil of version 1 into this lesson, if they had joined it.
 * @param {string} name
 * @param {boolean} isPlaying A pupil who comes back with an unsent mark is moved from any lesson.
 */
function upgradePupil(name, isPlaying) {
  const key = FIRST_KEY_START + name.toLowerCase();
  const { id, lesson, sequence, isStored, mark, attempt } = readItem(key) ?? {};
  if (!id || (lesson !== FIRST_FACTS.lesson && (isStored || !isPlaying))) return;
  const earlier = isStored || !mark ? undefined : { mark, sequence };
  keepPupil({ id, name, lesson: FIRST_FACTS.lesson, sequence, isStored: !earlier, mark, record: null, attempt, earlier });
  writeItem(key, null);
}

/**
 * The pupil who has played in a lesson under this name, if any has.
 * @param {string | null} lesson
 * @param {string} name
 */
function findPupil(lesson, name) {
  upgradePupil(name, true);
  const isRenamedTo = (/** @type {Pupil | undefined} */ pupil) => pupil?.newName?.toLowerCase() === name.toLowerCase();
  return readPupil(keyOf({ lesson, name })) ?? keysThatStart(keyOf({ lesson, name: "" })).map(readPupil).find(isRenamedTo);
}

/**
 * Sends a pupil's latest record once. The status is 0 if no answer came, and the mark is the one that the teacher has.
 * @param {Pupil} pupil
 * @returns {Promise<{ status: number, mark?: Mark }>}
 */
async function sendReport(pupil) {
  const { id, name, lesson, mark, record, step, earlier } = pupil;
  const body = new Blob([JSON.stringify({ scene: FIRST_FACTS.scene, lesson, pupil: id, name, ...(earlier ?? { mark, record, step }) })]);
  try {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body, keepalive: body.size < MOST_PARTING_BYTES };
    const response = await fetchWithin("report", LONGEST_REPORT, request);
    if (!response.ok) return { status: response.status };
    // A school's login page may answer in the server's place. Its answer is not JSON, so this throws and we retry.
    const answer = await response.json();
    const latest = readPupil(keyOf(pupil)) ?? pupil;
    const isStored = earlier ? !latest.record : latest.isStored || latest.sequence === pupil.sequence;
    keepPupil({ ...latest, isStored, earlier: undefined });
    return { status: response.status, mark: answer.mark };
  } catch {
    return { status: 0 };
  }
}

/**
 * Sends the unsent marks of the other pupils of this device, each to its own lesson. It forgets the pupils of old
 * lessons once their marks are stored.
 * @param {Pupil} [playing]
 */
async function sendStrandedMarks(playing) {
  for (const key of keysThatStart(FIRST_KEY_START)) upgradePupil(key.slice(FIRST_KEY_START.length), false);
  for (const key of keysThatStart(KEY_START).filter((key) => !playing || key !== keyOf(playing))) {
    let pupil = readPupil(key);
    while (pupil?.mark && !pupil.isStored) {
      const { status } = await sendReport(pupil);
      if ([400, 410, 413, 423].includes(status)) break;
      if (status !== 200) await pause(RETRY_DELAY * (1 + Math.random()));
      pupil = readPupil(key);
    }
    if (pupil?.isStored && pupil.lesson !== FIRST_FACTS.lesson && Date.now() - pupil.sequence > KEEPING_TIME) writeItem(key, null);
  }
}
