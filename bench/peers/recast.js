// DetourCrowd. Agents slide on a navmesh and are pushed apart: there is no gravity, and no body meets the level.
import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { MAX_SLOPE, STEP_HEIGHT } from './index.js';

await init();

/** Metres. */
const VOXEL = { width: 0.15, height: 0.05 };
const AGENT = { radius: 0.3, height: 1.8 };
const [OBSTACLE_AVOIDANCE, SEPARATION] = [2, 4];
/** Takes each velocity at once, as the other peers do. */
const DRIVEN = { updateFlags: 0, maxSpeed: 1000, maxAcceleration: 1e6, collisionQueryRange: 1 };
const STEERED = { updateFlags: OBSTACLE_AVOIDANCE | SEPARATION, maxAcceleration: 30, separationWeight: 1 };

export function buildLevel({ positions, indices }) {
  const { navMesh, error } = generateSoloNavMesh(positions, indices, {
    cs: VOXEL.width,
    ch: VOXEL.height,
    maxEdgeLen: 80,
    walkableSlopeAngle: (MAX_SLOPE * 180) / Math.PI,
    walkableRadius: Math.round(AGENT.radius / VOXEL.width),
    walkableHeight: Math.round(AGENT.height / VOXEL.height),
    walkableClimb: Math.round(STEP_HEIGHT / VOXEL.height),
  });
  if (!navMesh) throw new Error(error);
  return navMesh;
}

export function createCrowd(navMesh, { count, bodies, speed, steers }) {
  const maxAgentRadius = bodies.reduce((most, { radius }) => Math.max(most, radius), 0);
  const crowd = new Crowd(navMesh, { maxAgents: count, maxAgentRadius });
  const manner = steers ? { ...STEERED, maxSpeed: speed } : DRIVEN;
  const walkers = [];
  return {
    add(slot, { x, y, z, radius, height }) {
      const agent = crowd.addAgent({ x, y, z }, { radius, height, ...manner });
      walkers[slot] = { agent, requested: { x: 0, y: 0, z: 0 } };
    },
    remove: (slot) => crowd.removeAgent(walkers[slot].agent),
    step(velocities, dt) {
      for (let slot = 0; slot < count; slot++) {
        const { agent, requested } = walkers[slot];
        if (requested.x === velocities[2 * slot] && requested.z === velocities[2 * slot + 1]) continue;
        requested.x = velocities[2 * slot];
        requested.z = velocities[2 * slot + 1];
        agent.requestMoveVelocity(requested);
      }
      crowd.update(dt);
    },
    read(soles) {
      for (let slot = 0; slot < count; slot++) {
        const { raw } = walkers[slot].agent;
        for (let axis = 0; axis < 3; axis++) soles[3 * slot + axis] = raw.get_npos(axis);
      }
    },
  };
}
