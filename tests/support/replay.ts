// A seeded run with some of everything in it, boiled down to a hash. It needs nothing of Node, so browsers run it too.
import { addEntity, createWorld } from 'bitecs';
import { createRandom } from '../../levels/random.js';
import { cos, sin } from '../../levels/trig.js';
import * as source from '../../src/index.js';

const { box, heightfield, merge, ramp, stairs } = source;

/** What `replay()` gives in every engine. It changes only when the simulation is meant to. */
export const PINNED_HASH = '9b458073';

function buildPark(between) {
  const heightAt = (x, z) => 0.8 * sin(x / 3) * cos(z / 4) + 0.1 * sin(2 * x + z);
  const props = Array.from({ length: 24 }, (_, k) => {
    const place = { x: between(-13, 13), y: -1, z: between(-13, 13), yaw: between(0, 6) };
    const size = { width: between(1, 3), depth: between(1, 4), height: between(1, 3) };
    return [box, ramp, (options) => stairs({ ...options, steps: 9 })][k % 3]({ ...place, ...size });
  });
  const rug = heightfield({
    x: 5,
    y: 1,
    width: 3,
    depth: 3,
    columns: 60,
    rows: 60,
    heightAt: (x, z) => 0.01 * sin(40 * x) * sin(40 * z),
  });
  const hall = box({ y: -3, width: 30, depth: 30, height: 12 });
  return merge([heightfield({ width: 32, depth: 32, columns: 24, rows: 24, heightAt }), rug, hall, ...props]);
}

/** Returns the hash of every position after every tick. `beforeTick` may meddle with the world's caches. */
export function replay({ seed = 1, ticks = 300, solidCount = 4, beforeTick = (_world) => {}, surefoot = source } = {}) {
  const { createLevel } = surefoot;
  const random = createRandom(seed);
  const between = (low, high) => low + (high - low) * random();
  const world = surefoot.withCharacters(createWorld(), { level: createLevel(buildPark(between)), capacity: 256 });
  const { Position, Velocity, Motor, Solid, Ground, Status, contacts } = world.characters;
  const shapes = [box({ width: 4, depth: 1, height: 2 }), heightfield({ width: 6, depth: 6, columns: 8, rows: 8 })].map(
    createLevel,
  );
  const solids = Array.from({ length: solidCount }, (_, k) =>
    surefoot.addSolid(world, addEntity(world), { shape: shapes[k % 2], x: 7 * k - 10, y: k % 2, z: between(-9, 9) }),
  );
  const walkers = Array.from({ length: 100 }, (_, k) => {
    const radius = between(0.15, 0.45);
    const body = { radius, height: radius * between(3, 6), maxSlope: between(0.6, 1.1), strength: k % 2 };
    const eid = surefoot.addCharacter(world, addEntity(world), {
      x: 2.6 * (k % 10) - 12,
      y: 3.2,
      z: 2.6 * Math.floor(k / 10) - 12,
      ...body,
    });
    return surefoot.addMotor(world, eid, { speed: k % 10 === 0 ? 15 : between(1, 5) });
  });

  let hash = 0x811c9dc5;
  const bits = new DataView(new ArrayBuffer(8));
  const mix = (value) => {
    bits.setFloat64(0, value);
    for (let byte = 0; byte < 8; byte++) hash = Math.imul(hash ^ bits.getUint8(byte), 0x01000193);
  };
  for (let tick = 0; tick < ticks; tick++) {
    for (const eid of walkers) {
      if (random() < 0.02)
        [Motor.moveX[eid], Motor.moveZ[eid]] = random() < 0.2 ? [0, 0] : [between(-1, 1), between(-1, 1)];
      if (random() < 0.003) Motor.jump[eid] = 1;
      if (random() < 0.002) surefoot.trySetHeight(world, eid, between(0.9, 2));
    }
    for (const [k, solid] of solids.entries()) {
      Solid.yaw[solid] += 0.01 * k;
      Position.z[solid] += 0.05 * sin(tick / 40 + k);
      Position.y[solid] += 0.01 * cos(tick / 30);
    }
    beforeTick(world);
    surefoot.stepCharacters(world);
    const fields = [
      Position.x,
      Position.y,
      Position.z,
      Velocity.x,
      Velocity.y,
      Velocity.z,
      Ground.state,
      Ground.normalY,
      Ground.stepped,
      Status.blocked,
      Status.crushed,
    ];
    for (const field of fields) for (const eid of walkers) mix(field[eid]);
    mix(contacts.count);
  }
  return (hash >>> 0).toString(16).padStart(8, '0');
}
