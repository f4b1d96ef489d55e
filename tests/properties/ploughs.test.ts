// A crowd that is driven along walls makes way: a solid crushes nobody in it, and one who is stronger is not held up.
import { expect, test } from 'vitest';
import { overlapOf } from '../support/judge.js';
import { block, floor, screen } from '../support/shapes.js';
import { createStage } from '../support/stage.js';
import { createDice, SEEDS, stir } from './cells.js';

/** Metres that the solid's fastest point moves in a tick, times this, is the most that anyone may be pushed in one. */
const FLING = 6;

const fence = (corners) => corners.slice(1).map((corner, index) => screen(corners[index], corner, [-1, 6]));
const blade = (reach) => block({ x: [-reach, reach], y: [-1, 6], z: [-0.05, 0.05] });

function randomFloor(dice) {
  const bump = dice.chance(0.5) ? 0 : 0.12;
  return floor({ x: [-7, 7], z: [-7, 28], columns: 14, rows: 35, heightAt: () => -dice.between(0, bump) });
}

/** `place(radius)` proposes where one may stand. Half of the crowds are of mixed sizes. */
function fill(stage, dice, count, place) {
  const spread = dice.chance(0.5) ? 0 : 0.1;
  for (let attempt = 0; attempt < 1000 && stage.actors.length < count; attempt++) {
    const radius = 0.3 + dice.between(-spread, spread);
    const body = { ...place(radius), y: 0, radius, height: 1.8 };
    if (stage.actors.every((other) => overlapOf(body, other) < 0)) stage.spawn(body);
  }
}

/** `stride` is the metres that the solid's fastest point moves in a tick. Some crowds walk and jump about meanwhile. */
function expectNoCrush(stage, dice, stride, moveSolid) {
  const isLively = dice.chance(0.4);
  stage.run(200, (tick) => {
    moveSolid(tick);
    if (isLively) for (const actor of stage.actors) stir(dice, actor, 4);
  });
  expect(stage.actors.filter(({ trail }) => trail.some(({ crushed }) => crushed)).map(({ eid }) => eid)).toEqual([]);
  const pushes = stage.actors.flatMap(({ trail }) => trail.map(({ dx, dz }) => Math.hypot(dx, dz)));
  if (!isLively) expect(Math.max(...pushes)).toBeLessThan(FLING * stride);
}

test.each(SEEDS)('a revolving door sweeps a crowd round a room with corners (seed %d)', (seed) => {
  const dice = createDice(seed);
  const [reach, sides] = [dice.between(2, 4), Math.round(dice.between(6, 20))];
  const at = (distance, angle) => [distance * Math.cos(angle), distance * Math.sin(angle)];
  const corners = Array.from({ length: sides + 1 }, (_, corner) => at(reach, (2 * Math.PI * corner) / sides));
  const stage = createStage([randomFloor(dice), ...fence(corners)], { frame: dice.frame() });
  const door = stage.addSolid(blade(reach));
  fill(stage, dice, 1.7 * reach * reach, (radius) => {
    const room = reach * Math.cos(Math.PI / sides) - radius;
    const aside = dice.between(radius + 0.06, room);
    return { x: dice.between(-1, 1) * Math.sqrt(room * room - aside * aside), z: dice.chance(0.5) ? aside : -aside };
  });
  const turn = (dice.between(1, 2) / 60) * (dice.chance(0.5) ? 1 : -1);
  expectNoCrush(stage, dice, Math.abs(turn) * reach, (tick) => door.moveTo({ yaw: turn * tick }));
});

test.each(SEEDS)('a plough drives a crowd down a winding corridor (seed %d)', (seed) => {
  const dice = createDice(seed);
  const half = dice.between(0.9, 2);
  const middle = [[0, -4]];
  for (let x = 0, z = 4; z < 28; z += dice.between(1, 3), x += dice.between(-0.4, 0.4)) middle.push([x, z]);
  const walls = [-half, half].flatMap((side) => fence(middle.map(([x, z]) => [x + side, z])));
  const stage = createStage([randomFloor(dice), ...walls], { frame: dice.frame() });
  const [yaw, stride] = [dice.between(-0.4, 0.4), dice.between(2, 4) / 60];
  const plough = stage.addSolid(blade(6), { z: -1.5, yaw });
  fill(stage, dice, 10 * half, (radius) => ({ x: dice.between(-1, 1) * (half - radius), z: dice.between(0, 4) }));
  expectNoCrush(stage, dice, stride, (tick) => plough.moveTo({ z: stride * tick - 1.5, yaw }));
});

test.each(SEEDS)('one who is stronger drives a packed crowd down a corridor (seed %d)', (seed) => {
  const dice = createDice(seed);
  const half = dice.between(0.7, 1.5);
  const walls = [-half, half].map((x) => screen([x, -7], [x, 28], [-1, 6]));
  const stage = createStage([randomFloor(dice), ...walls], { frame: dice.frame() });
  const radius = dice.between(0.3, half - 0.1);
  const bully = stage.spawn({ x: dice.between(-1, 1) * (half - radius), z: -2, radius, height: 3.5, strength: 1 });
  fill(stage, dice, 30, (radius) => ({ x: dice.between(-1, 1) * (half - radius), z: dice.between(0, 6) }));
  stage.settle();
  const [speed, oncoming] = [dice.between(2, 4), dice.chance(0.5) ? 0 : dice.between(0.5, 2.5)];
  for (const actor of stage.actors) actor.walk(0, actor === bully ? speed : -oncoming);
  stage.run(240);
  expect(bully.z + 2).toBeGreaterThan(0.8 * 4 * speed);
});
