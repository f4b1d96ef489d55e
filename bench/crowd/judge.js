// How well a peer did the work, from its positions alone. The geometry is three-mesh-bvh's, not surefoot's.
import { DoubleSide, Ray, Vector3 } from 'three';
import { MOST_TRACKED } from './measure.js';
import { createBodyGrid, overlapOf } from './places.js';

/** Replaces a run's tracks by `overlap` in millimetres, how many `tunnelled`, and the speed really `walked`, in m/s. */
export function judge(work, tree, { tracks, snapshots, firstTimed, ...run }) {
  const overlap = 1000 * Math.max(...snapshots.map((soles) => deepestOverlap(work.bodies, soles)));
  const tracked = Math.min(work.count, MOST_TRACKED);
  const [ray, end] = [new Ray(), new Vector3()];
  let [tunnelled, metres, strides] = [0, 0, 0];
  for (let slot = 0; slot < tracked; slot++) {
    let hasCrossed = false;
    for (let tick = 0; tick < run.ticks; tick++) {
      const start = ray.origin.fromArray(tracks, 3 * (tick * tracked + slot));
      // It was put back, which is no stride.
      if (!(start.y > work.fallenBelow)) continue;
      const stride = ray.direction.subVectors(end.fromArray(tracks, 3 * ((tick + 1) * tracked + slot)), start);
      if (tick >= firstTimed) {
        metres += Math.hypot(stride.x, stride.z);
        strides++;
      }
      const length = stride.length();
      if (hasCrossed || !(length > 0)) continue;
      start.y += work.bodies[slot].height / 2;
      stride.divideScalar(length);
      hasCrossed = crosses(tree, ray, length);
    }
    if (hasCrossed) tunnelled++;
  }
  return { ...run, overlap, tunnelled, walked: metres / strides / work.dt };
}

const crosses = (tree, ray, length) => tree.raycastFirst(ray, DoubleSide, 0, length) !== null;

function deepestOverlap(bodies, soles) {
  const grid = createBodyGrid();
  let deepest = 0;
  bodies.forEach(({ radius, height }, slot) => {
    const body = { x: soles[3 * slot], y: soles[3 * slot + 1], z: soles[3 * slot + 2], radius, height };
    for (const other of grid.near(body)) deepest = Math.max(deepest, overlapOf(body, other));
    grid.add(body);
  });
  return deepest;
}
