// The build rewrites the core's code, and every other test of the simulation runs the source.
import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import * as source from '../../src/index.js';
import { PINNED_HASH, replay } from '../support/replay.js';

test('the built package has the names of the source, and gives the same bits', async () => {
  // Inside the project, it finds the same bitecs.
  const outDir = await mkdtemp(join(import.meta.dirname, '../../node_modules/.built-'));
  onTestFinished(() => rm(outDir, { recursive: true }));
  await build({ logLevel: 'error', build: { outDir } });
  const surefoot = await import(join(outDir, 'index.js'));
  expect(Object.keys(surefoot).sort()).toEqual(Object.keys(source).sort());
  expect(replay({ surefoot })).toBe(PINNED_HASH);
});
