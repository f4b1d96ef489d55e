import { addEntity, removeComponent, removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { createRandom } from '../../levels/random.js';
import {
  addTrigger,
  characterSystems,
  isInTrigger,
  Mode,
  stepCharacters,
  teleport,
  triggerSystem,
} from '../../src/index.js';
import { unposePoint } from '../support/judge.js';
import { between, createFlatWorld, readEvents, spawn } from './yard.js';

const LINE = { x: 5, y: 1, width: 0, height: 2, depth: 4 };

function setUp(shape = LINE, body = {}, options = {}) {
  const world = createFlatWorld(options);
  const eid = spawn(world, body);
  const zone = addTrigger(world, addEntity(world), shape);
  const tick = (only?) => readEvents(stepCharacters(world, undefined, { only }));
  const [enter, exit] = ['enter', 'exit'].map((word) => [eid, zone, word]);
  return { world, eid, zone, tick, enter, exit, ...world.characters };
}

test('triggerSystem runs last', () => expect(characterSystems.at(-1)).toBe(triggerSystem));

test('a walker enters when its side touches, and leaves when its back is clear', () => {
  const { world, eid, zone, tick, Velocity, Position } = setUp({ ...LINE, x: 5.01 });
  const log = [];
  Velocity.x[eid] = 3;
  for (let count = 0; count < 150; count++) {
    for (const [, , word] of tick()) log.push([word, Position.x[eid].toFixed(2), isInTrigger(world, eid, zone)]);
  }
  expect(log).toEqual([
    ['enter', '4.75', true],
    ['exit', '5.35', false],
  ]);
});

test.each([400, 5000])('at %i m/s it enters and leaves in one tick', (speed) => {
  const { eid, tick, enter, exit, Velocity } = setUp();
  Velocity.x[eid] = speed;
  expect([tick(), tick()]).toEqual([[enter, exit], []]);
});

test('a scripted character is swept, and so is a moving trigger', () => {
  const { eid, zone, tick, enter, exit, Position } = setUp(LINE, { mode: Mode.Scripted });
  Position.x[eid] = 10;
  expect([tick(), tick()]).toEqual([[enter, exit], []]);
  Position.x[zone] = 20;
  expect([tick(), tick()]).toEqual([[enter, exit], []]);
});

test('a scripted character is not swept over where it went before there was a trigger', () => {
  const world = createFlatWorld();
  world.characters.Position.x[spawn(world, { mode: Mode.Scripted })] = 10;
  stepCharacters(world);
  addTrigger(world, addEntity(world), LINE);
  expect(readEvents(stepCharacters(world))).toEqual([]);
});

test.each([Mode.Simulated, Mode.Scripted])('a teleport fires nothing in between (mode %i)', (mode) => {
  const { world, eid, zone, tick, enter, exit } = setUp(LINE, { mode });
  const jump = (who, x) => {
    teleport(world, who, x, 0, 0);
    return tick();
  };
  expect([jump(eid, 10), jump(zone, 20), jump(eid, 20), jump(eid, 0)]).toEqual([[], [], [enter], [exit]]);
});

test('removing either side gives an exit, even if its id is used again at once', () => {
  const { world, eid, zone, tick, enter, exit, Trigger } = setUp({ radius: 1 });
  expect(tick()).toEqual([enter]);
  removeEntity(world, eid);
  expect([spawn(world), isInTrigger(world, eid, zone), tick()]).toEqual([eid, false, [exit, enter]]);
  removeEntity(world, zone);
  expect([addTrigger(world, addEntity(world), { radius: 2 }), tick()]).toEqual([zone, [exit, enter]]);
  removeComponent(world, zone, Trigger);
  expect([tick(), tick()]).toEqual([[exit], []]);
});

test('masks and disabling count from the next tick', () => {
  const { eid, tick, enter, exit, Collider } = setUp({ radius: 1, mask: 2 });
  expect(tick()).toEqual([]);
  Collider.layer[eid] = 3;
  expect(tick()).toEqual([enter]);
  Collider.mode[eid] = Mode.Disabled;
  expect(tick()).toEqual([exit]);
});

test('those who sit a tick out stay inside', () => {
  const { world, eid, zone, tick, exit } = setUp({ radius: 3 });
  const other = spawn(world, { x: 1 });
  tick();
  teleport(world, eid, 9, 0, 0);
  expect([tick([other]), isInTrigger(world, eid, zone), tick([eid]), isInTrigger(world, other, zone)]).toEqual([
    [],
    true,
    [exit],
    true,
  ]);
});

test('a trigger on a character goes with it, and notices only others', () => {
  const world = createFlatWorld();
  const [guard, thief] = [addTrigger(world, spawn(world), { radius: 2 }), spawn(world, { x: 10, z: 1.5 })];
  world.characters.Velocity.x[guard] = 1200;
  expect(readEvents(stepCharacters(world))).toEqual([
    [thief, guard, 'enter'],
    [thief, guard, 'exit'],
  ]);
  expect(() => addTrigger(world, thief, { x: 1, radius: 1 })).toThrow('left out for a character or a solid');
});

test.each([
  ['Position', 'x', 0],
  ['Position', 'y', 1, { x: 0, y: 9 }],
  ['Position', 'z', 0, { x: 0, z: 9 }],
  ['Trigger', 'width', 12],
  ['Trigger', 'height', 20, { x: 0, y: 9 }],
  ['Trigger', 'depth', 20, { x: 0, z: 9 }],
  ['Trigger', 'radius', 6],
  ['Trigger', 'yaw', Math.PI / 2, { depth: 12 }],
])('among triggers that stand still, a change of %s.%s counts', (component, field, value, shape) => {
  const { world, zone, tick, enter } = setUp({ ...LINE, ...shape });
  for (let k = 0; k < 20; k++) addTrigger(world, addEntity(world), { x: 10 + k, z: 20, radius: 0.5 });
  expect([tick(), tick()]).toEqual([[], []]);
  world.characters[component][field][zone] = value;
  teleport(world, zone, ...['x', 'y', 'z'].map((axis) => world.characters.Position[axis][zone]));
  expect(tick()).toEqual([enter]);
});

test.each([1, 15])('of 20 triggers, %i are removed, and count again only once they are back', (count) => {
  const { world, eid, tick } = setUp();
  const addCoin = (coin) => addTrigger(world, coin, { radius: 1 });
  const coins = Array.from({ length: 20 }, () => addCoin(addEntity(world))).slice(0, count);
  tick();
  for (const coin of coins) removeComponent(world, coin, world.characters.Trigger);
  expect([tick(), tick()]).toEqual([coins.map((coin) => [eid, coin, 'exit']), []]);
  coins.forEach(addCoin);
  expect(tick()).toEqual(coins.map((coin) => [eid, coin, 'enter']));
});

test('a character who is in hundreds of triggers enters them in order of id', () => {
  const { world, eid, tick } = setUp();
  const random = createRandom(1);
  const zones = Array.from({ length: 300 }, () => addTrigger(world, addEntity(world), { x: random(), radius: 2 }));
  expect(tick()).toEqual(zones.map((zone) => [eid, zone, 'enter']));
});

test('a trigger with a bad value is reported, and spoils no other', () => {
  const errors = [];
  const { world, eid, zone, tick, enter, exit, Position } = setUp(
    { radius: 1 },
    {},
    { onInvalid: (error) => errors.push(error.message) },
  );
  tick();
  Position.y[zone] = Number.NaN;
  const other = addTrigger(world, addEntity(world), { radius: 1 });
  expect(tick()).toEqual([exit, [eid, other, 'enter']]);
  expect(errors).toEqual([expect.stringMatching(/^Entity 2: .*NaN/)]);
  Position.y[zone] = 0;
  expect(tick()).toEqual([enter]);
});

test('a trigger with a bad value may be removed when it is reported', () => {
  const onInvalid = (_, bad) => removeEntity(world, bad);
  const { world, eid, zone, tick, Position } = setUp({ radius: 1 }, {}, { onInvalid });
  const other = addTrigger(world, addEntity(world), { radius: 1 });
  Position.x[zone] = Number.NaN;
  expect([tick(), tick()]).toEqual([[[eid, other, 'enter']], []]);
});

test('a trigger with a bad value is reported again after a report that throws', () => {
  const onInvalid = (error) => {
    throw error;
  };
  const { zone, tick, Trigger } = setUp({ radius: 1 }, {}, { onInvalid });
  tick();
  Trigger.width[zone] = -1;
  expect(tick).toThrow('no size below 0');
  expect(tick).toThrow('no size below 0');
});

test.each([0, 1])(
  'triggers that are moved once, after %i ticks, end with as tight a tree as those placed there',
  (ticks) => {
    const sizeAfter = (isMoved) => {
      const { world, tick, Position } = setUp();
      const [random, elsewhere] = [createRandom(1), createRandom(2)];
      const draw = (source) => ({ x: between(source, -200, 200), z: between(source, -200, 200) });
      const places = Array.from({ length: 500 }, () => draw(random));
      const coins = places.map((place) =>
        addTrigger(world, addEntity(world), { ...(isMoved ? draw(elsewhere) : place), radius: 0.5 }),
      );
      if (ticks > 0) tick();
      for (const [k, coin] of coins.entries()) [Position.x[coin], Position.z[coin]] = [places[k].x, places[k].z];
      tick();
      tick();
      return world.characters.internal.triggers.size;
    };
    expect(sizeAfter(true) / sizeAfter(false)).toBeCloseTo(1);
  },
);

test.each([
  [undefined, 'without a box, radius must be'],
  [{ width: 1, height: 1 }, 'depth must be a number from 0 to 100000000, got undefined'],
  [{ radius: -1 }, 'radius must be'],
  [{ radius: 1, y: Number.NaN }, 'y must be a finite number, got NaN'],
  [{ radius: 1, yaw: '1' }, 'yaw must be a finite number, got "1"'],
  [{ radius: 1, mask: 0.5 }, 'mask must be'],
])('addTrigger refuses %j', (options, cause) => {
  const world = createFlatWorld();
  expect(() => addTrigger(world, addEntity(world), options)).toThrow(`addTrigger: ${cause}`);
});

test.each([1, 2, 3])('events agree with brute force while all come, go and move (seed %i)', (seed) => {
  const random = createRandom(seed);
  const world = createFlatWorld();
  const { Position, Trigger, Collider } = world.characters;
  const place = () => ({ x: between(random, -12, 12), y: between(random, 0, 3), z: between(random, -12, 12) });
  const read = (eid) => [Position.x[eid], Position.y[eid], Position.z[eid]];
  const size = () => between(random, 0, 5);
  const shape = () =>
    random() < 0.5 ? { radius: size() } : { width: size(), height: size(), depth: size(), yaw: size() };
  const [bodies, zones, told] = [[], [], new Set()];

  /** Metres between the two, a share of the way through the tick. */
  function gap(eid, zone, before, share) {
    const [feet, [x, y, z]] = [eid, zone].map((id) =>
      read(id).map((now, axis) => now + (before[id][axis] - now) * (1 - share)),
    );
    const [across, up, along] = unposePoint(feet, { x, y, z, yaw: Trigger.yaw[zone] });
    const [radius, half] = [Collider.radius[eid], Trigger.height[zone] / 2];
    const way = [
      Math.abs(across) - Trigger.width[zone] / 2,
      Math.max(up + radius - half, -half - (up + Collider.height[eid] - radius)),
      Math.abs(along) - Trigger.depth[zone] / 2,
    ];
    return Math.hypot(...way.map((part) => Math.max(part, 0))) - radius - Trigger.radius[zone];
  }

  let passages = 0;
  for (let tick = 0; tick < 40; tick++) {
    for (const list of [bodies, zones])
      if (list.length > 0) removeEntity(world, list.splice(random() * list.length, 1)[0]);
    const kept = new Set([...bodies, ...zones]);
    while (bodies.length < 10) bodies.push(spawn(world, { ...place(), mode: Mode.Scripted }));
    while (zones.length < 14 + (tick % 2)) zones.push(addTrigger(world, addEntity(world), { ...place(), ...shape() }));
    const before = Object.fromEntries([...bodies, ...zones].map((eid) => [eid, read(eid)]));
    for (const eid of [...bodies, ...zones]) {
      if (random() < 0.4) [Position.x[eid], Position.y[eid], Position.z[eid]] = Object.values(place());
    }
    const lasting = new Set([...told].filter((pair) => pair.split(' ').every((id) => kept.has(Number(id)))));
    const entered = new Set();
    for (const [eid, zone, word] of readEvents(stepCharacters(world))) {
      expect(told.has(`${eid} ${zone}`)).toBe(word === 'exit');
      if (word === 'exit') told.delete(`${eid} ${zone}`);
      else for (const set of [told, entered]) set.add(`${eid} ${zone}`);
    }
    const pairs = bodies.flatMap((eid) => zones.map((zone) => [eid, zone]));
    const inside = pairs.filter(([eid, zone]) => gap(eid, zone, before, 1) <= 0);
    expect(told).toEqual(new Set(inside.map((pair) => pair.join(' '))));
    expect(pairs.filter((pair) => isInTrigger(world, ...pair))).toEqual(inside);
    for (const [eid, zone] of pairs) {
      let [low, high] = [0, 1];
      while (high - low > 1e-4) {
        const third = (high - low) / 3;
        if (gap(eid, zone, before, low + third) < gap(eid, zone, before, high - third)) high -= third;
        else low += third;
      }
      const [least, pair] = [gap(eid, zone, before, low), `${eid} ${zone}`];
      if (Math.abs(least) > 0.01) expect(entered.has(pair)).toBe(least < 0 && !lasting.has(pair));
      if (entered.has(pair) && !told.has(pair)) passages++;
    }
  }
  expect(passages).toBeGreaterThan(50);
});
