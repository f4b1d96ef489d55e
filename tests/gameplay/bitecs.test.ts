import { addEntity, observe, onAdd, onRemove, query, removeEntity } from 'bitecs';
import {
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from 'bitecs/serialization';
import { expect, test } from 'vitest';
import { createRandom } from '../../levels/random.js';
import { addMotor, addSolid, addTrigger, characterSystems, chase, stepCharacters } from '../../src/index.js';
import {
  between,
  componentsOf,
  createFlatWorld,
  createYard,
  deck,
  play,
  readEvents,
  readState,
  spawn,
} from './yard.js';

const storesOf = (world) => componentsOf(world).map(([, component]) => component);
const PACKET = new ArrayBuffer(1 << 18);

test('motors, steering, solids and triggers take no memory until they are read, and are listed like the rest', () => {
  const world = createFlatWorld();
  spawn(world, { y: 1 });
  for (let tick = 0; tick < 60; tick++) for (const system of characterSystems) system(world);
  const { motors, walkerRoster, solidRoster, triggerRoster } = world.characters.internal;
  const rosters = [motors, walkerRoster, solidRoster, triggerRoster];
  expect(rosters.filter(({ component }) => component)).toEqual([]);
  const stores = storesOf(world);
  for (const { component } of rosters) expect(stores).toContain(component);
  expect(storesOf(world).every((store, index) => store === stores[index])).toBe(true);
});

test("bitECS's SoA serializer carries every field", () => {
  const [from, to] = [createYard(), createYard()];
  play(from, 60, 1);
  const ids = [...query(from.world, [from.world.characters.Position])];
  createSoADeserializer(storesOf(to.world))(createSoASerializer(storesOf(from.world), { buffer: PACKET })(ids));
  expect(readState(to.world)).toEqual(readState(from.world));
});

test("bitECS's snapshots make working characters and triggers under other ids", () => {
  const [from, to] = [createFlatWorld(), createFlatWorld()];
  const prey = spawn(from, { x: 30, mode: 'scripted' });
  const hunter = spawn(from, { x: 20 });
  chase(from, hunter, prey);
  const zone = addTrigger(from, addEntity(from), { x: 24, radius: 1 });
  const ids = new Map([prey, hunter, zone].reverse().map((eid) => [eid, addEntity(to)]));
  createSnapshotDeserializer(to, storesOf(to))(createSnapshotSerializer(from, storesOf(from), PACKET)(), ids);
  expect(to.characters.Steering.target[ids.get(hunter)]).toBe(ids.get(prey));
  const events = Array.from({ length: 120 }, () => readEvents(stepCharacters(to))).flat();
  expect(events).toEqual(['enter', 'exit'].map((word) => [ids.get(hunter), ids.get(zone), word]));
});

test("observers see a trigger's values when it is added, and see it go", () => {
  const world = createFlatWorld();
  const { Trigger, Position } = world.characters;
  const seen = new Set();
  observe(world, onAdd(Trigger), (eid) => seen.add(`added at ${Position.x[eid]}, radius ${Trigger.radius[eid]}`));
  observe(world, onRemove(Trigger), (eid) => seen.add(`removed ${eid}`));
  removeEntity(world, addTrigger(world, addEntity(world), { x: 3, radius: 2 }));
  expect([...seen]).toEqual(['added at 3, radius 2', 'removed 1']);
});

test.each([1, 2, 3])('after constant spawning and removal, reused ids act like new ones (seed %i)', (seed) => {
  function populate(world, random, eid) {
    const [x, z, kind] = [between(random, -4, 4), between(random, -4, 4), random()];
    if (kind < 0.2) addSolid(world, eid, { shape: deck, x, z, yaw: x });
    else if (kind < 0.4) addTrigger(world, eid, { x, z, radius: 2 });
    else {
      spawn(world, { x, y: 0.3, z, radius: 0.2 + kind / 4 }, eid);
      if (kind < 0.8) world.characters.Motor.moveX[addMotor(world, eid)] = -Math.sign(x);
    }
    return eid;
  }
  function tick(world) {
    const { Solid, Ground, Status, Collider } = world.characters;
    const solids = [...query(world, [Solid])];
    for (const eid of solids) Solid.yaw[eid] += 0.05;
    stepCharacters(world);
    const references = [...query(world, [Collider])].flatMap((eid) => [Ground.entity[eid], Status.crusher[eid]]);
    expect(references.filter((eid) => eid !== 0 && !solids.includes(eid))).toEqual([]);
    return readEvents(world);
  }

  const random = createRandom(seed);
  const [used, fresh] = [createFlatWorld({ capacity: 64 }), createFlatWorld({ capacity: 64 })];
  const ids = Array.from({ length: 30 }, () => populate(used, random, addEntity(used)));
  for (let round = 0; round < 300; round++) {
    removeEntity(used, ids[Math.floor(random() * ids.length)]);
    populate(used, random, addEntity(used));
    tick(used);
  }
  for (const eid of ids) removeEntity(used, eid);
  tick(used);
  const [second, first] = [used, fresh].map((world) => {
    const again = createRandom(seed);
    for (const _ of ids) addEntity(world);
    for (const eid of ids) populate(world, again, eid);
    return [Array.from({ length: 60 }, () => tick(world)), readState(world)];
  });
  expect(second).toEqual(first);
});
