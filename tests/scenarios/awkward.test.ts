// Shapes and situations that a clean test level never has.
import { expect, test } from 'vitest';
import { Mode, stepCharacters } from '../../src/index.js';
import { overlapOf } from '../support/judge.js';
import { GAP, MM } from '../support/matchers.js';
import { barrier, block, chute, floor, hillside, incline } from '../support/shapes.js';
import { inEveryFrame } from '../support/stage.js';

const deck = block({ x: [-3, 3], y: [-0.1, 0], z: [-3, 3] });

/** A step whose nose is cut off too steeply to stand on. */
const chamferedStep = (x, y) => [
  barrier(x, [y, y + 0.15]),
  incline([x, y + 0.15], [x + 0.02, y + 0.2]),
  floor({ x: [x + 0.02, y === 0 ? x + 0.4 : 30], y: y + 0.2 }),
];

inEveryFrame((createStage) => {
  test.each([0.5, 2])('at %d m/s the ray does not drop through a chamfer to the floor under the stairs', (speed) => {
    const stage = createStage([floor(), ...chamferedStep(0, 0), ...chamferedStep(0.4, 0.2)], { rate: 144 });
    const walker = stage.enter({ x: -1 }).walk(speed);
    stage.run((144 * 3) / speed);
    expect(walker.x).toBeNear(2, 0.02);
    expect(walker).toStandAt(0.4);
    expect(walker.least('dy')).toBeGreaterThan(-0.001);
  });

  test.each([0.08, 0.12])('a walker who slides off a low rail is not bounced by a post %d m to its side', (aside) => {
    const post = block({ x: [-0.01, 0], y: [-2, 0], z: [aside, aside + 0.01] });
    const stage = createStage([floor({ y: -2 }), post, block({ x: [0.36, 0.46], y: [-2, 0.25] })]);
    const walker = stage.enter().walk(0.25);
    stage.run(240);
    // It may step onto the rail, once.
    expect(walker.trail.filter(({ dy }) => dy > 0.02).length).toBeLessThanOrEqual(1);
    expect(walker.most('x')).toBeGreaterThan(0.1);
  });

  test('a head between a walker and the floor far below is no ground', () => {
    const stage = createStage([floor({ x: [-5, 0], y: 2.2 }), floor()]);
    stage.spawn({ x: 0.6, mode: Mode.Scripted });
    const walker = stage.enter({ x: -1, y: 2.2 }).walk(1);
    stage.run(90);
    expect(walker.trail.filter(({ x, grounded }) => grounded && x > 0.151 && x < 0.6)).toEqual([]);
  });

  test('one who is wedged between a steep face and the side of another stands, and can jump out', () => {
    const stage = createStage([floor(), chute([-3, 3]), hillside(0, 70)]);
    stage.spawn({ x: -0.45, mode: Mode.Scripted });
    const wedged = stage.enter({ x: 0.2, y: 1.1 }, 1);
    const { y } = wedged;
    stage.run(30);
    expect(y).toBeGreaterThan(0.4);
    expect(wedged.ticksInAir).toBe(0);
    expect(wedged.most('moved')).toBe(0);
    wedged.walk(-3).launch(6);
    stage.run(120);
    expect(wedged.x).toBeLessThan(-1);
    expect(wedged).toStandAt(0);
  });

  test('nobody stays in a pocket of heads', () => {
    const stage = createStage([floor()]);
    const column = Array.from({ length: 6 }, (_, k) => stage.spawn({ y: 1.9 * k }));
    stage.run(600);
    for (const actor of column) expect(actor).toStandAt(0);
  });

  test('forty spawned on one spot are apart within two seconds', () => {
    const stage = createStage([floor()], { easeTicks: 120 });
    const heap = Array.from({ length: 40 }, () => stage.spawn());
    stage.run(150);
    for (const actor of heap) expect(actor.most('moved')).toBeLessThan(0.3);
  });

  test('a heap of hundreds has few links for each, and still stops at a bystander', () => {
    const stage = createStage([floor()], { easeTicks: 12 });
    const heap = Array.from({ length: 400 }, (_, k) => stage.spawn({ x: (k % 20) / 40, z: Math.floor(k / 20) / 40 }));
    const pillar = stage.spawn({ x: 4, radius: 2, height: 6, y: -2, mode: Mode.Scripted });
    for (const actor of heap) actor.walk(30);
    stage.run(12, () => {
      expect(stage.world.characters.internal.linksEnd / 2 / heap.length).toBeLessThan(heap.length / 4);
      for (const actor of heap) expect(overlapOf(actor, pillar)).toBeLessThan(MM);
    });
    expect(Math.max(...heap.map((actor) => overlapOf(actor, pillar)))).toBeGreaterThan(-GAP);
  });

  test('a heap stops at a fence of scripted characters who overlap each other', () => {
    const stage = createStage([floor()], { easeTicks: 30, rate: 20 });
    const heap = Array.from({ length: 100 }, (_, k) => stage.spawn({ x: -(k % 10) / 20, z: Math.floor(k / 10) / 20 }));
    const posts = Array.from({ length: 21 }, (_, k) => stage.spawn({ x: 0.62, z: k / 2 - 5, mode: Mode.Scripted }));
    for (const actor of heap) actor.walk(6);
    stage.run(30, () => {
      expect(Math.max(...heap.flatMap((actor) => posts.map((post) => overlapOf(actor, post))))).toBeLessThan(MM);
    });
  });

  test('one who dashes out of a bad spawn does not fling an equal', () => {
    const stage = createStage([floor()], { easeTicks: 30 });
    stage.spawn({ x: -0.2 });
    stage.spawn().walk(45);
    const bystander = stage.spawn({ x: 0.7 });
    stage.run(1);
    expect(bystander.x).toBeNear(0.7, 0.031);
  });

  test.each([8, 20])('a jump on a lift that rises at %d m/s is as high as on the ground', (speed) => {
    const stage = createStage([floor({ y: -50 })], { rate: 30, easeTicks: 60 });
    const lift = stage.addSolid(deck);
    const rider = stage.enter();
    stage.run(50, (tick) => {
      lift.moveTo({ y: (speed * tick) / 30 });
      if (tick === 10) rider.launch(5);
    });
    expect(Math.max(...rider.trail.map(({ y }, k) => y - (speed * (k + 1)) / 30))).toBeNear(1.274, GAP);
  });

  test('a rider that is switched off is left behind', () => {
    const stage = createStage([floor({ y: -50 })]);
    const ferry = stage.addSolid(deck);
    const rider = stage.enter();
    const { mode } = stage.world.characters.Collider;
    mode[rider.eid] = Mode.Disabled;
    stage.run(60, (tick) => ferry.moveTo({ x: tick / 6 }));
    mode[rider.eid] = Mode.Simulated;
    stage.run(10);
    expect(rider.x).toBeNear(0, 1e-6);
  });

  test('a rider that sat out catches up, and gains no speed by it', () => {
    const stage = createStage([floor({ y: -50 })], { checkPaths: false });
    const ferry = stage.addSolid(deck);
    const rider = stage.enter();
    ferry.moveTo({ x: 10 });
    stepCharacters(stage.world, undefined, { only: [] });
    rider.launch(5);
    stage.run(30);
    expect(rider.x).toBeNear(10, 1e-6);
  });
});

