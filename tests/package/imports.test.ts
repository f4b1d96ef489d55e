import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

/** The files that one of the project's lint rules objects to. */
function lint(rule, files) {
  const cwd = mkdtempSync(join(tmpdir(), 'surefoot-lint-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const { linter, overrides } = JSON.parse(readFileSync('biome.json', 'utf8'));
  for (const [path, text] of Object.entries({ ...files, 'biome.json': JSON.stringify({ linter, overrides }) })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const biome = resolve('node_modules/@biomejs/biome/bin/biome');
  const { stdout } = spawnSync(process.execPath, [biome, 'lint', '--reporter=github', '--max-diagnostics=none'], {
    cwd,
    encoding: 'utf8',
  });
  return [...stdout.matchAll(new RegExp(`::error title=lint/\\w+/${rule},file=([^,]+)`, 'g'))]
    .map(([, file]) => file.replace(`${cwd}/`, ''))
    .sort();
}

const importers = (pairs) =>
  Object.fromEntries(
    pairs.map(([folder, from], index) => [`${folder}/file${index}.ts`, `export { a } from '${from}';`]),
  );

test('the linter refuses imports that run the wrong way', () => {
  const files = importers([
    ['components', '../levels/mesh.js'],
    ['components', '../systems/world.js'],
    ['components', '../src/index.js'],
    ['levels', '../components/index.js'],
    ['levels', './formats/index.js'],
    ['levels', 'bitecs'],
    ['levels/formats/gltf', '../../../systems/world.js'],
    ['systems/body', '../../src/checks.js'],
    ['systems', 'navcat/blocks'],
    ['src', 'pixi.js'],
    ['src', 'surefoot'],
    ['src', './debug/index.js'],
    ['src', '../levels/formats/index.js'],
    ['src/save', '../demo/scene.js'],
    ['src/save', '../navigation/index.js'],
    ['src/debug', 'navcat'],
    ['src/navigation', 'pixi.js'],
    ['examples/horde', '../../src/index.js'],
  ]);
  expect(lint('noRestrictedImports', files)).toEqual(Object.keys(files).sort());
});

test('the linter allows imports that run the right way', () => {
  const files = importers([
    ['levels/formats', '../mesh.js'],
    ['systems', '../components/index.js'],
    ['systems', '../levels/mesh.js'],
    ['src', '../systems/world.js'],
    ['src/debug', 'pixi.js'],
    ['src/navigation', 'navcat'],
    ['src/demo', '../../levels/formats/index.js'],
    ['examples/horde', 'surefoot/debug'],
  ]);
  expect(lint('noRestrictedImports', files)).toEqual([]);
});

test('the linter refuses a cycle', () => {
  const files = {
    'systems/a.ts': `import { b } from './b.js'; export const a = () => b;`,
    'systems/b.ts': `import { a } from './a.js'; export const b = () => a;`,
  };
  expect(lint('noImportCycles', files)).toEqual(Object.keys(files));
});
