import { sizeOf } from '../debug/geometry/pieces.js';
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
  const { x, z } = sizeOf(level);
  return createNavMesh(level, {
    ...toCollider(body),
    voxelSize: Math.max(body.radius / 2, Math.sqrt((x * z) / MOST_COLUMNS)),
  });
});
