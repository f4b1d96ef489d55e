export { Mode } from '../components/collider.js';
export { GroundState } from '../components/ground.js';
export { Blocked } from '../components/status.js';
export { Goal, SteeringState } from '../components/steering.js';
export type { VectorComponent } from '../components/vector.js';
export * from '../levels/builder.js';
export { createLevel, type Level } from '../levels/level.js';
export type { Mesh, Vector } from '../levels/mesh.js';
export { meshFromThree, type ThreeOptions } from '../levels/three.js';
export { beginTickSystem } from '../systems/beginTick.js';
export { crowdSystem } from '../systems/crowd.js';
export { depenetrationSystem } from '../systems/depenetration.js';
export { groundSystem } from '../systems/ground.js';
export { characterSystems } from '../systems/index.js';
export { motorSystem } from '../systems/motor.js';
export { platformSystem } from '../systems/platform.js';
export type { Contacts } from '../systems/state/contacts.js';
export type { SurfaceSettings } from '../systems/state/internal.js';
export { steeringSystem } from '../systems/steering.js';
export { sweepSystem } from '../systems/sweep.js';
export { triggerSystem } from '../systems/trigger.js';
export type { TriggerEvents } from '../systems/triggers/state.js';
export type { Characters, CharacterWorld, System } from '../systems/world.js';
export { addCharacter, type CharacterOptions, type ColliderOptions } from './character.js';
export { eyeHeight, trySetHeight } from './crouch.js';
export { advanceFixedStep, createFixedStep, type FixedStep, interpolatePosition, interpolateYaw } from './fixedStep.js';
export { addImpulse, addMotor, type MotorOptions, setSurface } from './motor.js';
export {
  type CastHit,
  createCastHit,
  type RayQuery,
  raycast,
  type SphereCastQuery,
  sphereCast,
} from './queries/cast.js';
export {
  type BoxQuery,
  createOverlaps,
  type Overlaps,
  overlapBox,
  overlapSphere,
  type SphereQuery,
} from './queries/overlap.js';
export type { QueryFilter } from './queries/scope.js';
export { type RestoreOptions, restoreCharacters } from './save/restore.js';
export { type SaveOptions, saveCharacters } from './save/save.js';
export { addSolid, type SolidOptions, solidShape } from './solid.js';
export type { Bounds } from './spawn/floors.js';
export { type CrowdOptions, type Spread, spawnCrowd } from './spawn/index.js';
export {
  chase,
  flee,
  type PathOptions,
  remainingPath,
  setAvoidance,
  steerAlong,
  steerTo,
  stop,
  type TargetOptions,
  type WanderOptions,
  wander,
} from './steering.js';
export { type StepOptions, stepCharacters } from './step.js';
export { teleport } from './teleport.js';
export { addTrigger, isInTrigger, type TriggerOptions, triggerEvents } from './trigger.js';
export { type WorldOptions, withCharacters } from './world.js';
