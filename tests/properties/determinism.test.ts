import { expect, test } from 'vitest';
import { PINNED_HASH, replay } from '../support/replay.js';

test('a run with motors and turning solids gives the pinned bits', () => {
  expect(replay()).toBe(PINNED_HASH);
});
