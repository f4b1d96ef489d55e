import { resolve } from 'node:path';
import { build } from 'vite';
import { describe, expect, test } from 'vitest';
import { OVERLAP } from '../support/matchers.js';

// Module by module, as tests are loaded, a tick is five times as slow as in a bundle.
const outDir = resolve('node_modules/.cache/crowd-scenes');
await build({
  configFile: false,
  logLevel: 'error',
  build: {
    ssr: 'tests/crowds/scenes.ts',
    outDir,
    rolldownOptions: { output: { topLevelVar: false, entryFileNames: 'scenes.mjs' } },
  },
});
const { climbToRoof, play, SCENES } = await import(resolve(outDir, 'scenes.mjs'));

const STARTS = Array.from({ length: 20 }, (_, index) => ({ seed: index + 1, isMixed: index % 2 === 1 }));

describe.each(Object.keys(SCENES))('the %s', (name) => {
  test.each(STARTS)('flows calmly from start $seed (mixed sizes and speeds: $isMixed)', (start) => {
    const { left, overlap, reversals } = play(SCENES[name], start);
    expect(left).toBe(0);
    expect(overlap).toBeLessThanOrEqual(OVERLAP);
    expect(reversals).toBeLessThan(0.03);
  });
});

test('a thousand walkers reach a goal on another storey, by one plan', () => {
  expect(climbToRoof(1000, 420)).toEqual({ left: [], plans: 1 });
});
