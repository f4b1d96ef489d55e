// What a game can read after a tick: why a move was blocked, and what a camera needs.
import { describe, expect, test } from 'vitest';
import {
  Blocked,
  beginTickSystem,
  createLevel,
  crowdSystem,
  eyeHeight,
  heightfield,
  stepCharacters,
  sweepSystem,
  trySetHeight,
} from '../../src/index.js';
import '../support/matchers.js';
import { barrier, block, floor, hillside, rampToPlateau, screen, stairsToPlateau } from '../support/shapes.js';
import { combinations, createStage, inEveryFrame } from '../support/stage.js';

test('a game may empty the contacts between two systems', () => {
  const stage = createStage([floor()]);
  const { characters } = stage.world;
  for (let place = 0; place < 25; place++) {
    const [x, z] = [0.7 * (place % 5) - 1.4, 0.7 * Math.floor(place / 5) - 1.4];
    const { eid } = stage.spawn({ x, z, strength: place % 2 });
    [characters.Velocity.x[eid], characters.Velocity.z[eid]] = [-2 * x, -2 * z];
  }
  for (let tick = 0; tick < 30; tick++) {
    crowdSystem(beginTickSystem(stage.world));
    characters.contacts.count = 0;
    sweepSystem(stage.world);
  }
  const { count, previousRow } = characters.contacts;
  expect(count).toBeGreaterThan(10);
  expect(previousRow.subarray(0, count).every((previous, row) => previous < row)).toBe(true);
});

