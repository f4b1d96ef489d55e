// The build rewrites the core's code, and every other test of the simulation runs the source.
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { PRIVATE_FIELDS } from '../../scripts/private-fields.js';
import * as source from '../../src/index.js';
import { PINNED_HASH, replay } from '../support/replay.js';

test('the built package has the names of the source, and gives the same bits and saves', async () => {
  // Inside the project, it finds the same bitecs.
  const outDir = await mkdtemp(join(import.meta.dirname, '../../node_modules/.built-'));
  onTestFinished(() => rm(outDir, { recursive: true }));
  await build({ logLevel: 'error', build: { outDir } });
  const surefoot = await import(join(outDir, 'index.js'));
  expect(Object.keys(surefoot).sort()).toEqual(Object.keys(source).sort());
  expect(replay({ surefoot })).toBe(PINNED_HASH);

  const [built, original] = [surefoot, source].map((library) => {
    const saves = [];
    replay({ surefoot: library, ticks: 3, beforeTick: (world) => saves.push(library.saveCharacters(world)) });
    return saves.at(-1);
  });
  expect(built).toEqual(original);
});

test('the build shortens no name that is in the docs, or that a saved game holds', async () => {
  const readFolder = async (folder, ending) => {
    const names = (await readdir(folder)).filter((name) => name.endsWith(ending));
    return (await Promise.all(names.map((name) => readFile(join(folder, name), 'utf8')))).join('\n');
  };
  const pages = (await readFolder('docs', '.md')) + (await readFile('README.md', 'utf8'));
  const documented = pages
    .match(/```[\s\S]*?```|`.*?`/g)
    .join()
    .replace(/\/\/.*|```text[\s\S]*?```/g, '');
  const fields = (await readFolder('components', '.ts')).match(/(?<=readonly )\w+/g);
  const visible = new Set([...documented.match(/\w+/g), ...fields]);
  expect([...visible]).toEqual(expect.arrayContaining(['stepHeight', 'placedYaw']));
  expect(PRIVATE_FIELDS.filter((field) => visible.has(field))).toEqual([]);
});
