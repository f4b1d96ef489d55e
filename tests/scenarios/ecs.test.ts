import { addComponent, addEntity, pipe, query, removeComponent } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../levels/random.js';
import {
  addCharacter,
  beginTickSystem,
  createLevel,
  crowdSystem,
  depenetrationSystem,
  GroundState,
  groundSystem,
  stepCharacters,
  sweepSystem,
} from '../../src/index.js';
import { Known } from '../../systems/state/memo.js';
import { MM } from '../support/matchers.js';
import { barrier, block, degrees, floor, hillside, incline, pen, stairsToPlateau } from '../support/shapes.js';
import { createFloat32Vectors, createStage, inEveryFrame } from '../support/stage.js';

const YARD = [
  floor(),
  pen(6),
  stairsToPlateau(2, { steps: 5, rise: 0.18, run: 0.28 }),
  block({ x: [-3, -2], y: [0, 2], z: [-1, 1] }),
];

/** Sixty characters in a walled yard. `mill` sends them about at random and returns where they end up. */
function openYard(create, settings) {
  const stage = create(YARD, { capacity: 256, ...settings });
  const { world } = stage;
  const { Position, Velocity } = world.characters;
  const eids = Array.from(
    { length: 60 },
    (_, k) => stage.spawn({ x: 0.7 * (k % 6) - 1.6, z: Math.floor(k / 6) - 4.5 }).eid,
  );
  function mill(ticks, seed, step = stepCharacters) {
    const random = createRandom(seed);
    for (let tick = 0; tick < ticks; tick++) {
      for (const eid of eids.filter(() => tick === 0 || random() < 0.03)) {
        Velocity.x[eid] = 12 * random() - 6;
        Velocity.z[eid] = 12 * random() - 6;
      }
      step(world);
    }
    return eids.map((eid) => [Position.x[eid], Position.y[eid], Position.z[eid]]);
  }
  return { world, eids, mill };
}

function contactsOf({ world }) {
  const { count, entity, other, speed, normalX, normalY, normalZ } = world.characters.contacts;
  return Array.from({ length: count }, (_, k) => ({
    entity: entity[k],
    other: other[k],
    speed: speed[k],
    normal: [normalX[k], normalY[k], normalZ[k]],
  }));
}

