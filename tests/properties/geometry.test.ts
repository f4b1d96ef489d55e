// The level's tree and its queries, against trying every triangle.
import { expect, test } from 'vitest';
import { recall, remember } from '../../levels/answers.js';
import { heightfield, merge } from '../../levels/builder.js';
import { Capsule, sweepCapsules } from '../../levels/capsules.js';
import { findFloor } from '../../levels/floor.js';
import { createLevel } from '../../levels/level.js';
import { findDeepest } from '../../levels/nearest.js';
import { Hit, NO_TRIANGLE, Probe, resetHit } from '../../levels/probe.js';
import { sweepLevel } from '../../levels/sweep.js';
import { BRANCH, ITEM, MAX_DEPTH, NODE, ROOT, SKIP } from '../../levels/tree.js';
import { cos, sin } from '../../levels/trig.js';
import { createJudge, overlapOf, segmentToTriangle } from '../support/judge.js';
import { createDice, randomTriangle, SEEDS } from './cells.js';

/** Random triangles, a few huge and tiny ones, and a grid whose edges lie exactly on the borders of the nodes. */
function openSoup(seed) {
  const dice = createDice(seed);
  const scaled = (factor) => ({ positions: randomTriangle(dice, 0).positions.map((value) => value * factor) });
  const mesh = merge([
    ...Array.from({ length: 60 }, () => randomTriangle(dice, 0)),
    ...[300, 1000, 0.01, 0.003].map(scaled),
    heightfield({ width: 8, depth: 8, columns: 8, rows: 8 }),
  ]);
  return { dice, level: createLevel(mesh), judge: createJudge(mesh) };
}

function randomProbe(dice) {
  const low = dice.between(-1, 5);
  const spine = {
    x: dice.between(-4, 4),
    z: dice.between(-4, 4),
    low,
    high: low + (dice.chance(0.2) ? 0 : dice.between(0, 2)),
  };
  const probe = Object.assign(new Probe(), spine, { radius: dice.magnitude(0.05, 1) });
  const length = dice.magnitude(0.01, 20);
  probe.setMove(...[0, 1, 2].map(() => (dice.chance(0.25) ? 0 : dice.between(-length, length))));
  return probe;
}

function gapAt({ triangles }, { x, z, low, high, radius, moveX, moveY, moveZ }, time) {
  const ends = [low, high].map((y) => [x + moveX * time, y + moveY * time, z + moveZ * time]);
  return Math.min(...triangles.map((triangle) => segmentToTriangle(...ends, triangle))) - radius;
}

function ask(query, level, probe, limit) {
  const hit = new Hit();
  resetHit(hit, limit);
  query(level, ROOT, probe, hit);
  return hit;
}

/** The items under a node and its depth, having checked that its box holds its children's. */
function inspect({ boxes, links }, node) {
  if (links[node + ITEM] !== BRANCH) return { items: [links[node + ITEM]], depth: 1 };
  const children = [node + NODE, links[node + NODE + SKIP]];
  const sticksOut = (child, axis) =>
    boxes[child + axis] < boxes[node + axis] || boxes[child + 3 + axis] > boxes[node + 3 + axis];
  expect(children.some((child) => [0, 1, 2].some((axis) => sticksOut(child, axis)))).toBe(false);
  const [first, second] = children.map((child) => inspect({ boxes, links }, child));
  return { items: [...first.items, ...second.items], depth: 1 + Math.max(first.depth, second.depth) };
}

test.each(SEEDS)('the tree holds each triangle that has an area once (seed %d)', (seed) => {
  const { level, judge } = openSoup(seed);
  const expected = judge.triangles.filter(({ area }) => area >= 5e-10).map(({ number }) => number);
  expect(inspect(level.tree, ROOT).items.sort((a, b) => a - b)).toEqual(expected);
});

test('copies of one triangle, and sizes that halve again and again, keep the tree shallow', () => {
  const at = (x) => [x, 0, 0, x, 1, 0, x, 0, 1];
  const copies = Array.from({ length: 500 }, () => at(1));
  const halving = Array.from({ length: 150 }, (_, k) => at(1e7 / 2 ** k));
  const { items, depth } = inspect(createLevel({ positions: [...copies, ...halving].flat() }).tree, ROOT);
  expect(new Set(items).size).toBe(650);
  expect(depth).toBeLessThan(MAX_DEPTH);
});

test.each(SEEDS)('the deepest overlap is that of the nearest triangle (seed %d)', (seed) => {
  const { dice, level, judge } = openSoup(seed);
  for (let run = 0; run < 60; run++) {
    const probe = randomProbe(dice);
    const gap = gapAt(judge, probe, 0);
    const hit = ask(findDeepest, level, probe, 0);
    // The judge knows no depth beyond the spine's touching.
    expect(Math.max(hit.rank, -probe.radius)).toBeCloseTo(Math.min(gap, 0), 7);
    if (gap < 0) expect(Math.hypot(hit.normalX, hit.normalY, hit.normalZ)).toBeCloseTo(1, 9);
  }
});

