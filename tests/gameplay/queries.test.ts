import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../levels/random.js';
import {
  addSolid,
  characterSystems,
  createCastHit,
  createLevel,
  createOverlaps,
  heightfield,
  Mode,
  merge,
  overlapBox,
  overlapSphere,
  raycast,
  sphereCast,
  stepCharacters,
  teleport,
  trySetHeight,
} from '../../src/index.js';
import { pierceShare, segmentToTriangle, trianglesOf, unposePoint } from '../support/judge.js';
import { between, createFlatWorld, createYard, deck, play, spawn } from './yard.js';

const DOWN = { x: 0, y: -1, z: 0 };
const EAST = { x: 1, y: 0, z: 0 };
const toList = ({ x, y, z }) => [x, y, z];
const toVector = ([x, y, z]) => ({ x, y, z });
const listed = ({ entities, count }) => [...entities.subarray(0, count)];
const hit = createCastHit();
const overlaps = createOverlaps();

/** The least value of a convex function, and where it is. */
function minimise(measure, low, high) {
  for (let round = 0; round < 60; round++) {
    const third = (high - low) / 3;
    if (measure(low + third) < measure(high - third)) high -= third;
    else low += third;
  }
  return [measure(low), low];
}

/** Where a convex function first reaches zero. */
function firstZero(measure, end) {
  // From inside, only a way that leads deeper is a hit.
  if (measure(0) <= 0) return measure(1e-4) < measure(0) - 1e-9 ? 0 : Number.POSITIVE_INFINITY;
  let [low, [least, high]] = [0, minimise(measure, 0, end)];
  if (least > 0) return Number.POSITIVE_INFINITY;
  while (high - low > 1e-8) {
    if (measure((low + high) / 2) > 0) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  return low;
}

/** Cuts a polygon down to a box round the origin. */
function clip(polygon, half) {
  for (let side = 0; side < 6; side++) {
    const out = (point) => (side < 3 ? 1 : -1) * point[side % 3] - half[side % 3];
    polygon = polygon.flatMap((from, index, all) => {
      const to = all[(index + 1) % all.length];
      const cut = from.map((value, axis) => value + ((to[axis] - value) * out(from)) / (out(from) - out(to)));
      return [...(out(from) <= 0 ? [from] : []), ...(out(from) * out(to) < 0 ? [cut] : [])];
    });
  }
  return polygon;
}

/** A world that keeps changing, and everything in it as plain shapes. */
function createScene(seed, shift) {
  const random = createRandom(seed);
  const around = (reach) => between(random, -reach, reach);
  const place = () => ({ x: shift + around(12), y: around(3), z: around(12) - shift });
  const soup = (count, centre) => ({
    positions: Array.from({ length: count }, () => toList(centre())).flatMap((point) =>
      [...point, ...point, ...point].map((value) => value + around(2)),
    ),
  });
  const mesh = soup(25, place);
  const part = soup(3, () => ({ x: 1, y: 0, z: 0 }));
  const shape = createLevel(part);
  const world = createFlatWorld({ level: createLevel(mesh), gravity: 0 });
  const { Position, Collider, Solid, Velocity } = world.characters;
  const [bodies, solids] = [[], []];
  const pick = (list) => list[Math.floor(random() * list.length)];

  function change() {
    for (const list of [bodies, solids])
      if (list.length > 0) removeEntity(world, list.splice(random() * list.length, 1)[0]);
    while (solids.length < 5)
      solids.push(addSolid(world, addEntity(world), { shape, ...place(), yaw: around(4), layer: pick([1, 2]) }));
    while (bodies.length < 70) {
      const radius = random() < 0.06 ? 2 : between(random, 0.1, 0.4);
      bodies.push(spawn(world, { ...place(), radius, layer: pick([1, 2, 2 ** 31]), mode: pick([0, 0, 0, 1, 2]) }));
    }
    for (const list of [bodies, solids]) teleport(world, pick(list), ...toList(place()));
    trySetHeight(world, pick(bodies), between(random, 4, 5));
    if (random() < 0.8) return;
    for (const eid of bodies) Velocity.x[eid] = around(90);
    Solid.yaw[pick(solids)] += 1;
    stepCharacters(world, undefined, { only: random() < 0.5 ? bodies.slice(0, 3) : undefined });
  }

  function shapesFor({ mask, ignore, ignoreLevel }) {
    const posed = solids
      .filter((eid) => eid !== ignore && Solid.layer[eid] & mask)
      .map((eid) => [
        eid,
        merge([part], { x: Position.x[eid], y: Position.y[eid], z: Position.z[eid], yaw: Solid.yaw[eid] }),
      ]);
    const triangles = [...(ignoreLevel ? [] : [[0, mesh]]), ...posed].flatMap(([eid, piece]) =>
      trianglesOf(piece).map((triangle) => ({
        eid,
        triangle,
        distance: (point) => segmentToTriangle(point, point, triangle),
      })),
    );
    const capsules = bodies
      .filter((eid) => eid !== ignore && Collider.layer[eid] & mask && Collider.mode[eid] !== Mode.Disabled)
      .map((eid) => {
        const [x, z, radius] = [Position.x[eid], Position.z[eid], Collider.radius[eid]];
        const [low, high] = [Position.y[eid] + radius, Position.y[eid] + Collider.height[eid] - radius];
        const distance = (point) =>
          Math.hypot(point[0] - x, Math.max(0, low - point[1], point[1] - high), point[2] - z) - radius;
        return { eid, x, z, low, high, radius, distance };
      });
    return [...triangles, ...capsules];
  }

  const filter = () => ({
    mask: pick([-1, -1, -1, 2, 2 ** 31, 0]),
    ignore: pick(pick([bodies, solids])),
    ignoreLevel: random() < 0.2,
  });
  return { world, random, around, place, pick, change, shapesFor, filter };
}

describe.each([
  [1, 0],
  [2, 500_000],
])('against brute force (seed %i, %i m from the origin)', (seed, shift) => {
  test.each([
    ['raycast', 500],
    ['sphereCast', 120],
  ])(
    '%s',
    (name, rounds) => {
      const { world, random, around, place, pick, change, shapesFor, filter } = createScene(seed, shift);
      const kinds = new Set();
      for (let round = 0; round < rounds; round++) {
        change();
        const direction = pick([DOWN, EAST, ...Array(4).fill({ x: around(3), y: around(0.6), z: around(3) })]);
        const radius = name === 'raycast' ? 0 : between(random, 0.01, 1);
        const query = {
          origin: place(),
          direction,
          radius,
          maxDistance: pick([undefined, 20 * random()]),
          ...filter(),
        };
        const [start, way, end] = [toList(query.origin), toList(direction), query.maxDistance ?? 200];
        const at = (metres) => start.map((value, axis) => value + (way[axis] * metres) / Math.hypot(...way));
        const shapes = shapesFor(query);
        for (const shape of shapes) {
          shape.metres =
            shape.triangle && radius === 0
              ? end * (pierceShare(start, at(end), shape.triangle) ?? Number.POSITIVE_INFINITY)
              : firstZero((metres) => shape.distance(at(metres)) - radius, end);
        }
        const first = Math.min(...shapes.map(({ metres }) => metres));
        expect((name === 'raycast' ? raycast : sphereCast)(world, query, hit)).toBe(first <= end);
        if (first > end) continue;
        expect(hit.distance).toBeCloseTo(first, 3);
        const met = shapes.find(({ eid, triangle }) => eid === hit.entity && (triangle?.number ?? -1) === hit.triangle);
        expect(met.metres).toBeCloseTo(first, 3);
        kinds.add(hit.triangle < 0 ? 'character' : hit.entity ? 'solid' : 'level');
        const normal = [hit.normalX, hit.normalY, hit.normalZ];
        expect(Math.hypot(...normal)).toBeCloseTo(1, 6);
        expect(met.distance(toList(hit))).toBeCloseTo(0, 4);
        if (first > 0) expect(met.distance(toList(hit).map((value, axis) => value + normal[axis]))).toBeCloseTo(1, 4);
      }
      expect(kinds.size).toBe(3);
    },
    30_000,
  );

  test.each(['overlapSphere', 'overlapBox'])(
    '%s',
    (name) => {
      const { world, random, around, place, change, shapesFor, filter } = createScene(seed, shift);
      let total = 0;
      for (let round = 0; round < 250; round++) {
        change();
        const half = [4 * random(), 2 * random(), 4 * random()];
        const query = {
          ...place(),
          radius: half[0],
          width: 2 * half[0],
          height: 2 * half[1],
          depth: 2 * half[2],
          yaw: around(4),
          ...filter(),
        };
        const toBox = (point) =>
          Math.hypot(...unposePoint(point, query).map((value, axis) => Math.max(0, Math.abs(value) - half[axis])));
        const touches = ({ triangle, distance, x, z, low, high, radius }) => {
          if (name === 'overlapSphere') return distance(toList(query)) <= query.radius;
          if (triangle)
            return (
              clip(
                triangle.corners.map((corner) => unposePoint(corner, query)),
                half,
              ).length > 0
            );
          return toBox([x, Math.max(low, Math.min(high, query.y)), z]) <= radius;
        };
        const expected = [
          ...new Set(
            shapesFor(query)
              .filter(touches)
              .map(({ eid }) => eid),
          ),
        ].sort((a, b) => a - b);
        expect((name === 'overlapBox' ? overlapBox : overlapSphere)(world, query, overlaps)).toBe(expected.length > 0);
        expect([...(overlaps.touchesLevel ? [0] : []), ...listed(overlaps)]).toEqual(expected);
        total += expected.length;
      }
      expect(total).toBeGreaterThan(200);
    },
    30_000,
  );

  test('no ray slips through a shared edge or corner', () => {
    const random = createRandom(seed);
    const hills = heightfield({
      width: 20,
      depth: 20,
      columns: 14,
      rows: 14,
      heightAt: (x, z) => 0.2 * Math.sin(x) * Math.cos(z),
    });
    const level = createLevel(merge([hills], { x: shift, y: 0.1, z: -shift, yaw: seed - 1 }));
    const world = createFlatWorld({ level });
    let [rays, hits] = [0, 0];
    for (const { corners } of trianglesOf(level)) {
      for (let round = 0; round < 60; round++) {
        const share = round < 30 ? 0 : random();
        const aim = corners[round % 3].map((value, axis) => value + (corners[(round + 1) % 3][axis] - value) * share);
        if (Math.hypot(aim[0] - shift, aim[2] + shift) > 9.5) continue;
        const way =
          round % 10 === 0 ? [0, -3, 0] : [between(random, -3, 3), random() < 0.5 ? 3 : -3, between(random, -3, 3)];
        const origin = toVector(aim.map((value, axis) => value - way[axis]));
        rays++;
        if (
          raycast(world, { origin, direction: toVector(way) }, hit) &&
          Math.abs(hit.distance - Math.hypot(...way)) < 1e-6
        )
          hits++;
      }
    }
    expect([hits, rays > 10_000]).toEqual([rays, true]);
  });
});

test('a hit at exactly the limit counts, and so does a ray that starts on a face', () => {
  const world = createFlatWorld();
  const cast = (y, maxDistance) => raycast(world, { origin: { x: 1, y, z: 2 }, direction: DOWN, maxDistance }, hit);
  expect([cast(2, 1.999), cast(-0.001), cast(2, 2), cast(0, 0)]).toEqual([false, false, true, true]);
  expect({ ...hit, normalX: hit.normalX + 0, normalZ: hit.normalZ + 0 }).toMatchObject({
    distance: 0,
    x: 1,
    y: 0,
    z: 2,
    normalX: 0,
    normalY: 1,
    entity: 0,
  });
});

test('a long ray finds a far character in a sparse world, and an empty world has nothing', () => {
  const world = createFlatWorld({ level: undefined });
  const query = { origin: { x: 0, y: 1, z: 0 }, direction: EAST };
  expect([raycast(world, query, hit), overlapSphere(world, { ...EAST, radius: 1e8 }, overlaps)]).toEqual([
    false,
    false,
  ]);
  spawn(world, { z: 5 });
  const far = spawn(world, { x: 1e6 });
  expect([raycast(world, query, hit), hit.entity]).toEqual([true, far]);
  expect(hit.distance).toBeCloseTo(1e6 - 0.3, 8);
});

test('each of many spawns is seen at once, and no find is dropped', () => {
  const world = createFlatWorld();
  const ids = Array.from({ length: 1500 }, (_, index) => {
    const place = { x: 4 * (index % 40) - 80, y: 0, z: 4 * Math.floor(index / 40) - 80 };
    const eid =
      index % 3
        ? spawn(world, { ...place, radius: 0.1 + index / 1000 })
        : addSolid(world, addEntity(world), { shape: deck, ...place });
    expect(raycast(world, { origin: { ...place, y: 9 }, direction: DOWN }, hit) && hit.entity).toBe(eid);
    return eid;
  });
  overlapSphere(world, { x: 0, y: 0, z: 0, radius: 500 }, overlaps);
  expect(listed(overlaps)).toEqual(ids);
});

test('queries between ticks, and between systems, change no result', () => {
  const yard = createYard();
  const look = (world) => {
    for (const eid of yard.walkers) {
      const origin = { x: world.characters.Position.x[eid], y: 1, z: world.characters.Position.z[eid] };
      sphereCast(world, { origin, direction: EAST, radius: 0.4 }, hit);
      overlapSphere(world, { ...origin, radius: 2 }, overlaps);
    }
  };
  expect(play(yard, 100, 1, () => look(yard.world))).toEqual(play(createYard(), 100, 1));
  const [watched, plain] = [createYard(), createYard()];
  for (let tick = 0; tick < 60; tick++) {
    for (const { world, solids } of [watched, plain]) world.characters.Position.z[solids[0]] -= 0.1;
    for (const system of characterSystems) look(system(watched.world));
    stepCharacters(plain.world);
  }
  expect(watched.world.characters.Position).toEqual(plain.world.characters.Position);
});

test('a query after a tick is not misled by one made during it', () => {
  const world = createFlatWorld();
  const eid = spawn(world);
  world.characters.Velocity.x[eid] = 1200;
  const find = (x) => overlapSphere(world, { x, y: 1, z: 0, radius: 0.1 }, overlaps);
  const [first, ...rest] = characterSystems;
  first(world);
  expect(find(0)).toBe(true);
  for (const system of rest) system(world);
  expect([find(0), find(20)]).toEqual([false, true]);
});

const RAY = { origin: EAST, direction: DOWN };
test.each([
  [raycast, undefined, hit, 'raycast: query must be'],
  [raycast, { ...RAY, origin: { x: 0, y: 0 } }, hit, 'origin: z must be a finite number, got undefined'],
  [
    raycast,
    { ...RAY, direction: { x: 0, y: 0, z: 0 } },
    hit,
    'length of direction must be a finite number above 0, got 0',
  ],
  [raycast, { ...RAY, direction: [0, 1, 0] }, hit, 'direction: x must be a finite number'],
  [raycast, { ...RAY, maxDistance: Number.NaN }, hit, 'maxDistance must be 0 or more, got NaN'],
  [raycast, { ...RAY, mask: 1.5 }, hit, 'mask must be'],
  [raycast, { ...RAY, ignore: [1] }, hit, 'ignore must be'],
  [raycast, RAY, undefined, 'hit must be the result of createCastHit'],
  [sphereCast, RAY, hit, 'sphereCast: radius must be'],
  [overlapSphere, { ...EAST, radius: -1 }, overlaps, 'radius must be'],
  [overlapSphere, { ...EAST, radius: 1 }, [], 'the result of createOverlaps'],
  [overlapBox, { ...EAST, width: 1, height: 1 }, overlaps, 'overlapBox: depth must be'],
])('bad arguments are named (%#)', (ask, query, result, cause) => {
  expect(() => ask(createFlatWorld(), query, result)).toThrow(cause);
});
