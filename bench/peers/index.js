// Who races. Each adapter in this folder exports:
//
//   buildLevel(mesh)             whatever the library makes of a triangle mesh
//   createCrowd(level, work)     { add(slot, body), remove(slot), prepare?(), step(velocities, dt), read(soles) }
//
// A body is { x, y, z, radius, height }, with y at the soles. `velocities` holds x and z for each slot, and gravity is
// the adapter's job. `read` writes x, y and z for each slot. `prepare` runs once, when everyone has been added.

/**
 * `warmUp` and `limit` are seconds: of a throwaway run, and of the real one. WebAssembly is optimised in the background,
 * which takes longer than JavaScript does. `against` is the run of surefoot that the peer is compared with.
 */
export const PEERS = {
  surefoot: { title: 'surefoot', warmUp: 1 },
  jolt: { title: 'Jolt', warmUp: 2.5, limit: 10, against: 'surefoot' },
  rapier: { title: 'Rapier', warmUp: 2, limit: 1.5, against: 'surefoot', mostCharacters: 10_000 },
  crashcat: { title: 'crashcat', warmUp: 1.5, limit: 1.5, against: 'surefoot', mostCharacters: 10_000 },
  bvh: { title: 'three-mesh-bvh', warmUp: 0.7, limit: 2, against: 'surefoot' },
  recast: { title: 'Recast', warmUp: 0.7, limit: 6, against: 'surefoot', widestLevel: 200 },
  chromium: { title: 'surefoot in Chromium', adapter: 'surefoot', warmUp: 1, inBrowser: true },
  physx: { title: 'PhysX', warmUp: 1.5, limit: 2, against: 'chromium', inBrowser: true, mostCharacters: 10_000 },
};

// The settings that all share, in metres, seconds and radians.
export const GRAVITY = 20;
export const STEP_HEIGHT = 0.35;
export const MAX_SLOPE = (50 * Math.PI) / 180;
/** The gap that the physics engines keep round a character. */
export const SKIN = 0.02;

/** Wraps `create(radius, halfSpine)`, so that bodies of one size share one shape. */
export function shareShapes(create) {
  const shapes = new Map();
  return ({ radius, height }) => {
    const size = `${radius} ${height}`;
    if (!shapes.has(size)) shapes.set(size, create(radius, height / 2 - radius));
    return shapes.get(size);
  };
}

/** For a controller that takes a move and knows no gravity: lets a walker fall, and writes this tick's `move`. */
export function planMove(move, walker, velocities, slot, dt) {
  walker.rising -= GRAVITY * dt;
  move.x = velocities[2 * slot] * dt;
  move.y = walker.rising * dt;
  move.z = velocities[2 * slot + 1] * dt;
}
