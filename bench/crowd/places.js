// Where characters start: at random on the floors of every storey, clear of the level and of each other.
import { Box3, DoubleSide, Line3, Ray, Triangle, Vector3 } from 'three';
import { createDraw } from '../numbers.js';
import { createPushOut } from '../peers/bvh.js';

/** The least upward part of a floor's normal. */
const LEAST_UP = 0.85;
/** Metres above the floor, and round the body, so that every peer starts clear of its own skin. */
const LIFT = 0.1;
const MARGIN = 0.04;
/** The level is full after this many draws in a row have failed. One that is out of bounds costs, and counts, less. */
const PATIENCE = 1000;
const OUT_OF_BOUNDS = 0.001;
/** Metres: wider than any two bodies' radii and margins together. */
const CELL = 1.5;

const UP = new Vector3(0, 1, 0);
const DOWN = new Vector3(0, -1, 0);
const SIDES = [new Vector3(1, 0, 0), new Vector3(0, 0, 1), new Vector3(-1, 0, 0), new Vector3(0, 0, -1)];

/** Returns up to `count` bodies. `sizes` lists the `{ radius, height }` that they take in turn. */
export function findPlaces({ mesh, bounds }, tree, count, sizes) {
  const limit = (given, value) => Object.assign(new Vector3(value, value, value), given);
  const box = new Box3(limit(bounds?.min, -Infinity), limit(bounds?.max, Infinity));
  const drawPoint = createFloorDraw(mesh, box);
  const hasRoom = createRoomTest(tree);
  const crowd = createBodyGrid();
  const bodies = [];
  for (let failures = 0; bodies.length < count && failures < PATIENCE; ) {
    const point = drawPoint();
    if (!box.containsPoint(point)) {
      failures += OUT_OF_BOUNDS;
      continue;
    }
    const body = { x: point.x, y: point.y + LIFT, z: point.z, ...sizes[bodies.length % sizes.length] };
    failures++;
    if (crowd.near(body).some((other) => overlapOf(body, other) > -2 * MARGIN) || !hasRoom(body)) continue;
    crowd.add(body);
    bodies.push(body);
    failures = 0;
  }
  if (bodies.length === 0) throw new Error('no character fits on the level: check its scale and the bounds');
  return bodies;
}

/** Metres by which two upright capsules overlap. Negative if there is a gap. */
export function overlapOf(one, other) {
  const spineGap = (low, high) => high.y + high.radius - (low.y + low.height - low.radius);
  const gapY = Math.max(0, spineGap(one, other), spineGap(other, one));
  return one.radius + other.radius - Math.sqrt((one.x - other.x) ** 2 + gapY ** 2 + (one.z - other.z) ** 2);
}

export function createBodyGrid() {
  const cells = new Map();
  const keyOf = ({ x, z }) => Math.floor(x / CELL) * 2 ** 16 + Math.floor(z / CELL);
  const around = [-1, 0, 1].flatMap((column) => [-1, 0, 1].map((row) => column * 2 ** 16 + row));
  return {
    add: (body) => cells.set(keyOf(body), [...(cells.get(keyOf(body)) ?? []), body]),
    near: (body) => around.flatMap((offset) => cells.get(keyOf(body) + offset) ?? []),
  };
}

/** Returns a function that draws points evenly over the floors that reach into `box`. */
function createFloorDraw({ positions, indices }, box) {
  const [triangle, normal, extent] = [new Triangle(), new Vector3(), new Box3()];
  const corners = [triangle.a, triangle.b, triangle.c];
  const select = (number) => {
    for (let corner = 0; corner < 3; corner++) corners[corner].fromArray(positions, 3 * indices[3 * number + corner]);
    return triangle;
  };
  const areaUpTo = new Float64Array(indices.length / 3);
  let area = 0;
  for (let number = 0; number < areaUpTo.length; number++) {
    const isFloor = select(number).getNormal(normal).y > LEAST_UP && extent.setFromPoints(corners).intersectsBox(box);
    if (isFloor) area += triangle.getArea();
    areaUpTo[number] = area;
  }
  if (area === 0) throw new Error('the level has no floor within the bounds');
  const between = createDraw(2);
  return () => {
    const wanted = between(0, area);
    let [low, high] = [0, areaUpTo.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (areaUpTo[middle] < wanted) low = middle + 1;
      else high = middle;
    }
    const { a, b, c } = select(low);
    return a.clone().lerp(b.lerp(c, between(0, 1)), Math.sqrt(between(0, 1)));
  };
}

function createRoomTest(tree) {
  const pushOut = createPushOut(tree);
  const cast = (origin, direction, far) => tree.raycastFirst(new Ray(origin, direction), DoubleSide, 0, far);
  return ({ x, y, z, radius, height }) => {
    const [knee, head] = [new Vector3(x, y + radius, z), new Vector3(x, y + height - radius, z)];
    const spine = new Line3(knee.clone(), head);
    pushOut(spine, radius + MARGIN);
    if (!spine.start.equals(knee) || cast(knee, UP, height)) return false;
    const hasFooting = (side) => cast(knee.clone().addScaledVector(side, radius), DOWN, radius + 3 * LIFT);
    // From inside a closed prop, every face is seen from behind.
    const seesBack = (direction) => cast(knee, direction, Infinity)?.face.normal.dot(direction) > 0;
    return SIDES.every(hasFooting) && ![UP, ...SIDES].every(seesBack);
  };
}
