import { type Hit, NO_TRIANGLE, type Probe } from './probe.js';

// A cache of whole answers. One who is stuck asks the level the same questions in every tick, and in the very places
// where they are dearest to answer. A question must match bit for bit, so the cache never changes what is found.

/** The words of an entry: the question, and then the `Hit` that it got. */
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
  Triangle = 11,
  Rank = 12,
  Surface = 13,
  HitX = 14,
  HitY = 15,
  HitZ = 16,
  NormalX = 17,
  NormalY = 18,
  NormalZ = 19,
  OnFace = 20,
  Top = 21,
}
const QUESTION = Word.Triangle;
const ENTRY = 22;

/** Few are stuck at once, so eight owners share an entry. The least number serves one owner in a wedge. */
const LEAST_ENTRIES = 255;

/** What `recall` was last asked, and the offset of its entry. */
const question = new Float64Array(QUESTION);
let entry = 0;

export function createAnswers(owners: number): Float64Array {
  return new Float64Array(ENTRY * (LEAST_ENTRIES + (owners >> 3)));
}

/** Repeats a sweep or a floor query on the level that `stamp` stands for. Returns false if it is not in the cache. */
export function recall(answers: Float64Array, stamp: number, probe: Probe, hit: Hit): boolean {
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
  const at = ENTRY * ((hash >>> 0) % (answers.length / ENTRY));
  entry = at;
  for (let word = 0; word < QUESTION; word++) if (!Object.is(answers[at + word], question[word])) return false;

  if (answers[at + Word.Triangle] === NO_TRIANGLE) return true;
  hit.triangle = answers[at + Word.Triangle] | 0;
  hit.rank = answers[at + Word.Rank];
  hit.entity = 0;
  hit.surface = answers[at + Word.Surface] | 0;
  hit.x = answers[at + Word.HitX];
  hit.y = answers[at + Word.HitY];
  hit.z = answers[at + Word.HitZ];
  hit.normalX = answers[at + Word.NormalX];
  hit.normalY = answers[at + Word.NormalY];
  hit.normalZ = answers[at + Word.NormalZ];
  hit.onFace = answers[at + Word.OnFace] === 1;
  hit.top = answers[at + Word.Top];
  return true;
}

/** Keeps `hit` as the answer to the question that `recall` has just failed on. */
export function remember(answers: Float64Array, hit: Hit): void {
  const at = entry;
  answers.set(question, at);
  answers[at + Word.Triangle] = hit.triangle;
  answers[at + Word.Rank] = hit.rank;
  answers[at + Word.Surface] = hit.surface;
  answers[at + Word.HitX] = hit.x;
  answers[at + Word.HitY] = hit.y;
  answers[at + Word.HitZ] = hit.z;
  answers[at + Word.NormalX] = hit.normalX;
  answers[at + Word.NormalY] = hit.normalY;
  answers[at + Word.NormalZ] = hit.normalZ;
  answers[at + Word.OnFace] = +hit.onFace;
  answers[at + Word.Top] = hit.top;
}
