import { Hit } from '../../levels/probe.js';
import { obstacle } from './advance.js';
import { body, origin, probe, SKIN } from './body.js';
import { aimAtLegs, floor, RAY_SLACK } from './footing.js';
import { findGround } from './surroundings.js';

/** Halvings of a stride: they find the rim to within a millimetre. */
const BISECTIONS = 8;

/** The result of `findRimWall`: only its normal counts. */
export const rimWall = new Hit();
const found = new Hit();

/**
 * The stride from `origin` has ended in `floor`, and `obstacle` left no room to stand on it. Finds the wall that this
 * amounts to. Returns false if the legs were in a floor to begin with: then they must be free to wade out.
 */
export function findRimWall(): boolean {
  aimAtLegs();
  probe.high = Math.max(origin.y + body.knee + RAY_SLACK, floor.y);
  probe.low = origin.y + SKIN;
  aimAlongStride(0);
  if (findGround(found)) return false;

  probe.low = body.y + RAY_SLACK;
  let free = 0;
  let length = 1;
  for (let round = 0; round < BISECTIONS; round++) {
    length /= 2;
    aimAlongStride(free + length);
    if (!findGround(found)) free += length;
  }
  aimAlongStride(free - length);
  probe.radius = 2 * length * (Math.abs(body.x - origin.x) + Math.abs(body.z - origin.z));
  const hasRim = findGround(found) && (found.x !== probe.x || found.z !== probe.z);

  // With no rim, floor and ceiling close in on each other, and the wall faces the way in which they part.
  const ceilingUp = Math.max(Math.abs(obstacle.normalY), SKIN);
  const x = hasRim ? probe.x - found.x : floor.normalX / floor.normalY + obstacle.normalX / ceilingUp;
  const z = hasRim ? probe.z - found.z : floor.normalZ / floor.normalY + obstacle.normalZ / ceilingUp;
  const isAgainstStride = x * (body.x - origin.x) + z * (body.z - origin.z) < 0;
  const wallX = isAgainstStride ? x : origin.x - body.x;
  const wallZ = isAgainstStride ? z : origin.z - body.z;
  const size = Math.sqrt(wallX * wallX + wallZ * wallZ);
  rimWall.normalX = wallX / size;
  rimWall.normalZ = wallZ / size;
  rimWall.triangle = floor.triangle;
  return true;
}

function aimAlongStride(share: number): void {
  probe.x = origin.x + (body.x - origin.x) * share;
  probe.z = origin.z + (body.z - origin.z) * share;
}
