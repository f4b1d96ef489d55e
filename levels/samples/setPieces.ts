// The classic trials of crowd simulation, each with its cast.
import { merge } from '../builder.js';
import type { Vector } from '../mesh.js';
import { cos, sin } from '../trig.js';
import { type Between, createBetween, inRow, partition, pillar, QUARTER_TURN, times, yard } from './kit.js';
import { createSample, type Sample, type SampleOptions, Surface, type Walker } from './sample.js';

const onFloor = (x: number, z: number): Vector => ({ x, y: 0, z });

/** A block of spots a metre apart around (`x`, 0), a little out of line as people are. */
const formation = (x: number, columns: number, rows: number, between: Between): Vector[] =>
  times(columns * rows, (k) =>
    onFloor(
      x + inRow(k % columns, columns, 1) + between(-0.15, 0.15),
      inRow(Math.floor(k / columns), rows, 1) + between(-0.15, 0.15),
    ),
  );

const traveller = (start: Vector, waypoints: Vector[], team: number, between: Between): Walker => ({
  role: 'travel',
  start,
  waypoints,
  team,
  speed: between(1.3, 1.7),
});

/** 200 people leave a hall through one door, 1.6 m wide. */
export function createDoor({ seed = 1 }: SampleOptions = {}): Sample {
  const between = createBetween(seed);
  const cast = formation(-10, 10, 20, between).map((start) =>
    traveller(start, [onFloor(-0.8, 0), onFloor(0.8, 0), onFloor(start.x + 24, start.z)], 0, between),
  );
  const mesh = merge([yard(44, 26), partition({ width: 26, height: 2.6, door: 1.6, yaw: QUARTER_TURN })]);
  return createSample({ mesh, start: onFloor(-19, 0), labels: [{ text: 'Door', ...onFloor(1.6, -2) }], cast });
}

/** Two groups of 120 swap ends in a corridor. */
export function createCounterflow({ seed = 1 }: SampleOptions = {}): Sample {
  const between = createBetween(seed);
  const cast = [-1, 1].flatMap((side, team) =>
    formation(18 * side, 15, 8, between).map((start) =>
      traveller(start, [onFloor(start.x - 36 * side, start.z)], team, between),
    ),
  );
  return createSample({ mesh: yard(60, 12), start: onFloor(0, 0), cast });
}

/** 120 people on a circle each make for the opposite point, all through the middle. */
export function createCircle({ seed = 1 }: SampleOptions = {}): Sample {
  const between = createBetween(seed);
  const [count, radius] = [120, 20];
  const cast = times(count, (k) => {
    const [x, z] = [cos, sin].map((wave) => radius * wave((2 * Math.PI * k) / count));
    return traveller(onFloor(x, z), [onFloor(-x, -z)], Math.floor((4 * k) / count), between);
  });
  return createSample({ mesh: yard(48, 48), start: onFloor(-21, -21), cast });
}

/** Among pillars, a pack hunts the player, and eight pairs play tag. */
export function createChase({ seed = 1 }: SampleOptions = {}): Sample {
  const between = createBetween(seed);
  const pillars = times(20, (k) => {
    const place = {
      x: inRow(k % 4, 4, 8) + between(-1.5, 1.5),
      z: inRow(Math.floor(k / 4), 5, 8) + between(-1.5, 1.5),
    };
    return pillar(between(0.6, 1.8), 3, Surface.Stone, place);
  });
  const pairs = times(8, (k): Walker[] => [
    { role: 'flee', target: 2 * k + 1, start: onFloor(20, inRow(k, 8, 4)), speed: 3.5, team: 1 },
    { role: 'chase', target: 2 * k, start: onFloor(24, inRow(k, 8, 4)), speed: 3.5, team: 2 },
  ]);
  const pack = formation(-23, 6, 10, between).map(
    (start): Walker => ({ role: 'chase', target: 'player', start, speed: between(2.5, 3.5), team: 0 }),
  );
  return createSample({
    mesh: merge([yard(56, 44), ...pillars]),
    start: onFloor(0, 0),
    cast: [...pairs.flat(), ...pack],
  });
}
