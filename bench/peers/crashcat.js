// Its kinematic character controller, with inner bodies.
import * as crashcat from 'crashcat';
import { GRAVITY, MAX_SLOPE, SKIN, STEP_HEIGHT, shareShapes } from './index.js';

const { kcc } = crashcat;
crashcat.registerAll();

export const buildLevel = ({ positions, indices }) =>
  crashcat.triangleMesh.create({ positions: [...positions], indices: [...indices] });

const shapeOf = shareShapes((radius, halfSpine) =>
  crashcat.capsule.create({ radius, halfHeightOfCylinder: halfSpine }),
);

export function createCrowd(level, { count, dt: firstDt }) {
  // The layers are left unpaired. Characters go by their filter, and the world's own update then has nothing to test.
  const settings = crashcat.createWorldSettings();
  const addLayer = () => crashcat.addObjectLayer(settings, crashcat.addBroadphaseLayer(settings));
  const [levelLayer, characterLayer] = [addLayer(), addLayer()];
  const world = crashcat.createWorld(settings);
  crashcat.rigidBody.create(world, { shape: level, objectLayer: levelLayer, motionType: crashcat.MotionType.STATIC });
  const everything = crashcat.filter.create(world.settings.layers);
  const stepping = kcc.createDefaultUpdateSettings();
  stepping.walkStairsStepUp[1] = STEP_HEIGHT;
  stepping.stickToFloorStepDown[1] = -STEP_HEIGHT;
  const gravity = [0, -GRAVITY, 0];
  const characters = [];
  const halfHeights = new Float64Array(count);

  return {
    add(slot, body) {
      const shape = shapeOf(body);
      halfHeights[slot] = body.height / 2;
      const options = {
        shape,
        innerRigidBody: { shape, objectLayer: characterLayer },
        supportingVolumePlane: [0, 1, 0, halfHeights[slot] - body.radius],
        maxSlopeAngle: MAX_SLOPE,
        characterPadding: SKIN,
      };
      characters[slot] = kcc.create(options, [body.x, body.y + halfHeights[slot], body.z], [0, 0, 0, 1]);
      kcc.add(world, characters[slot]);
    },
    remove: (slot) => kcc.remove(world, characters[slot]),
    prepare: () => crashcat.updateWorld(world, undefined, firstDt),
    step(velocities, dt) {
      for (let slot = 0; slot < count; slot++) {
        const character = characters[slot];
        const velocity = character.linearVelocity;
        if (character.ground.state === kcc.GroundState.ON_GROUND) velocity[1] = 0;
        velocity[0] = velocities[2 * slot];
        velocity[1] -= GRAVITY * dt;
        velocity[2] = velocities[2 * slot + 1];
        kcc.update(world, character, dt, gravity, stepping, undefined, everything);
      }
      crashcat.updateWorld(world, undefined, dt);
    },
    read(soles) {
      for (let slot = 0; slot < count; slot++) {
        const { position } = characters[slot];
        soles[3 * slot] = position[0];
        soles[3 * slot + 1] = position[1] - halfHeights[slot];
        soles[3 * slot + 2] = position[2];
      }
    },
  };
}
