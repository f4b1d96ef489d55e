// The build rewrites the core's code, and every other test of the simulation runs the source.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createWorld } from 'bitecs';
import { analyze } from 'eslint-scope';
import { build, parseAst } from 'vite';
import { afterAll, expect, test } from 'vitest';
import { listDeclarations } from '../../scripts/declarations.js';
import * as source from '../../src/index.js';
import * as navigation from '../../src/navigation/index.js';
import { PINNED_HASH, replay } from '../support/replay.js';

// Inside the project, it finds the same bitecs.
const outDir = await mkdtemp(join(import.meta.dirname, '../../node_modules/.built-'));
afterAll(() => rm(outDir, { recursive: true }));
await build({ logLevel: 'error', build: { outDir } });

/** Bundles some of the built package's exports with Vite's defaults, as a game would. */
async function bundleAsGame(names, fileName) {
  const input = join(outDir, `source-of-${fileName}`);
  await writeFile(input, `export { ${names} } from './index.js';`);
  const rolldownOptions = { input, external: /^bitecs/, preserveEntrySignatures: 'strict' };
  const { output } = await build({ configFile: false, logLevel: 'error', build: { write: false, rolldownOptions } });
  await writeFile(join(outDir, fileName), output[0].code);
  return output[0].code;
}

const wholeGame = await bundleAsGame(Object.keys(source), 'whole.js');

const scopesOf = (code) => analyze(parseAst(code, { range: true }), { ecmaVersion: 2022, sourceType: 'module' }).scopes;

/** Where each function starts that is called where it is written. */
function listCallees(node) {
  if (typeof node !== 'object' || node === null) return [];
  const own = node.callee?.type.includes('Function') ? [node.callee.start] : [];
  return [...own, ...Object.values(node).flatMap(listCallees)];
}

test('the built package has the names of the source, and gives the same bits and saves', async () => {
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

test('the built navigation, which reads the core by shortened names, steers as the source does', async () => {
  const built = [await import(join(outDir, 'index.js')), await import(join(outDir, 'navigation.js'))];
  const [asBuilt, asWritten] = [built, [source, navigation]].map(
    ([surefoot, { createNavMesh, navigateTo, setNavMesh }]) => {
      const ground = source.heightfield({ width: 20, depth: 20 });
      const level = surefoot.createLevel(source.merge([ground, source.box({ width: 14, height: 2, depth: 1 })]));
      const world = surefoot.withCharacters(createWorld(), { level, capacity: 64 });
      setNavMesh(world, createNavMesh(level));
      const crowd = surefoot.spawnCrowd(world, { count: 20, where: ({ y, z }) => y < 1 && z < -2 });
      for (const eid of crowd) navigateTo(world, eid, { x: 0, y: 0, z: 6 });
      for (let tick = 0; tick < 600; tick++) surefoot.stepCharacters(world);
      return crowd.map((eid) => world.characters.Position.z[eid]);
    },
  );
  expect(Math.min(...asWritten)).toBeGreaterThan(1);
  expect(asBuilt).toEqual(asWritten);
});

test("a game's bundle gives the same bits, and leaves no name undeclared", async () => {
  expect(replay({ surefoot: await import(join(outDir, 'whole.js')) })).toBe(PINNED_HASH);
  const globals = scopesOf(wholeGame)[0].through.map(({ identifier }) => identifier.name);
  expect(globals).toContain('Float64Array');
  expect(globals.filter((name) => !(name in globalThis))).toEqual([]);
});

test("in a game's bundle no function reads a top-level variable, which V8 could not fold", () => {
  const [, moduleScope] = scopesOf(wholeGame);
  const readers = moduleScope.variables
    .filter(({ defs }) => defs[0].type !== 'ImportBinding')
    .flatMap(({ references }) => references.map(({ from }) => from));
  // The closures themselves do, once.
  const closures = readers.filter((scope) => scope.upper === moduleScope);
  expect(closures.length).toBeGreaterThan(10);
  expect(readers.filter((scope) => scope !== moduleScope && scope.upper !== moduleScope)).toHaveLength(0);
  expect(closures.filter(({ block }) => block.params.length > 0)).toHaveLength(0);
});

test("a game's minifier moves no function into its caller, which would allocate it at each call", async () => {
  const code = await bundleAsGame(['stepCharacters', 'characterSystems', 'addSolid'], 'minified.js');
  const [, moduleScope, ...scopes] = scopesOf(code);
  const callees = listCallees(parseAst(code));
  const calledAtOnce = scopes.filter(({ block }) => callees.includes(block.start));
  expect(calledAtOnce.length).toBeGreaterThan(0);
  const nested = calledAtOnce.filter(({ upper }) => upper !== moduleScope);
  expect(nested.map(({ block }) => code.slice(block.start, block.end))).toEqual([]);
});

test("a game's bundle holds only the features that it imports", async () => {
  const code = await bundleAsGame(['stepCharacters', 'addTrigger'], 'triggers.js');
  expect(code).toContain('addTrigger: ');
  for (const name of ['addSolid', 'spawnCrowd', 'raycast', 'restoreCharacters']) expect(code).not.toContain(name);
});

test('the build keeps a variable that changes with all that use it, and refuses a statement that it cannot move', () => {
  const [count, add, read] = listDeclarations('let count = 0; const add = () => count++; const read = () => count;');
  expect([...count.uses]).toEqual([add, read]);
  expect(() => listDeclarations('const [a, b] = [1, 2];')).toThrow('Declare a on its own');
});
