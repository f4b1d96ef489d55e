// The build gives private fields short names, and several share each one.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAst } from 'vite';
import { expect, test } from 'vitest';
import { SHORT_NAMES } from '../../scripts/private-fields.js';

function readFiles(folder, ending) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending));
  return names.map((name) => readFileSync(join(folder, name), 'utf8'));
}

/** The names of the properties that a piece of syntax declares, reads or writes. */
function listFields(node) {
  if (typeof node !== 'object' || node === null) return [];
  const name = node.computed ? undefined : (node.property ?? node.key)?.name;
  return [...(name ? [name] : []), ...Object.values(node).flatMap(listFields)];
}

/** The pairs of fields that get one name and meet in a class, its ancestors included, or in any other statement. */
function findClashes(sources, shortNames) {
  const statements = sources.flatMap((code) => parseAst(code, { lang: 'ts' }).body.map((at) => at.declaration ?? at));
  const withInherited = (statement) => {
    const parents = [statement.superClass, ...(statement.extends ?? []).map(({ expression }) => expression)];
    const isParent = ({ id }) => id && parents.some((parent) => parent?.name === id.name);
    return [...listFields(statement), ...statements.filter(isParent).flatMap(withInherited)];
  };
  return statements.flatMap((statement) => {
    const fields = [...new Set(withInherited(statement))];
    const nameOf = (field) => shortNames.get(field) ?? field;
    return fields.flatMap((a) => fields.filter((b) => a < b && nameOf(a) === nameOf(b)).map((b) => `${a} and ${b}`));
  });
}

test('fields that share a short name never meet', () => {
  const sources = ['components', 'levels', 'systems', 'src'].flatMap((folder) => readFiles(folder, '.ts'));
  expect(findClashes(sources, SHORT_NAMES)).toEqual([]);
});

test.each([
  'class A { one = 1; two = 2; }',
  'export class A { one = 1; } class B extends A { two = 2; }',
  'function f(a, { two }) { return a.one; }',
])('a clash is found in %s', (code) => {
  expect(findClashes([code], new Map(Object.entries({ one: 'e', two: 'e' })))).toEqual(['one and two']);
});

test('no field is shortened that is in the docs, or that a saved game holds', () => {
  const pages = [...readFiles('docs', '.md'), readFileSync('README.md', 'utf8')].join('\n');
  const documented = pages
    .match(/```[\s\S]*?```|`.*?`/g)
    .join()
    .replace(/\/\/.*|```text[\s\S]*?```/g, '');
  const fields = readFiles('components', '.ts')
    .join('\n')
    .match(/(?<=readonly )\w+/g);
  const visible = new Set([...documented.match(/\w+/g), ...fields]);
  expect([...visible]).toEqual(expect.arrayContaining(['stepHeight', 'placedYaw']));
  expect([...SHORT_NAMES.keys()].filter((field) => visible.has(field))).toEqual([]);
});
