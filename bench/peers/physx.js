// PxCapsuleController. This build loads only in a browser. Controllers meet in their manager, so no scene is simulated.
import loadPhysX from 'physx-js-webidl';
import { MAX_SLOPE, planMove, SKIN, STEP_HEIGHT } from './index.js';

const PhysX = await loadPhysX();
// Its types call these static, but they are on the prototype.
const functions = PhysX.PxTopLevelFunctions.prototype;
const version = functions.PHYSICS_VERSION;
const tolerances = new PhysX.PxTolerancesScale();
const foundation = functions.CreateFoundation(
  version,
  new PhysX.PxDefaultAllocator(),
  new PhysX.PxDefaultErrorCallback(),
);
const physics = functions.CreatePhysics(version, foundation, tolerances);

/** Metres: a shorter move is dropped. */
const LEAST_MOVE = 1e-4;
/** Bytes of three floats, or of three indices. */
const STRIDE = 12;

export function buildLevel({ positions, indices }) {
  const [vertices, corners, vertex] = [new PhysX.PxArray_PxVec3(), new PhysX.PxArray_PxU32(), new PhysX.PxVec3()];
  for (let at = 0; at < positions.length; at += 3)
    vertices.pushBack(Object.assign(vertex, { x: positions[at], y: positions[at + 1], z: positions[at + 2] }));
  for (const index of indices) corners.pushBack(index);
  const mesh = new PhysX.PxTriangleMeshDesc();
  Object.assign(mesh.points, { data: vertices.begin(), count: vertices.size(), stride: STRIDE });
  Object.assign(mesh.triangles, { data: corners.begin(), count: corners.size() / 3, stride: STRIDE });
  return new PhysX.PxTriangleMeshGeometry(functions.CreateTriangleMesh(new PhysX.PxCookingParams(tolerances), mesh));
}

export function createCrowd(level, { count }) {
  const scene = physics.createScene(
    Object.assign(new PhysX.PxSceneDesc(tolerances), {
      cpuDispatcher: functions.DefaultCpuDispatcherCreate(0),
      filterShader: functions.DefaultFilterShader(),
    }),
  );
  const material = physics.createMaterial(0.5, 0.5, 0);
  const ground = physics.createRigidStatic(new PhysX.PxTransform(PhysX.PxIDENTITYEnum.PxIdentity));
  ground.attachShape(physics.createShape(level, material, true));
  scene.addActor(ground);

  const manager = functions.CreateControllerManager(scene);
  const capsule = Object.assign(new PhysX.PxCapsuleControllerDesc(), {
    material,
    stepOffset: STEP_HEIGHT,
    slopeLimit: Math.cos(MAX_SLOPE),
    contactOffset: SKIN,
    climbingMode: PhysX.PxCapsuleClimbingModeEnum.eCONSTRAINED,
    nonWalkableMode: PhysX.PxControllerNonWalkableModeEnum.ePREVENT_CLIMBING_AND_FORCE_SLIDING,
  });
  const filters = new PhysX.PxControllerFilters();
  filters.mFilterFlags = new PhysX.PxQueryFlags(PhysX.PxQueryFlagEnum.eSTATIC);
  const below = PhysX.PxControllerCollisionFlagEnum.eCOLLISION_DOWN;
  const move = new PhysX.PxVec3();
  const walkers = [];

  return {
    add(slot, { x, y, z, radius, height }) {
      Object.assign(capsule, { radius, height: height - 2 * radius });
      Object.assign(capsule.position, { x, y: y + height / 2, z });
      walkers[slot] = { controller: manager.createController(capsule), height, rising: 0 };
    },
    remove: (slot) => walkers[slot].controller.release(),
    step(velocities, dt) {
      for (let slot = 0; slot < count; slot++) {
        const walker = walkers[slot];
        planMove(move, walker, velocities, slot, dt);
        if (walker.controller.move(move, LEAST_MOVE, dt, filters).isSet(below)) walker.rising = 0;
      }
    },
    read(soles) {
      for (let slot = 0; slot < count; slot++) {
        const centre = walkers[slot].controller.getPosition();
        soles[3 * slot] = centre.x;
        soles[3 * slot + 1] = centre.y - walkers[slot].height / 2;
        soles[3 * slot + 2] = centre.z;
      }
    },
  };
}