inEveryFrame((createStage) => {
  const yard = (settings) => openYard(createStage, settings);

  describe('the same bits come out', () => {
    test('when the game pipes the systems itself', () => {
      const tick = pipe(beginTickSystem, crowdSystem, sweepSystem, groundSystem, depenetrationSystem);
      expect(yard().mill(300, 1, tick)).toEqual(yard().mill(300, 1));
    });

    test('when another world ticks in between', () => {
      const neighbour = yard();
      const takeTurns = (world) => {
        neighbour.mill(1, 5);
        stepCharacters(world);
      };
      expect(yard().mill(200, 2, takeTurns)).toEqual(yard().mill(200, 2));
    });

    test('when bitECS lists the characters in another order', () => {
      const { world, eids, mill } = yard();
      const { Collider } = world.characters;
      const listed = () => [...query(world, [Collider])];
      expect(listed()).toEqual(eids);
      stepCharacters(world, 0);
      for (const eid of eids.filter((eid) => eid % 3 === 0).reverse()) {
        removeComponent(world, eid, Collider);
        expect(listed()).not.toContain(eid);
        addComponent(world, eid, Collider);
      }
      expect(listed()).not.toEqual(eids);
      expect(mill(300, 3)).toEqual(yard().mill(300, 3));
    });

    test('when further ticks last no time', () => {
      const { mill } = yard();
      const before = mill(100, 1);
      expect(mill(3, 2, (world) => stepCharacters(world, 0))).toEqual(before);
    });
  });

  describe('a game may', () => {
    test('drop the ground system, and with it gravity and the need for a floor', () => {
      const stage = createStage([pen(3)]);
      const token = stage.spawn().walk(6, 1);
      const { Velocity } = stage.world.characters;
      const tick = pipe(beginTickSystem, sweepSystem, depenetrationSystem);
      for (let count = 0; count < 60; count++) {
        [Velocity.x[token.eid], , Velocity.z[token.eid]] = token.wish;
        tick(stage.world);
      }
      token.look();
      expect(token.x).toBeNear(2.69, 0.011);
      expect(token.y).toBeNear(0, MM);
      expect(token.z).toBeNear(1, 0.01);
    });

    test("reuse an id, and nothing of the last owner's is left", () => {
      const stage = createStage([floor()]);
      const ogre = stage.spawn({ y: 50, radius: 0.6, height: 3 }).walk(5).launch(-20);
      stage.run(5);
      stage.remove(ogre);
      const heir = stage.spawn({ x: 9, z: 9 });
      expect(heir.eid).toBe(ogre.eid);
      expect(Math.hypot(heir.vx, heir.vy, heir.vz)).toBe(0);

      stage.run(2);
      expect(heir.grounded).toBe(true);
      expect(heir.x).toBeNear(9, 1e-6);
    });

    test('write Position, and the walls at the new place count instead of the old', () => {
      const stage = createStage([floor(), barrier(5), barrier(52)]);
      const traveller = stage.spawn({ x: 4 }).walk(3);
      stage.run(60);
      traveller.put(50, 0, 0);
      stage.run(120);
      expect(traveller.x).toBeNear(51.69, 0.011);
    });

    test('clear a mask to make a ghost, which only the level stops', () => {
      const stage = createStage([floor(), barrier(3)]);
      const [ghost, bystander] = [stage.spawn({ x: -2, mask: 0 }).walk(3), stage.spawn()];
      stage.run(150);
      expect(ghost.x).toBeNear(2.69, 0.011);
      expect(bystander.x).toBeNear(0, 1e-6);
    });
  });

  describe('a game can read', () => {
    test('what is under foot and how it leans', () => {
      const stage = createStage([floor({ x: [-9, 1], surface: 3 }), hillside(1, 30, 7)]);
      const { Ground } = stage.world.characters;
      const walker = stage.enter();
      expect(Ground.surface[walker.eid]).toBe(3);
      expect(Ground.normalY[walker.eid]).toBeNear(1, 1e-4);

      walker.walk(3);
      stage.run(60);
      expect(Ground.surface[walker.eid]).toBe(7);
      expect(Ground.normalY[walker.eid]).toBeNear(0.866, 1e-3);
    });

    test('that a character is sliding rather than falling', () => {
      const stage = createStage([hillside(0, 65)]);
      const { Ground } = stage.world.characters;
      const { eid } = stage.spawn({ x: 10, y: 22 });
      stage.run(60);
      expect(Ground.state[eid]).toBe(GroundState.Steep);
      expect(Ground.normalY[eid]).toBeNear(0.4226, 1e-3);
    });

    test('one contact for each side of a bump, and none for standing', () => {
      const stage = createStage([floor(), barrier(4)]);
      const [walker, bystander, loner] = [stage.spawn({ x: -1 }).walk(3), stage.spawn(), stage.spawn({ x: 3 }).walk(3)];
      stage.run(3);
      expect(contactsOf(stage)).toEqual([]);

      stage.run(17);
      const pairs = contactsOf(stage).map(({ entity, other }) => [entity, other]);
      expect(pairs.sort()).toEqual([
        [walker.eid, bystander.eid],
        [bystander.eid, walker.eid],
        [loner.eid, 0],
      ]);
    });

    test('which way and how hard a wall was hit', () => {
      const stage = createStage([floor(), barrier(1)]);
      const runner = stage.spawn().walk(6, 2);
      stage.run(7);
      const contacts = contactsOf(stage);
      expect(contacts).toMatchObject([{ entity: runner.eid, other: 0 }]);
      expect(contacts[0].speed).toBeNear(6, 0.01);
      expect(stage.toScene(contacts[0].normal)[0]).toBeNear(-1, 1e-3);
    });
  });

  test('NaN and Infinity in a velocity are reported by entity and field, and do not spread', () => {
    const messages = [];
    const { world, eids, mill } = yard({ onInvalid: ({ message }) => messages.push(message) });
    const { Position, Velocity } = world.characters;
    const [x] = mill(30, 1)[20];
    Velocity.x[eids[20]] = Number.NaN;
    Velocity.y[eids[21]] = Number.POSITIVE_INFINITY;
    stepCharacters(world);
    expect(Position.x[eids[20]]).toBeNear(x, MM);
    expect(messages).toEqual([expect.stringContaining('Velocity.x'), expect.stringContaining('Velocity.y')]);
    expect(messages).toEqual([expect.stringContaining(`${eids[20]}`), expect.stringContaining(`${eids[21]}`)]);
    expect(mill(60, 2).flat().every(Number.isFinite)).toBe(true);
  });
});

