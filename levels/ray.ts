import type { Level } from './level.js';
import { beats, Hit, type Probe, resetHit } from './probe.js';
import { CONTACT, sweepTriangle } from './sweep.js';
import { BRANCH, ITEM, MAX_DEPTH, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z, NODE, SKIP, type Tree } from './tree.js';

// A cast is a `Probe` whose spine is a point and whose move is a unit vector, so `hit.rank` is in metres.

/** Stands in for a direction's 0, so that no product is 0 times infinity. */
const TINY = 1e-100;
/** Metres. A ray that starts on a face hits it, whichever side rounding has put it on. */
const ON_FACE = 1e-9;
/** A ray at a smaller angle to a face lies in its plane. */
const EDGE_ON = 1e-12;

/** The far children that are still to be visited, and where the cast enters each. A walk may start a second one. */
const waiting = new Int32Array(2 * MAX_DEPTH);
const entries = new Float64Array(2 * MAX_DEPTH);

/** The frame in which a ray runs along the third axis, so that its test is one in two dimensions. */
class Shear {
  first = 0;
  second = 0;
  third = 0;
  slopeFirst = 0;
  slopeSecond = 0;
  metresPerThird = 0;
}
const shear = new Shear();
const origin = new Float64Array(3);
const direction = new Float64Array(3);

const endless = new Hit();
const crossing = new Hit();
let exits = 0;

export type Visit<Context> = (context: Context, item: number, cast: Probe, hit: Hit) => void;

/** Finds the first triangle that a ray, or a sphere if it has a radius, meets within `hit.rank` metres. */
export function castAtLevel(level: Level, cast: Probe, hit: Hit): void {
  if (cast.radius === 0) aimRay(cast);
  walkNearFirst(level.tree, MAX_DEPTH, cast, hit, cast.radius === 0 ? pierceTriangle : sweepTriangle, level);
}

/**
 * How many more faces an endless ray passes through from behind than from in front. Floors, whose normals point up by
 * more than `ray.minUp`, are left out.
 */
export function countExits(level: Level, ray: Probe): number {
  aimRay(ray);
  exits = 0;
  resetHit(endless, Number.POSITIVE_INFINITY);
  walkNearFirst(level.tree, MAX_DEPTH, ray, endless, countExit, level);
  return exits;
}

function countExit(level: Level, triangle: number, ray: Probe): void {
  const { normals } = level;
  const at = 3 * triangle;
  if (Math.abs(normals[at + 1]) > ray.minUp) return;
  resetHit(crossing, Number.POSITIVE_INFINITY);
  pierceTriangle(level, triangle, ray, crossing);
  if (crossing.triangle !== triangle) return;
  exits += normals[at] * ray.moveX + normals[at + 1] * ray.moveY + normals[at + 2] * ray.moveZ > 0 ? 1 : -1;
}

/** Visits the items whose boxes a cast meets. A visit may call `castAtLevel`. */
export function castAtTree<Context>(tree: Tree, cast: Probe, hit: Hit, visit: Visit<Context>, context: Context): void {
  walkNearFirst(tree, 0, cast, hit, visit, context);
}

/** The nearer child goes first, so an early hit cuts off most of the tree. `bottom` is where its stack starts. */
function walkNearFirst<Context>(
  { boxes, links }: Tree,
  bottom: number,
  cast: Probe,
  hit: Hit,
  visit: Visit<Context>,
  context: Context,
): void {
  if (links.length === 0) return;
  const reach = cast.radius + 2 * CONTACT;
  const perX = 1 / (Math.abs(cast.moveX) > TINY ? cast.moveX : TINY);
  const perY = 1 / (Math.abs(cast.moveY) > TINY ? cast.moveY : TINY);
  const perZ = 1 / (Math.abs(cast.moveZ) > TINY ? cast.moveZ : TINY);
  // The sides by which it enters any box and leaves it. Shifting the origin stands in for growing the box by `reach`.
  const inX = perX > 0 ? MIN_X : MAX_X;
  const inY = perY > 0 ? MIN_Y : MAX_Y;
  const inZ = perZ > 0 ? MIN_Z : MAX_Z;
  const outX = MIN_X + MAX_X - inX;
  const outY = MIN_Y + MAX_Y - inY;
  const outZ = MIN_Z + MAX_Z - inZ;
  const frontX = cast.x + Math.sign(perX) * reach;
  const frontY = cast.low + Math.sign(perY) * reach;
  const frontZ = cast.z + Math.sign(perZ) * reach;
  const backX = cast.x - Math.sign(perX) * reach;
  const backY = cast.low - Math.sign(perY) * reach;
  const backZ = cast.z - Math.sign(perZ) * reach;

  let limit = Math.max(hit.rank, 0);
  for (let node = 0, top = bottom; ; ) {
    const item = links[node + ITEM];
    if (item === BRANCH) {
      const left = node + NODE;
      const right = links[left + SKIP];
      const leftIn = Math.max(
        (boxes[left + inX] - frontX) * perX,
        (boxes[left + inY] - frontY) * perY,
        (boxes[left + inZ] - frontZ) * perZ,
      );
      const leftOut = Math.min(
        (boxes[left + outX] - backX) * perX,
        (boxes[left + outY] - backY) * perY,
        (boxes[left + outZ] - backZ) * perZ,
      );
      const rightIn = Math.max(
        (boxes[right + inX] - frontX) * perX,
        (boxes[right + inY] - frontY) * perY,
        (boxes[right + inZ] - frontZ) * perZ,
      );
      const rightOut = Math.min(
        (boxes[right + outX] - backX) * perX,
        (boxes[right + outY] - backY) * perY,
        (boxes[right + outZ] - backZ) * perZ,
      );
      const meetsLeft = Math.max(leftIn, 0) <= Math.min(leftOut, limit);
      const meetsRight = Math.max(rightIn, 0) <= Math.min(rightOut, limit);
      if (meetsLeft && meetsRight) {
        node = leftIn <= rightIn ? left : right;
        waiting[top] = left + right - node;
        entries[top++] = Math.max(leftIn, rightIn);
        continue;
      }
      node = meetsLeft ? left : right;
      if (meetsLeft || meetsRight) continue;
    } else {
      visit(context, item, cast, hit);
      limit = Math.max(hit.rank, 0);
    }
    while (top > bottom && entries[top - 1] > limit) top--;
    if (top === bottom) return;
    node = waiting[--top];
  }
}

