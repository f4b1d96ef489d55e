import { refuse } from './check.js';

/**
 * Returns a source of numbers in [0, 1) that depends on `seed` alone. It is SplitMix32: a counter put through a hash,
 * in integer arithmetic, so every engine gives the same numbers.
 */
export function createRandom(seed: number): () => number {
  if (!Number.isSafeInteger(seed)) refuse('createRandom: seed', 'a whole number', seed);
  const GOLDEN_RATIO = 0x9e3779b9;
  // Hashing the seed keeps neighbouring seeds apart; its upper bits count too, so a timestamp is a good seed.
  let counter = scramble(seed ^ scramble(Math.floor(seed / 2 ** 32)));
  return () => {
    counter = (counter + GOLDEN_RATIO) | 0;
    return (scramble(counter) >>> 0) / 2 ** 32;
  };
}

function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return twice ^ (twice >>> 15);
}
