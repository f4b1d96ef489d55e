// KinematicCharacterController, in the SIMD build. Colliders with no body are its cheapest characters.
import Rapier from '@dimforge/rapier3d-simd-compat';
import { GRAVITY, MAX_SLOPE, planMove, SKIN, STEP_HEIGHT } from './index.js';

await Rapier.init();

/** With the default nudge it catches on the floor, and spends more rounds on it. */
const NORMAL_NUDGE = 0.01;
/** Metres of free tread that a step needs. */
const LEAST_TREAD = 0.1;

export const buildLevel = ({ positions, indices }) =>
  Rapier.ColliderDesc.trimesh(positions, indices, Rapier.TriMeshFlags.FIX_INTERNAL_EDGES);

function createWorld(level) {
  const world = new Rapier.World({ x: 0, y: -GRAVITY, z: 0 });
  world.createCollider(level);
  // A collider is found only after a step.
  world.step();
  return world;
}

export function createCrowd(level, { count }) {
  const world = createWorld(level);
  const controller = world.createCharacterController(SKIN);
  controller.setNormalNudgeFactor(NORMAL_NUDGE);
  controller.setMaxSlopeClimbAngle(MAX_SLOPE);
  controller.setMinSlopeSlideAngle(MAX_SLOPE);
  controller.enableAutostep(STEP_HEIGHT, LEAST_TREAD, false);
  controller.enableSnapToGround(STEP_HEIGHT);
  const walkers = [];
  const move = { x: 0, y: 0, z: 0 };

  return {
    add(slot, { x, y, z, radius, height }) {
      const centre = { x, y: y + height / 2, z };
      const capsule = Rapier.ColliderDesc.capsule(height / 2 - radius, radius).setTranslation(x, centre.y, z);
      walkers[slot] = { collider: world.createCollider(capsule), centre, height, rising: 0 };
    },
    remove: (slot) => world.removeCollider(walkers[slot].collider, false),
    prepare: () => world.step(),
    step(velocities, dt) {
      for (let slot = 0; slot < count; slot++) {
        const walker = walkers[slot];
        planMove(move, walker, velocities, slot, dt);
        controller.computeColliderMovement(walker.collider, move);
        controller.computedMovement(move);
        if (controller.computedGrounded()) walker.rising = 0;
        walker.centre.x += move.x;
        walker.centre.y += move.y;
        walker.centre.z += move.z;
        walker.collider.setTranslation(walker.centre);
      }
      world.step();
    },
    read(soles) {
      for (let slot = 0; slot < count; slot++) {
        const { centre, height } = walkers[slot];
        soles[3 * slot] = centre.x;
        soles[3 * slot + 1] = centre.y - height / 2;
        soles[3 * slot + 2] = centre.z;
      }
    },
  };
}

export function createRaycaster(mesh) {
  const world = createWorld(buildLevel(mesh));
  // `castRay` reads only `origin` and `dir`.
  const ray = new Rapier.Ray();
  return ({ origin, direction, maxDistance }) => {
    ray.origin = origin;
    ray.dir = direction;
    return world.castRay(ray, maxDistance, true) !== null;
  };
}