function aimRay({ x, low, z, moveX, moveY, moveZ }: Probe): void {
  origin[0] = x;
  origin[1] = low;
  origin[2] = z;
  direction[0] = moveX;
  direction[1] = moveY;
  direction[2] = moveZ;
  const flatAxis = Math.abs(moveX) > Math.abs(moveZ) ? 0 : 2;
  const third = Math.abs(moveY) > Math.abs(direction[flatAxis]) ? 1 : flatAxis;
  shear.first = (third + 1) % 3;
  shear.second = (third + 2) % 3;
  shear.third = third;
  shear.metresPerThird = 1 / direction[third];
  shear.slopeFirst = direction[shear.first] / direction[third];
  shear.slopeSecond = direction[shear.second] / direction[third];
}

/**
 * The watertight test of Woop, Benthin and Wald. A corner is projected the same way for every triangle that shares it,
 * and an edge gives exactly opposite values to its two sides, so no ray slips between them.
 */
function pierceTriangle(level: Level, triangle: number, ray: Probe, hit: Hit): void {
  const { positions, indices, normals } = level;
  const { first, second, third, slopeFirst, slopeSecond } = shear;
  const a = 3 * indices[3 * triangle];
  const b = 3 * indices[3 * triangle + 1];
  const c = 3 * indices[3 * triangle + 2];
  const aDepth = positions[a + third] - origin[third];
  const bDepth = positions[b + third] - origin[third];
  const cDepth = positions[c + third] - origin[third];
  const aU = positions[a + first] - origin[first] - slopeFirst * aDepth;
  const bU = positions[b + first] - origin[first] - slopeFirst * bDepth;
  const cU = positions[c + first] - origin[first] - slopeFirst * cDepth;
  const aV = positions[a + second] - origin[second] - slopeSecond * aDepth;
  const bV = positions[b + second] - origin[second] - slopeSecond * bDepth;
  const cV = positions[c + second] - origin[second] - slopeSecond * cDepth;
  const aWeight = bU * cV - bV * cU;
  const bWeight = cU * aV - cV * aU;
  const cWeight = aU * bV - aV * bU;
  if (Math.min(aWeight, bWeight, cWeight) < 0 && Math.max(aWeight, bWeight, cWeight) > 0) return;

  const depth = (aWeight * aDepth + bWeight * bDepth + cWeight * cDepth) / (aWeight + bWeight + cWeight);
  const metres = depth * shear.metresPerThird;
  const distance = Math.max(metres, 0);
  if (!(metres >= -ON_FACE && beats(distance, triangle, hit))) return;
  const faceX = normals[3 * triangle];
  const faceY = normals[3 * triangle + 1];
  const faceZ = normals[3 * triangle + 2];
  const facing = faceX * ray.moveX + faceY * ray.moveY + faceZ * ray.moveZ;
  if (Math.abs(facing) < EDGE_ON) return;
  const side = facing > 0 ? -1 : 1;
  hit.rank = distance;
  hit.triangle = triangle;
  hit.surface = level.surfaces[triangle];
  hit.x = ray.x + ray.moveX * distance;
  hit.y = ray.low + ray.moveY * distance;
  hit.z = ray.z + ray.moveZ * distance;
  hit.normalX = side * faceX;
  hit.normalY = side * faceY;
  hit.normalZ = side * faceZ;
}
