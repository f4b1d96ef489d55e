// A cache may change the cost of a tick, never its result.

import { expect, test } from 'vitest';
import { piecesOf } from '../../systems/state/pieces.js';
import { Vicinity } from '../../systems/vicinity/slots.js';
import { replay } from '../support/replay.js';
import { SEEDS } from './cells.js';

/** A cache with no slots answers nothing, so every query starts at the root, and none is recalled. */
function switchCachesOff({ characters: { internal } }) {
  internal.vicinity = new Vicinity(0);
  piecesOf(internal).isTreeStale = true;
  internal.known.fill(0);
}

test.each(SEEDS)('the bits are the same with the caches on and off (seed %d)', (seed) => {
  const run = { seed, ticks: 150, solidCount: seed % 2 ? 4 : 0 };
  expect(replay({ ...run, beforeTick: switchCachesOff })).toBe(replay(run));
});
