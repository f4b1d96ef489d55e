import { addComponent, addEntity, hasComponent, removeComponent, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import {
  addCharacter,
  addSolid,
  chase,
  createLevel,
  flee,
  Goal,
  remainingPath,
  restoreCharacters,
  SteeringState,
  saveCharacters,
  setAvoidance,
  spawnCrowd,
  steerAlong,
  steerTo,
  stepCharacters,
  stop,
  teleport,
  wander,
} from '../../src/index.js';
import { walkersOf } from '../../systems/state/walkers.js';
import { barrier, block, floor, pen, screen, stairsToPlateau } from '../support/shapes.js';
import { addWalker, createYard, distance, placeOf, point, run } from './scenes.js';

const { Idle, Moving, Arrived, Stuck } = SteeringState;
const stateOf = (world, eid) => world.characters.Steering.state[eid];
const placesOf = (world, ids) => ids.map((eid) => placeOf(world, eid));
const within = (reach, x = 0) => ({ min: { x: x - reach, z: -reach }, max: { x: x + reach, z: reach } });

describe('going to a point', () => {
  test.each([
    [0.2, 60],
    [1.5, 60],
    [12, 60],
    [4, 10],
    [4, 240],
  ])('arrives at %d m/s and %d ticks a second', (speed, rate) => {
    const world = createYard(undefined, { dt: 1 / rate });
    const eid = addWalker(world, point(0, 0), { speed });
    steerTo(world, eid, point(3, 4));
    run(world, 5 / speed + 1.5, () => expect(stateOf(world, eid)).not.toBe(Stuck));
    expect(stateOf(world, eid)).toBe(Arrived);
    expect(distance(placeOf(world, eid), point(3, 4))).toBeLessThan(0.1);
  });

  test('gives a character without a motor the default one', () => {
    const world = createYard();
    const eid = addCharacter(world, addEntity(world), point(0, 0));
    steerTo(world, eid, point(50, 0));
    run(world, 1);
    expect(world.characters.Velocity.x[eid]).toBe(4);
  });

  test('is stuck at a wall, and moves on when the wall goes', () => {
    const world = createYard();
    const door = addSolid(world, addEntity(world), { shape: createLevel(barrier(1)) });
    const eid = addWalker(world, point(0, 0));
    steerTo(world, eid, point(9, 0));
    run(world, 4);
    expect(stateOf(world, eid)).toBe(Stuck);
    expect(world.characters.Steering.stuckTime[eid]).toBeCloseTo(3.5, 0);
    removeEntity(world, door);
    run(world, 0.5);
    expect(stateOf(world, eid)).toBe(Moving);
  });

  test('has not arrived under a goal on the storey above', () => {
    const world = createYard([floor(), floor({ y: 3 })]);
    const eid = addWalker(world, point(0, 0));
    steerTo(world, eid, point(2, 0, 3));
    run(world, 6);
    expect(stateOf(world, eid)).toBe(Stuck);
  });

  test('comes back when it is moved away', () => {
    const world = createYard();
    const eid = addWalker(world, point(0, 0));
    steerTo(world, eid, point(1, 0));
    run(world, 2);
    teleport(world, eid, 4, 0, 0);
    run(world, 3);
    expect(distance(placeOf(world, eid), point(1, 0))).toBeLessThan(0.1);
  });

  test('stops beside someone who stands on the goal', () => {
    const world = createYard();
    addCharacter(world, addEntity(world), point(3, 0));
    const eid = addWalker(world, point(0, 0));
    steerTo(world, eid, point(3, 0));
    run(world, 6);
    expect(stateOf(world, eid)).toBe(Arrived);
    expect(distance(placeOf(world, eid), point(3, 0))).toBeLessThan(1.1);
  });

  test.each([
    { what: 'settle round it', avoids: true, reach: 9, front: 4 },
    { what: 'pile up before it as a horde', avoids: false, reach: 20, front: -0.1 },
  ])('200 from one side $what, and stand still', ({ avoids, reach, front }) => {
    const world = createYard();
    const crowd = spawnCrowd(world, { count: 200, bounds: within(10, -25), motor: { speed: 2 } });
    for (const eid of crowd) {
      setAvoidance(world, eid, avoids);
      steerTo(world, eid, point(0, 0));
    }
    run(world, 90);
    const places = placesOf(world, crowd);
    expect(crowd.filter((eid) => stateOf(world, eid) !== Arrived)).toEqual([]);
    expect(Math.max(...places.map((place) => distance(place, point(0, 0))))).toBeLessThan(reach);
    expect(Math.max(...places.map(({ x }) => x))).toBeGreaterThan(front);
    run(world, 2);
    expect(placesOf(world, crowd)).toEqual(places);
  });
});

describe('following a path', () => {
  const square = [point(4, 0), point(4, 4), point(0, 4), point(0, 0)];

  test.each([
    { loop: false, visits: [0, 1, 2, 3], state: Arrived },
    { loop: true, visits: [0, 1, 2, 3, 0, 1], state: Moving },
  ])('visits its points in order (loop: $loop)', ({ loop, visits, state }) => {
    const world = createYard();
    const eid = addWalker(world, point(0, 0));
    steerAlong(world, eid, square, { loop });
    const seen = [];
    run(world, 13, () => {
      const waypoint = world.characters.Steering.waypoint[eid];
      if (seen.at(-1) !== waypoint) seen.push(waypoint);
    });
    expect(seen).toEqual(visits);
    expect(stateOf(world, eid)).toBe(state);
    expect(remainingPath(world, eid)).toEqual(loop ? [...square.slice(1), square[0]] : [square[3]]);
  });

  test('goes back for a waypoint when a shove has put a wall in its way', () => {
    const world = createYard([floor(), screen([-9, 1], [3, 1]), screen([-1, 1], [-1, -3])]);
    const eid = addWalker(world, point(0, 0));
    steerAlong(world, eid, [point(4, 0), point(4, 2), point(0, 2)]);
    run(world, 4.5);
    expect(world.characters.Steering.waypoint[eid]).toBe(2);
    teleport(world, eid, 1, 0, 0);
    run(world, 25);
    expect(distance(placeOf(world, eid), point(0, 2))).toBeLessThan(0.1);
  });

  test('holds one path per walker however often it is replaced, and none after removal', () => {
    const world = createYard();
    const eid = addWalker(world, point(0, 0));
    const { paths } = walkersOf(world.characters.internal);
    for (let order = 0; order < 100; order++) steerAlong(world, eid, square);
    expect(paths.size).toBe(1);
    removeEntity(world, eid);
    expect(paths.size).toBe(0);
    const heir = addWalker(world, point(0, 0));
    run(world, 1);
    expect([heir, placeOf(world, heir), stateOf(world, heir)]).toEqual([eid, point(0, 0), Idle]);
  });
});

describe('chasing and fleeing', () => {
  test('a chaser keeps up with its target, at the distance asked for', () => {
    const world = createYard();
    const [target, eid] = [addWalker(world, point(5, 0), { speed: 1 }), addWalker(world, point(0, 0), { speed: 3 })];
    steerTo(world, target, point(5, 6));
    chase(world, eid, target, { distance: 1 });
    run(world, 8);
    expect(stateOf(world, eid)).toBe(Arrived);
    expect(distance(placeOf(world, eid), placeOf(world, target))).toBeCloseTo(1.65, 0.5);
  });

  test.each([chase, flee])('%o ends with the target, although its id is reused', (order) => {
    const world = createYard();
    const [target, eid] = [addWalker(world, point(5, 0)), addWalker(world, point(0, 0))];
    order(world, eid, target);
    removeEntity(world, target);
    expect(addWalker(world, point(0, 5))).toBe(target);
    run(world, 1);
    expect([stateOf(world, eid), world.characters.Steering.target[eid]]).toEqual([Idle, 0]);
    expect(placeOf(world, eid)).toEqual(point(0, 0));
  });

  test('any entity with a position is a target', () => {
    const world = createYard();
    const [flag, eid] = [addEntity(world), addWalker(world, point(3, 0))];
    expect(() => chase(world, eid, flag)).toThrow('chase: target must be another entity that has Position, got 1');
    addComponent(world, flag, world.characters.Position);
    chase(world, eid, flag);
    run(world, 3);
    expect(distance(placeOf(world, eid), point(0, 0))).toBeLessThan(0.45);
  });

  test('one who flees runs along a drop, and rests at a safe distance', () => {
    const world = createYard([floor({ x: [-9, 3] })]);
    const [threat, eid] = [addWalker(world, point(0, 0)), addWalker(world, point(1, 0.1), { speed: 4 })];
    flee(world, eid, threat, { distance: 6 });
    run(world, 6);
    expect(stateOf(world, eid)).toBe(Arrived);
    expect(placeOf(world, eid).y).toBe(0);
    expect(distance(placeOf(world, eid), point(0, 0))).toBeCloseTo(7, 0);
  });
});

describe('wandering', () => {
  test.each([1.5, 6])('a crowd at %d m/s stays on a plinth half a metre high', (speed) => {
    const world = createYard([floor(), block({ x: [-5, 5], y: [0, 0.5], z: [-5, 5] })]);
    const crowd = spawnCrowd(world, { count: 30, bounds: { min: { y: 0.5 } }, motor: { speed } });
    for (const eid of crowd) wander(world, eid);
    const before = placesOf(world, crowd);
    run(world, 60);
    expect(placesOf(world, crowd).filter(({ y }) => y !== 0.5)).toEqual([]);
    expect(crowd.filter((eid, index) => distance(placeOf(world, eid), before[index]) > 1).length).toBeGreaterThan(24);
  });

  test('turns before it meets a wall or a table, and keeps up its pace', () => {
    const world = createYard([floor(), pen(4), block({ x: [1, 2], y: [0, 0.75], z: [-1, 1] })]);
    const eid = addWalker(world, point(0, 0));
    const { contacts, Velocity } = world.characters;
    wander(world, eid);
    let [bumps, metres] = [0, 0];
    run(world, 120, () => {
      bumps += contacts.count;
      metres += Math.hypot(Velocity.x[eid], Velocity.z[eid]) / 60;
    });
    expect(bumps / 7200).toBeLessThan(0.02);
    expect(metres).toBeGreaterThan(0.9 * 1.5 * 120);
  });

  test('takes stairs', () => {
    const world = createYard([floor(), stairsToPlateau(0, { steps: 10, rise: 0.18, run: 0.28 })]);
    const crowd = spawnCrowd(world, { count: 20, bounds: within(3, -4) });
    for (const eid of crowd) wander(world, eid);
    run(world, 4);
    expect(placesOf(world, crowd).filter(({ y }) => y > 1.7).length).toBeGreaterThan(2);
  });
});

describe('avoidance', () => {
  /** Sends two towards each other, and returns how far the first strays from its line and how often they bump. */
  function meet({ scenery = [floor()], offset = point(0, 0), body = {}, speed = 1.5, prepare = undefined }) {
    const world = createYard(scenery);
    const a = addWalker(world, point(-8, 0), { speed });
    const b = addWalker(world, point(8, offset.z, offset.y), { speed, ...body });
    steerTo(world, a, point(8, 0));
    steerTo(world, b, point(-8, offset.z, offset.y));
    prepare?.(world, a, b);
    const result = { stray: 0, bumps: 0, hasArrived: false };
    run(world, 16 / speed + 3, () => {
      result.stray = Math.max(result.stray, Math.abs(placeOf(world, a).z));
      result.bumps += world.characters.contacts.count;
    });
    return { ...result, hasArrived: stateOf(world, a) === Arrived };
  }

  test.each([{ speed: 1.5 }, { speed: 4 }, { speed: 7 }, { body: { radius: 1.2 } }, { body: { radius: 0.1 } }])(
    'two pass head-on without touching: %o',
    (scene) => expect(meet(scene)).toMatchObject({ bumps: 0, hasArrived: true }),
  );

  test.each([
    ['on another storey', { scenery: [floor(), floor({ y: 2 })], offset: point(0, 0, 2) }],
    ['behind a wall', { scenery: [floor(), screen([-9, 0.33], [9, 0.33])], offset: point(0, 0.66) }],
    ['that it does not collide with', { body: { mask: 0 } }],
  ])('ignores someone %s', (_, scene) => expect(meet(scene)).toEqual({ stray: 0, bumps: 0, hasArrived: true }));

  test.each([2, 3])('goes round a row of %d who stand in its way', (count) => {
    const world = createYard();
    for (let index = 0; index < count; index++) addWalker(world, point(0, 0.8 * (index - (count - 1) / 2)));
    const eid = addWalker(world, point(-3, 0));
    steerTo(world, eid, point(3, 0));
    run(world, 15);
    expect(stateOf(world, eid)).toBe(Arrived);
  });

  test('can be turned off', () => {
    const { stray, bumps } = meet({ prepare: (world, ...pair) => pair.map((eid) => setAvoidance(world, eid, false)) });
    expect(stray).toBe(0);
    expect(bumps).toBeGreaterThan(0);
  });

  test('does not step off a bridge to make way', () => {
    const world = createYard([floor({ z: [-0.25, 0.25] })]);
    const [a] = [-3, 0].map((x) => addWalker(world, point(x, 0)));
    steerTo(world, a, point(3, 0));
    run(world, 10);
    expect(placeOf(world, a).y).toBe(0);
  });
});

describe('orders', () => {
  test.each([stop, (world, eid) => removeComponent(world, eid, world.characters.Steering)])(
    'stopping hands the motor back to the game (%#)',
    (halt) => {
      const world = createYard();
      const eid = addWalker(world, point(0, 0));
      const { Motor, Velocity, Steering } = world.characters;
      steerTo(world, eid, point(9, 0));
      run(world, 1);
      halt(world, eid);
      Motor.moveZ[eid] = 1;
      run(world, 1);
      expect([Velocity.x[eid], Velocity.z[eid], Steering.goal[eid]]).toEqual([0, 1.5, Goal.None]);
    },
  );

  test('bad ones are refused and change nothing', () => {
    const world = createYard();
    const eid = addWalker(world, point(0, 0));
    expect(() => steerTo(world, 9, point(0, 0))).toThrow('steerTo: eid must be a character, got 9');
    expect(() => steerAlong(world, eid, [])).toThrow('steerAlong: points must be an array of at least one');
    expect(() => steerAlong(world, eid, [point(0, 0), { x: 1, z: 1 }])).toThrow('points[1]: y must be a finite number');
    expect(() => flee(world, eid, eid)).toThrow('flee: target must be another entity');
    expect(() => wander(world, eid, { seed: 0.5 })).toThrow('wander: seed must be a whole number, got 0.5');
    expect(hasComponent(world, eid, world.characters.Steering)).toBe(false);
  });
});

describe('determinism', () => {
  function createBustle() {
    const world = createYard([floor(), pen(9)]);
    return { world, crowd: spawnCrowd(world, { count: 100, bounds: within(8) }) };
  }

  function giveOrders({ world, crowd }) {
    for (const [index, eid] of crowd.entries()) {
      const other = crowd[(index + 1) % crowd.length];
      if (index % 5 === 0) wander(world, eid);
      if (index % 5 === 1) steerAlong(world, eid, [point(-6, 3), point(6, index / 20), point(0, -6)], { loop: true });
      if (index % 5 === 2) steerTo(world, eid, point(2, 2));
      if (index % 5 > 2) (index % 5 === 3 ? chase : flee)(world, eid, other);
    }
  }

  test('a save replays bit for bit, after other orders and in a fresh world', () => {
    const [first, fresh] = [createBustle(), createBustle()];
    giveOrders(first);
    run(first.world, 3);
    const saved = saveCharacters(first.world);
    run(first.world, 5);
    const expected = saveCharacters(first.world);
    for (const eid of first.crowd) steerAlong(first.world, eid, [point(1, 1)]);
    for (const { world } of [first, fresh]) {
      restoreCharacters(world, saved);
      run(world, 5);
      expect(Buffer.compare(saveCharacters(world), expected)).toBe(0);
    }
  });

  test('stepping one walker alone steers it as a whole tick does, and no other', () => {
    const [whole, alone] = [createBustle(), createBustle()];
    giveOrders(whole);
    run(whole.world, 2);
    const saved = saveCharacters(whole.world);
    const { wait } = whole.world.characters.Steering;
    const eid = Math.min(...whole.crowd.filter((each) => wait[each] < 0.02));
    const others = whole.crowd.filter((each) => each !== eid);
    restoreCharacters(alone.world, saved);
    const othersBefore = others.map((each) => wait[each]);
    stepCharacters(whole.world);
    stepCharacters(alone.world, undefined, { only: [eid] });
    const inputOf = ({ world }) => [world.characters.Motor.moveX[eid], world.characters.Motor.moveZ[eid]];
    expect(inputOf(alone)).toEqual(inputOf(whole));
    expect(others.map((each) => alone.world.characters.Steering.wait[each])).toEqual(othersBefore);
  });
});
