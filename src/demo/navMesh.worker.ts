import { MAX_X, MAX_Z, MIN_X, MIN_Z } from '../../levels/tree.js';
import type { Level } from '../index.js';
import { createNavMesh } from '../navigation/index.js';
import { serve } from './job.js';
import { type Body, toCollider } from './settings.js';

export interface NavMeshRequest {
  level: Level;
  body: Body;
}

/** Voxels seen from above. A wide level is sampled more coarsely, so that the wait stays at seconds. */
const MOST_COLUMNS = 2_000_000;

serve(({ level, body }: NavMeshRequest) => {
  const { boxes } = level.tree;
  const area = (boxes[MAX_X] - boxes[MIN_X]) * (boxes[MAX_Z] - boxes[MIN_Z]);
  return createNavMesh(level, {
    ...toCollider(body),
    voxelSize: Math.max(body.radius / 2, Math.sqrt(area / MOST_COLUMNS)),
  });
});
