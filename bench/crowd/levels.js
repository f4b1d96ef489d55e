// The levels. Each is `{ mesh, bounds? }`, where `bounds` is the box that characters start in.
import { loadMesh } from '../../dist/formats.js';
import { importTypeScript } from '../isolate.js';
import { createDraw } from '../numbers.js';
import { box, heightfield, merge, ramp } from '../product.js';

/** Metres of the town that each prop has to itself, squared: 400 props in 128 m. */
const PLOT = 6.4;
/** Above the tallest prop and below the top of the walls, in metres. */
const ON_THE_GROUND = { min: { y: -3 }, max: { y: 6 } };

/** Most peers take single precision, so everyone gets it. */
const toLevel = ({ positions, indices }, bounds) => ({
  mesh: { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) },
  bounds,
});

const walls = (size) =>
  [0, 1, 2, 3].map((side) =>
    merge([box({ y: -4, z: (size + 1) / 2, width: size + 2, height: 14, depth: 1 })], { yaw: (side * Math.PI) / 2 }),
  );

/** One in ten is a staircase, one a ramp, and the rest are boxes. All reach 2 m into the ground. */
function prop(kind, between) {
  const sunk = (width, height, depth, z = 0) => box({ y: -2, z, width, height: 2 + height, depth });
  if (kind === 0) return Array.from({ length: 8 }, (_, step) => sunk(2, 0.18 * (step + 1), 0.35, 0.35 * (step - 3.5)));
  if (kind === 5) return [sunk(2, -0.2, 4), ramp({ y: -0.2, width: 2, height: between(1.2, 2.7), depth: 4 })];
  return [sunk(between(0.6, 3), between(0.2, 3), between(0.6, 3))];
}

function townMesh(size) {
  const between = createDraw(1);
  const hill = (x, z) => 1.2 * Math.sin(0.09 * x) * Math.cos(0.07 * z) + 0.35 * Math.sin(0.37 * x + 0.29 * z);
  const heightAt = (x, z) => hill(x, z) + between(-0.06, 0.06);
  const parts = [heightfield({ width: size, depth: size, columns: size, rows: size, heightAt }), ...walls(size)];
  const plots = Math.round(size / PLOT);
  const middleOf = (plot) => (plot - (plots - 1) / 2) * ((size - 4) / plots) + between(-1, 1);
  for (let row = 0; row < plots; row++) {
    for (let column = 0; column < plots; column++) {
      const [x, z, yaw] = [middleOf(column), middleOf(row), between(0, 2 * Math.PI)];
      parts.push(merge(prop((column + 3 * row) % 10, between), { x, y: hill(x, z), z, yaw }));
    }
  }
  return merge(parts);
}

/** A walled square of hills, in noisy cells of 1 m, with props. At 128 m it has about 40,000 triangles. */
export const town = (size = 128) => toLevel(townMesh(size), ON_THE_GROUND);

/** A walled, flat, empty square. */
export const field = (size) =>
  toLevel(merge([heightfield({ width: size, depth: size }), ...walls(size)]), ON_THE_GROUND);

/** A walled square of hills, much of it too steep to walk. */
export function mountains() {
  const heightAt = (x, z) => 7 * Math.sin(x / 7) * Math.cos(z / 9) + 1.4 * Math.sin(x / 1.7 + z / 2.3);
  const hills = heightfield({ y: 5, width: 100, depth: 100, columns: 100, rows: 100, heightAt });
  const fence = [0, 10].map((y) => merge(walls(100), { y }));
  return toLevel(merge([hills, ...fence]), { min: { y: -4 }, max: { y: 9.9 } });
}

/** A walled deck of planks, each a box 5 m long and 19 cm wide, that lies askew to the axes. */
export function boardwalk() {
  const plank = (x, z) => box({ x, y: -0.05, z, width: 0.19, height: 0.05, depth: 4.99 });
  const planks = Array.from({ length: 350 * 14 }, (_, k) =>
    plank((k % 350) / 5 - 34.9, 5 * Math.floor(k / 350) - 32.5),
  );
  return toLevel(merge([...planks, ...walls(70)], { yaw: 0.7 }), ON_THE_GROUND);
}

/** 25 small towns, spread over a plain 10 km wide. */
export function wideWorld() {
  const hamlet = townMesh(32);
  const places = [-4900, -2450, 0, 2450, 4900];
  const plain = heightfield({ y: -4, width: 10_000, depth: 10_000, columns: 100, rows: 100 });
  return toLevel(merge([plain, ...places.flatMap((x) => places.map((z) => merge([hamlet], { x, z })))]), ON_THE_GROUND);
}

/** One of the playground's levels, by the name of the function that makes it. */
export async function sample(name) {
  const samples = await importTypeScript('../levels/samples/index.ts');
  return toLevel(samples[name]().mesh);
}

export const file = async ({ path, scale, bounds }) => toLevel(await loadMesh(path, { scale }), bounds);
