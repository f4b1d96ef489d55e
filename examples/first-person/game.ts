// The rules of the game. They run at 60 ticks a second, whatever the display's rate.
import { addEntity, createWorld } from 'bitecs';
import {
  addCharacter,
  addImpulse,
  addMotor,
  addSolid,
  addTrigger,
  advanceFixedStep,
  createCastHit,
  createFixedStep,
  createLevel,
  eyeHeight,
  GroundState,
  interpolatePosition,
  interpolateYaw,
  isInTrigger,
  meshFromThree,
  raycast,
  stepCharacters,
  trySetHeight,
  wander,
  withCharacters,
} from 'surefoot';
import { MathUtils, type Object3D, PerspectiveCamera, Vector3 } from 'three';
import { createDoor, createDummy, createLift, createSky, createYard, ROOF, SURFACES, type Surface } from './scene.js';

export interface Input {
  /** From -1 to 1, as the camera sees it. */
  right: number;
  forward: number;
  jump: boolean;
  crouch: boolean;
}

/** Metres. */
const STANDING = 1.8;
const CROUCHING = 1.1;
const STRIDE = 1.4;
/** Metres that the camera may trail the centre of the head sphere by. It stays inside, and so out of the walls. */
const MOST_LAG = 0.2;

const levelOf = (object: Object3D) => createLevel(meshFromThree(object, { surface: (mesh) => mesh.userData.surface }));
const approach = (value: number, goal: number, most: number) => value + MathUtils.clamp(goal - value, -most, most);

export function createGame(onFootstep: (surface: Surface) => void) {
  const yard = createYard();
  const scene = createSky().add(yard);
  const world = withCharacters(createWorld(), { level: levelOf(yard), capacity: 64 });
  const { Position, Velocity, Collider, Ground, Motor, Solid, dt } = world.characters;
  const clock = createFixedStep();

  const models = new Map<number, Object3D>();
  function addModel(model: Object3D): number {
    const eid = addEntity(world);
    models.set(eid, model);
    scene.add(model);
    return eid;
  }
  const addMover = (model: Object3D, x: number, z: number) =>
    addSolid(world, addModel(model), { shape: levelOf(model), x, z });
  const addDummy = (x: number, z: number) =>
    addMotor(world, addCharacter(world, addModel(createDummy()), { x, y: 0.1, z }), { speed: 1 });

  const door = addMover(createDoor(), -1, -4.2);
  const lift = addMover(createLift(), 5.6, -2.85);
  const porch = addTrigger(world, addEntity(world), { y: 1, z: -4.2, width: 3, height: 2, depth: 6 });
  addDummy(0, -9);
  for (const x of [-3, 2.5, 9]) wander(world, addDummy(x, 0));

  const player = addCharacter(world, addEntity(world), { x: 0, y: 0, z: 10, strength: 1 });
  addMotor(world, player, { speed: 3.5 });
  const camera = new PerspectiveCamera(65, 1, 0.05, 100);
  camera.rotation.order = 'YXZ';

  let seconds = 0;
  let walked = 0;
  /** Metres from the soles up to the camera, after this tick and the one before. */
  let eye = eyeHeight(world, player);
  let previousEye = eye;

  function tick({ right, forward, jump, crouch }: Input): void {
    const [sin, cos] = [Math.sin(camera.rotation.y), Math.cos(camera.rotation.y)];
    Motor.moveX[player] = right * cos - forward * sin;
    Motor.moveZ[player] = -right * sin - forward * cos;
    Motor.jump[player] = Number(jump);
    // Without room to stand, the player stays down. Either way the height changes bit by bit, for the camera's sake.
    const height = Collider.height[player];
    const stands = !crouch && trySetHeight(world, player, STANDING);
    trySetHeight(world, player, approach(height, stands ? STANDING : CROUCHING, 4 * dt));

    // A solid is moved by writing its pose. It carries its riders, and pushes whoever is in its way.
    seconds += dt;
    Solid.yaw[door] = approach(Solid.yaw[door], isInTrigger(world, player, porch) ? Math.PI / 2 : 0, 2.5 * dt);
    Position.y[lift] = MathUtils.clamp(ROOF * (0.5 - 0.7 * Math.cos(0.6 * seconds)), 0.05, ROOF);

    stepCharacters(world);

    // The body takes a step at once. The camera stays behind, and catches up.
    const head = eyeHeight(world, player);
    previousEye = eye;
    eye = MathUtils.damp(eye - Ground.stepped[player], head, 14, dt);
    eye = MathUtils.clamp(eye, head - MOST_LAG, head + MOST_LAG);

    if (Ground.state[player] === GroundState.Grounded)
      walked += Math.hypot(Velocity.x[player], Velocity.z[player]) * dt;
    if (walked > STRIDE || Ground.landingSpeed[player] > 2) {
      walked = 0;
      onFootstep(SURFACES[Ground.surface[player]]);
    }
  }

  /** Runs the ticks that are due after `elapsed` seconds, and poses the scene between the last two. */
  function update(elapsed: number, input: Input): void {
    advanceFixedStep(world, clock, elapsed, () => tick(input));
    for (const [eid, model] of models) interpolatePosition(world, eid, clock.alpha, model.position);
    models.get(door)?.rotation.set(0, interpolateYaw(world, door, clock.alpha), 0);
    interpolatePosition(world, player, clock.alpha, camera.position);
    camera.position.y += MathUtils.lerp(previousEye, eye, clock.alpha);
  }

  const hit = createCastHit();

  /** Fires along the line of sight, and says what it struck. */
  function shoot(): string {
    const direction = camera.getWorldDirection(new Vector3());
    if (!raycast(world, { origin: camera.position, direction, ignore: player }, hit)) return 'the sky';
    const isCharacter = hit.triangle < 0;
    if (isCharacter) addImpulse(world, hit.entity, 6 * direction.x, 3, 6 * direction.z);
    return `${isCharacter ? 'a dummy' : SURFACES[hit.surface]} at ${hit.distance.toFixed(1)} m`;
  }

  return { world, player, scene, camera, update, shoot };
}