// Each heap is three tilted triangles, as nine coordinates each.
const HEAPS = {
  'a climb leads nowhere': {
    aside: 0.5,
    triangles: [
      [0.8, 0, -0.7, 0.4, 0, 1.2, 0, 0.1, -0.3],
      [0.1, 0, -0.3, -0.1, 0, 1.5, 0.4, 1.2, 0.4],
      [0.2, 0, -1.5, 0.7, 0, 0.7, 0.8, 1.1, 0.4],
    ],
  },
  'a step down slips back under the rim that it left': {
    aside: 0.4,
    triangles: [
      [0.1, 0, -1.2, -0.2, 0, 1.1, 0.5, 0.4, -0.6],
      [0.2, 0, -0.3, 0, 0, 1.3, 1, 1, -0.1],
      [0.6, 0, -1, 0.2, 0, 1.2, 0.7, 0.5, -0.1],
    ],
  },
};

inEveryFrame((createStage) => {
  test.each(Object.entries(HEAPS))('a walker comes to rest in a heap where %s', (_, { aside, triangles }) => {
    const heap = { positions: triangles.flat(), indices: [0, 1, 2, 3, 4, 5, 6, 7, 8] };
    const stage = createStage([floor(), heap]);
    const walker = stage.enter({ x: -1.5, maxSlope: 0.8 }).walk(4, aside);
    stage.run(110);
    expect(walker.x).toBeLessThan(1);
    expect(walker.most('moved', 30)).toBe(0);
    expect(walker.most('dy', 30)).toBe(0);
  });
});

inEveryFrame((createStage) => {
  test.each([4, 20])('pressing at %d m/s onto a sill with no room on it hardly holds anyone up', (speed) => {
    const sill = block({ x: [1, 3], y: [0, 1] });
    // The pane stops the axis 2 mm short of the sill, so the feet sphere rests on the very top of its edge.
    const stage = createStage([floor(), sill, barrier(1.3, [1, 3]), floor({ y: 2.5 })]);
    const jumper = stage.spawn({ x: 0.99, y: 0.66 }).walk(speed);
    // A free fall from there takes 22 ticks.
    stage.run(36);
    expect(jumper.grounded).toBe(true);
    expect(jumper.y).toBeLessThan(GAP);
  });

  test('someone overhead who keeps the soles a little under the floor is no crush', () => {
    const stage = createStage([floor()]);
    const bearer = stage.enter();
    bearer.put(0, -0.005, 0);
    stage.spawn({ y: 1.796, mode: Mode.Scripted });
    stage.run(2);
    expect(bearer.trail.filter(({ crushed }) => crushed)).toEqual([]);
  });
});