test('one whom `onInvalid` removes, as it reports a solid, is moved no further', () => {
  const stage = createStage([floor()], { onInvalid: () => stage.remove(walker) });
  const { Position, Velocity } = stage.world.characters;
  const walker = stage.enter();
  Position.x[stage.addSolid(block({ x: [5, 6], y: [0, 1] })).eid] = Number.NaN;
  Velocity.x[walker.eid] = 3;
  pipe(beginTickSystem, sweepSystem)(stage.world);
  expect(Position.x[walker.eid]).toBe(0);
});

// Only at the origin: far from it, single precision cannot hold a millimetre.
describe('an adopted single-precision Position', () => {
  test('is the one that is queried and moved', () => {
    const Position = createFloat32Vectors(256);
    const { world, mill } = openYard(createStage, { Position });
    expect(world.characters.Position).toBe(Position);
    for (const [x, y, z] of mill(600, 4)) {
      expect(Math.max(Math.abs(x), Math.abs(z))).toBeLessThanOrEqual(5.7 + MM);
      expect(y).toBeGreaterThanOrEqual(-MM);
    }
    expect(query(world, [Position])).toHaveLength(60);
  });

  test('keeps a walker on a descent of 75°', () => {
    const drop = Math.tan(degrees(75));
    const scenery = [floor({ x: [-5, 1], y: drop }), incline([1, drop], [2, 0]), floor()];
    const stage = createStage(scenery, { Position: createFloat32Vectors() });
    const walker = stage.enter({ maxSlope: degrees(80), y: drop }).walk(3);
    stage.run(90);
    expect(walker).toStandAt(0);
    expect(walker.ticksInAir).toBe(0);
  });

  // A Float32 holds 0.7 as a little less, and 0.1 as a little more.
  test.each([0.7, 0.1])('neither crushes nor stops one whose head touches the ceiling, at y = %d', (y) => {
    const stage = createStage([floor({ y }), floor({ y: y + 1.8 })], { Position: createFloat32Vectors() });
    const stander = stage.enter({ y });
    stage.run(10);
    stander.walk(3);
    stage.run(60);
    expect(stander).toStandAt(y);
    expect(stander.x).toBeNear(3, MM);
    expect(stander.trail.filter(({ crushed }) => crushed)).toEqual([]);
  });

  test('lets one who stands on a slope rest, and one who walks skip the push-out', () => {
    const stage = createStage([incline([-5, 0], [5, 3])], { Position: createFloat32Vectors() });
    const [stander, walker] = [stage.enter({ x: 0.3, y: 1.7 }), stage.enter({ z: 2, y: 1.7 }).walk(1)];
    stage.run(5);
    const { Velocity, internal } = stage.world.characters;
    Velocity.x[walker.eid] = 1;
    pipe(beginTickSystem, sweepSystem)(stage.world);
    expect(internal.known[stander.eid]).toBe(Known.AllClear | Known.Resting);
    expect(internal.known[walker.eid]).toBe(Known.AllClear | Known.Footed);
  });
});

describe('the error names the cause', () => {
  const add = (world, body) => addCharacter(world, addEntity(world), { x: 0, y: 0, z: 0, ...body });

  test.each([
    [/radius/, (world) => add(world, { radius: -1 })],
    [/height/, (world) => add(world, { radius: 0.5, height: 0.6 })],
    [/maxSlope.*radians/, (world) => add(world, { maxSlope: 45 })],
    [/\by\b/, (world) => add(world, { y: Number.NaN })],
    [/capacity/, (world) => Array.from({ length: 300 }, () => add(world))],
    [/dt/, (world) => stepCharacters(world, -1)],
    [/index|indices/, () => createLevel({ positions: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices: [0, 1, 3] })],
    [/position|vertex/, () => createLevel({ positions: [0, 0, 0, 1, Number.NaN, 0, 0, 0, 1] })],
  ])('%s', (cause, misuse) => {
    const { world } = openYard(createStage);
    expect(() => misuse(world)).toThrow(cause);
  });
});
