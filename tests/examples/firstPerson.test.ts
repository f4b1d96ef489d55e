import { expect, test } from 'vitest';
import { createGame } from '../../examples/first-person/game.js';
import { ROOF } from '../../examples/first-person/scene.js';
import { teleport } from '../../src/index.js';

function start(x, z, y = 0) {
  const steps = new Set();
  const game = createGame((surface) => steps.add(surface));
  teleport(game.world, game.player, x, y, z);
  /** Returns the camera's place in each frame. */
  const play = (seconds, input = {}, rate = 60) =>
    Array.from({ length: seconds * rate }, () => {
      game.update(1 / rate, { right: 0, forward: 0, jump: false, crouch: false, ...input });
      return game.camera.position.clone();
    });
  return { ...game, steps, play };
}

test.each([30, 60, 75, 144, 240])('the camera glides up and down the stairs at %i frames a second', (rate) => {
  const { play } = start(-5, 3.5);
  const up = play(3, { forward: 1 }, rate);
  const down = play(4, { forward: -1 }, rate);
  expect(up.at(-1).y).toBeCloseTo(ROOF + 1.5, 2);
  expect(down.at(-1).y).toBeCloseTo(1.5, 2);
  // The flight rises 1.75 m/s. A step taken whole, in one tick, would be 9.6 m/s.
  for (const [frames, sign] of [
    [up, 1],
    [down, -1],
  ]) {
    const speeds = frames.slice(1).map(({ y }, frame) => sign * (y - frames[frame].y) * rate);
    expect(Math.max(...speeds)).toBeLessThan(3.5);
    expect(Math.min(...speeds)).toBeGreaterThan(-1e-3);
  }
});

test('the door stops a shot until the trigger opens it, and the footsteps follow the ground', () => {
  const { play, shoot, steps, camera, world } = start(0, 10);
  play(1);
  expect(shoot()).toMatch(/^metal at 14\.\d m/);
  play(5, { forward: 1 });
  expect(camera.position.z).toBeLessThan(-6);
  expect([...steps]).toEqual(['grass', 'stone', 'wood']);
  expect(shoot()).toMatch(/^a dummy/);
  expect(Math.max(...world.characters.Velocity.y)).toBe(3);
});

test('the hole lets only a crouching player in, who cannot stand up inside it', () => {
  const { play } = start(3.1, -3);
  expect(play(1, { forward: 1 }).at(-1).z).toBeGreaterThan(-4);
  play(0.5, { crouch: true });
  play(0.25, { forward: 1, crouch: true });
  expect(Math.max(...play(1).map(({ y }) => y))).toBeLessThan(1.2 - 0.1);
  expect(play(1, { forward: 1 }).at(-1).y).toBeCloseTo(1.54, 2);
});

test('the lift takes the player to the roof', () => {
  const { play } = start(5.6, -2.85, 0.1);
  play(4.5);
  const { y, z } = play(1, { forward: 1 }).at(-1);
  expect(y).toBeCloseTo(ROOF + 1.5, 2);
  expect(z).toBeLessThan(-5);
});