inEveryFrame((createStage) => {
  /** Walks along +x for two seconds, and adds up `Ground.stepped`. */
  function walkInto(scenery, wanted = {}, speed = 3) {
    const stage = createStage([floor(), ...scenery]);
    const walker = stage.enter(wanted);
    const { Status, Ground } = stage.world.characters;
    let stepped = 0;
    walker.walk(speed);
    stage.run(120, () => {
      stepped += Ground.stepped[walker.eid];
    });
    const status = Object.fromEntries(Object.entries(Status).map(([name, field]) => [name, field[walker.eid]]));
    return { stage, walker, stepped, status };
  }

  describe('Status', () => {
    test.each([
      ['open floor', [], Blocked.None],
      ['a wall', [barrier(2)], Blocked.Wall],
      ['a low beam', [block({ x: [2, 3], y: [1.7, 2] })], Blocked.Headroom],
      ['a step under a ceiling', [block({ x: [2, 9], y: [0, 0.2] }), floor({ y: 1.9 })], Blocked.Headroom],
    ])('tells of %s', (_, scenery, reason) => {
      expect(walkInto(scenery).status.blocked).toBe(reason);
    });

    test('names one wall of a corner, tick after tick', () => {
      const { stage, walker } = walkInto([screen([0, -1], [3, 0]), screen([3, 0], [0, 1])]);
      const named = new Set();
      stage.run(10, () => named.add(stage.world.characters.Status.triangle[walker.eid]));
      expect(named.size).toBe(1);
    });

    test.each([
      ['slides along', screen([0, -1], [30, 9])],
      ['is stuck at', barrier(2)],
    ])('forgets a wall that one %s when the level is replaced', (_, wall) => {
      const { stage, walker, status } = walkInto([wall]);
      expect(status.blocked).toBe(Blocked.Wall);
      const { characters } = stage.world;
      const { Position, Velocity, Status } = characters;
      const { eid } = walker;
      const [x, y, z] = [Position.x[eid], Position.y[eid], Position.z[eid]];
      characters.level = createLevel(heightfield({ x, y, z, width: 9, depth: 9 }));
      [Velocity.x[eid], , Velocity.z[eid]] = walker.wish;
      stepCharacters(stage.world);
      expect(Status.blocked[eid]).toBe(Blocked.None);
      expect(Math.hypot(Position.x[eid] - x, Position.z[eid] - z)).toBeCloseTo(3 / 60, 6);
    });

    test('tells how high a step is', () => {
      const { status } = walkInto([block({ x: [2, 9], y: [0, 0.41] })]);
      expect(status.blocked).toBe(Blocked.Step);
      expect(status.height).toBeCloseTo(0.41, 5);
    });

    test('tells how steep a slope is', () => {
      const { status } = walkInto([hillside(2, 57)]);
      expect(status.blocked).toBe(Blocked.Slope);
      expect((Math.acos(status.normalY) * 180) / Math.PI).toBeCloseTo(57, 3);
    });

    test('names the character in the way', () => {
      const { stage, walker } = walkInto([]);
      const other = stage.spawn({ x: walker.x + 1 });
      stage.run(30);
      const { Status } = stage.world.characters;
      expect([Status.blocked[walker.eid], Status.entity[walker.eid]]).toEqual([Blocked.Character, other.eid]);
    });
  });

  describe('Ground.stepped', () => {
    const flight = stairsToPlateau(1, { steps: 8, rise: 0.18, run: 0.28 });

    test('adds up to the height of the stairs, up and down', () => {
      expect(walkInto([flight]).stepped).toBeCloseTo(1.44, 4);
      expect(walkInto([flight], { x: 5, y: 1.44 }, -3).stepped).toBeCloseTo(-1.44, 4);
    });

    test('is nothing on a ramp, its foot and its crest', () => {
      const { stepped, walker } = walkInto([rampToPlateau([1, 3], 1.5)]);
      expect(walker).toStandAt(1.5);
      expect(stepped).toBe(0);
    });
  });

  describe('crouching', () => {
    test.each([1, 0.8, 0.6])('%d m fits under a beam that is 2 cm higher, and cannot stand up there', (height) => {
      const stage = createStage([floor(), block({ x: [1, 3], y: [height + 0.02, 3] })]);
      const walker = stage.enter();
      expect(trySetHeight(stage.world, walker.eid, height)).toBe(true);
      walker.height = height;
      walker.walk(2);
      stage.run(60);
      expect(walker.x).toBeNear(2, 0.001);
      expect(trySetHeight(stage.world, walker.eid, 1.8)).toBe(false);
      expect(eyeHeight(stage.world, walker.eid)).toBeCloseTo(height - 0.3, 12);
      stage.run(60);
      expect(trySetHeight(stage.world, walker.eid, 1.8)).toBe(true);
      expect(walker.ticksInAir).toBe(0);
    });

    test.each([0.8, 0.6])('at %d m it still walks up and down a slope at full speed', (height) => {
      const { stage, walker } = walkInto([rampToPlateau([1, 3], 2)], { height });
      expect(walker).toStandAt(2);
      expect(walker.x).toBeNear(6, 0.05);
      walker.walk(-3);
      stage.run(120);
      expect(walker).toStandAt(0);
      expect(walker.ticksInAir).toBe(0);
    });

    test('going prone at the foot of a step pushes nobody into the one behind', () => {
      const stage = createStage([floor(), block({ x: [0.1, 3], y: [0, 0.3] })]);
      const behind = stage.spawn({ x: -0.605 });
      const walker = stage.enter();
      expect(trySetHeight(stage.world, walker.eid, 0.6)).toBe(true);
      walker.height = 0.6;
      stage.run(30);
      expect(walker.x).toBeNear(0, 1e-6);
      expect(behind.most('moved')).toBe(0);
      expect(walker.most('moved', 29)).toBe(0);
      expect(walker.ticksInAir).toBe(0);
      expect(trySetHeight(stage.world, walker.eid, 1.8)).toBe(true);
      walker.height = 1.8;
      stage.run(2);
      expect(walker).toStandAt(0);
    });

    const overhead = [
      { x: 0.1, y: 1.3 },
      { x: 0.55, y: 1.3 },
      { x: 1.2, y: 1.1, radius: 2, height: 4 },
    ];
    test.each(combinations({ bystanders: [0, 300], body: overhead }))(
      'someone overhead keeps it down (at x = $body.x, among $bystanders)',
      ({ bystanders, body }) => {
        const stage = createStage([floor()], { gravity: 0 });
        for (let k = 0; k < bystanders; k++) stage.spawn({ x: 5 + (k % 20), z: Math.floor(k / 20) });
        const below = stage.spawn({ height: 1 });
        const above = stage.spawn(body);
        expect(trySetHeight(stage.world, below.eid, 1.8)).toBe(false);
        stage.remove(above);
        expect(trySetHeight(stage.world, below.eid, 1.8)).toBe(true);
        trySetHeight(stage.world, below.eid, 1);
        stage.spawn(body);
        expect(trySetHeight(stage.world, below.eid, 1.8)).toBe(false);
      },
    );
  });
});