test.each(SEEDS)('a sweep stops where it first touches, and nowhere else (seed %d)', (seed) => {
  const { dice, level, judge } = openSoup(seed);
  let hits = 0;
  for (let run = 0; run < 60; run++) {
    const probe = randomProbe(dice);
    if (gapAt(judge, probe, 0) < 1e-3) continue;
    const { rank, triangle } = ask(sweepLevel, level, probe, 1);
    for (let sample = 1; sample <= 12; sample++)
      expect(gapAt(judge, probe, (rank * sample) / 12)).toBeGreaterThan(-1e-7);
    if (triangle === NO_TRIANGLE) continue;
    expect(gapAt(judge, probe, rank)).toBeLessThan(2e-5);
    hits++;
  }
  expect(hits).toBeGreaterThan(0);
});

test.each(SEEDS)('a sweep against a capsule stops where it first touches (seed %d)', (seed) => {
  const dice = createDice(seed);
  const asBody = ({ x, z, low, high, radius, moveX = 0, moveY = 0, moveZ = 0 }, time) => ({
    x: x + moveX * time,
    y: low - radius + moveY * time,
    z: z + moveZ * time,
    height: high - low + 2 * radius,
    radius,
  });
  for (let run = 0; run < 1000; run++) {
    const probe = randomProbe(dice);
    const { low, high, radius } = randomProbe(dice);
    const capsule = Object.assign(new Capsule(), {
      x: probe.x + dice.between(-1, 1),
      z: probe.z + dice.between(-1, 1),
      low,
      high,
      radius,
    });
    const overlapAt = (time) => overlapOf(asBody(probe, time), asBody(capsule, 0));
    if (overlapAt(0) > 0) continue;
    const hit = Object.assign(new Hit(), { rank: 1 });
    if (sweepCapsules([capsule], 0, 1, probe, hit)) expect(overlapAt(hit.rank)).toBeCloseTo(0, 9);
    expect(Math.max(...Array.from({ length: 40 }, (_, k) => overlapAt((hit.rank * k) / 40)))).toBeLessThan(1e-9);
  }
});

test.each(SEEDS)('the ray finds the highest walkable face, also on shared edges and corners (seed %d)', (seed) => {
  const { dice, level, judge } = openSoup(seed);
  for (let run = 0; run < 100; run++) {
    const [x, z] = [0, 1].map(() => (dice.chance(0.4) ? Math.round(dice.between(-3, 3)) : dice.between(-3.9, 3.9)));
    const probe = Object.assign(new Probe(), {
      x,
      z,
      low: -1,
      high: dice.between(0.1, 6),
      minUp: dice.between(0.1, 0.9),
    });
    const heights = judge
      .crossings([x, probe.high, z], [x, probe.low, z])
      .filter(({ triangle }) => Math.abs(triangle.normal[1]) >= probe.minUp)
      .map(({ share }) => probe.high + (probe.low - probe.high) * share);
    expect(ask(findFloor, level, probe, Number.POSITIVE_INFINITY).y).toBeCloseTo(Math.max(0, ...heights), 7);
  }
});

test('our sine and cosine agree with the engine', () => {
  for (let angle = -50; angle < 50; angle += 0.0137) {
    expect(Math.abs(sin(angle) - Math.sin(angle)) + Math.abs(cos(angle) - Math.cos(angle))).toBeLessThan(2e-14);
  }
  expect([sin(0), cos(0)]).toEqual([0, 1]);
});

test.each(SEEDS)('a recalled answer is that of the very same question (seed %d)', (seed) => {
  const { dice, level } = openSoup(seed);
  const levels = [level, openSoup(seed + 1).level];
  // Each value is one of two, and the next question differs in one, so most come again or nearly so.
  const [probe, other] = [0.1, 0.9].map((minUp) => Object.assign(randomProbe(dice), { minUp }));
  Object.assign(probe, { low: -1, high: 3 });
  Object.assign(other, { low: 0.5, high: 2 });
  const [asked, unasked] = [
    Object.assign(probe, { stamp: 2 * seed + 1, limit: 1, query: sweepLevel }),
    Object.assign(other, { stamp: 2 * seed + 2, limit: 0.01, query: findFloor }),
  ];
  const fields = Object.keys(asked);
  let recalled = 0;
  for (let run = 0; run < 2000; run++) {
    const field = fields[Math.floor(dice.between(0, fields.length))];
    [asked[field], unasked[field]] = [unasked[field], asked[field]];
    const limit = asked.query === findFloor ? Number.POSITIVE_INFINITY : asked.limit;
    const answer = ask(asked.query, levels[asked.stamp % 2], asked, limit);
    const hit = Object.assign(new Hit(), { rank: limit });
    if (recall(asked.stamp, asked, hit)) recalled++;
    else {
      remember(answer);
      expect(recall(asked.stamp, asked, hit)).toBe(true);
    }
    expect(hit).toEqual(answer);
  }
  expect(recalled).toBeGreaterThan(20);
});
