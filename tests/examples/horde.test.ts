import { query } from 'bitecs';
import { expect, test } from 'vitest';
import { createGame, FULL_HEALTH, SIDE } from '../../examples/horde/game.js';
import { Chaser, Ghost, Health, Position } from '../../examples/horde/world.js';

test('5,000 chasers close in and bite, are blasted away, and are replaced', () => {
  const { world, player, tick } = createGame();
  const play = (ticks) => {
    for (let count = 0; count < ticks; count++) tick(world);
  };
  const chasers = () => [...query(world, [Chaser])];
  const distanceOf = (eid) => Math.hypot(Position.x[eid] - Position.x[player], Position.z[eid] - Position.z[player]);

  play(1);
  expect(world.characters.Position).toBe(Position);
  expect(chasers()).toHaveLength(5000);
  expect(Health.points[player]).toBe(FULL_HEALTH);
  play(400);
  expect(Health.points[player]).toBeLessThan(FULL_HEALTH);

  const near = chasers().filter((eid) => distanceOf(eid) < 5).length;
  expect(world.slain).toBeGreaterThan(0);
  world.slain = 0;
  world.input.blast = true;
  play(1);
  const { slain } = world;
  expect(slain).toBeGreaterThan(25);
  expect(query(world, [Ghost]).length).toBeGreaterThanOrEqual(slain);
  world.input.blast = false;
  play(1);
  expect(chasers()).toHaveLength(5000);
  play(14);
  const survivors = near - slain;
  expect(survivors).toBeGreaterThan(10);
  expect(chasers().filter((eid) => distanceOf(eid) < 5).length).toBeLessThan(survivors / 2);

  world.input = { x: 1, z: 0, blast: true };
  play(120);
  expect(Position.x[player]).toBeGreaterThan(10);
  expect(world.slain).toBeGreaterThan(2 * slain);
  const isInArena = (eid) =>
    Math.max(Math.abs(Position.x[eid]), Math.abs(Position.z[eid])) < SIDE / 2 && Position.y[eid] > -0.001;
  expect(chasers().filter((eid) => !isInArena(eid))).toEqual([]);
});
