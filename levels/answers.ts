import { copyHit, Hit, NO_TRIANGLE, type Probe } from './probe.js';

// A cache of whole answers. One who is stuck asks the level the same questions in every tick, and in the very places
// where they are dearest to answer. A question must match bit for bit, so the cache never changes what is found.

/** The words of a question. */
enum Word {
  Stamp = 0,
  X = 1,
  Z = 2,
  Low = 3,
  High = 4,
  Radius = 5,
  MoveX = 6,
  MoveY = 7,
  MoveZ = 8,
  MinUp = 9,
  /** `hit.rank` at the start. It is infinite only for a floor query, which tells the two kinds apart. */
  Limit = 10,
}
const QUESTION = 11;

/** Few are stuck at once, so all worlds share these. */
const ENTRIES = 4093;
const questions = new Float64Array(ENTRIES * QUESTION);
const answers = Array.from({ length: ENTRIES }, () => new Hit());

/** What `recall` was last asked, and its entry. */
const question = new Float64Array(QUESTION);
let entry = 0;

/** Repeats a sweep or a floor query on the level that `stamp` stands for. Returns false if it is not in the cache. */
export function recall(stamp: number, probe: Probe, hit: Hit): boolean {
  const { x, z, low, radius, moveX, moveY, moveZ } = probe;
  question[Word.Stamp] = stamp;
  question[Word.X] = x;
  question[Word.Z] = z;
  question[Word.Low] = low;
  question[Word.High] = probe.high;
  question[Word.Radius] = radius;
  question[Word.MoveX] = moveX;
  question[Word.MoveY] = moveY;
  question[Word.MoveZ] = moveZ;
  question[Word.MinUp] = hit.rank > 1 ? probe.minUp : 0;
  question[Word.Limit] = hit.rank;
  // Any mix will do that sends near questions to different entries.
  const hash = (x + 2 * z + 3 * low + 5 * radius + 7 * moveX + 11 * moveY + 13 * moveZ + question[Word.MinUp]) * 1e7;
  entry = (hash >>> 0) % ENTRIES;
  const at = entry * QUESTION;
  for (let word = 0; word < QUESTION; word++) if (!Object.is(questions[at + word], question[word])) return false;
  if (answers[entry].triangle !== NO_TRIANGLE) copyHit(answers[entry], hit);
  return true;
}

/** Keeps `hit` as the answer to the question that `recall` has just failed on. */
export function remember(hit: Hit): void {
  questions.set(question, entry * QUESTION);
  copyHit(hit, answers[entry]);
}
