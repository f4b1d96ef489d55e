import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

/** Each `ts` block of a page, with blank lines before it so that the lines keep their numbers. */
function blocksOf(page) {
  return [...page.matchAll(/^ *```(?:ts|typescript)\b.*\r?\n([\s\S]*?)^ *```/gm)].map(
    ({ index, 1: code }) => '\n'.repeat(page.slice(0, index).split('\n').length) + code,
  );
}

/** Type-checks each block as a module of its own, and returns the compiler's complaints. */
function typeCheck(pages) {
  // Inside the project, so that the blocks find its packages.
  mkdirSync('node_modules/.cache', { recursive: true });
  const cwd = mkdtempSync('node_modules/.cache/docs-');
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, page] of Object.entries(pages)) {
    for (const [index, code] of blocksOf(page).entries()) writeFileSync(join(cwd, `${name}.${index}.ts`), code);
  }
  const compilerOptions = { moduleDetection: 'force', noUnusedLocals: false, noUnusedParameters: false };
  const config = { extends: resolve('tsconfig.json'), compilerOptions, include: ['*.ts'] };
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify(config));
  const tsc = resolve('node_modules/typescript/bin/tsc');
  const { stdout, stderr } = spawnSync(process.execPath, [tsc, '--pretty', 'false'], { cwd, encoding: 'utf8' });
  return stdout + stderr;
}

test('the code in the README and the docs type-checks', () => {
  const pages = {};
  for (const folder of ['.', 'docs']) {
    for (const name of readdirSync(folder).filter((name) => name.endsWith('.md'))) {
      pages[name] = readFileSync(join(folder, name), 'utf8');
    }
  }
  expect(typeCheck(pages)).toBe('');
});

test('a wrong call in a page is found, at its line', () => {
  const page = "# Title\n\n```ts\nimport { createLevel } from 'surefoot';\ncreateLevel(7);\n```\n";
  expect(typeCheck({ 'page.md': page })).toMatch(/^page\.md\.0\.ts\(5,13\): error TS2345/m);
});
