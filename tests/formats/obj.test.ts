import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadMesh } from '../../levels/formats/index.js';
import { areaOf, bytesOf, normalsOf, trianglesOf } from './fixtures.js';

const load = (text, options) => loadMesh(new File([text], 'room.obj'), options);
const VERTICES = 'v 0 0 0\nv 1.5 0 0\nv 1.5 0 -2\nv 0 0 -2\n';
const CLEAN = `# A floor\no Floor\n${VERTICES}usemtl Old stone\nf 1 2 3 4\n`;

/** One face through these points. */
const polygon = (points) =>
  `${points.map((point) => `v ${point.join(' ')}\n`).join('')}f ${points.map((_, i) => i + 1).join(' ')}`;

test('a quad becomes two triangles with its material as their surface', async () => {
  expect(await load(CLEAN)).toEqual({
    positions: new Float64Array([0, 0, 0, 1.5, 0, 0, 1.5, 0, -2, 0, 0, -2]),
    indices: new Uint32Array([0, 1, 2, 0, 2, 3]),
    surfaces: new Uint16Array([0, 0]),
    surfaceNames: ['Old stone'],
    parts: [],
  });
});

test.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['a byte-order mark', `\uFEFF${CLEAN.slice(CLEAN.indexOf('v '))}`],
  ['no last line break', CLEAN.trimEnd()],
  ['a DOS end-of-file mark', `${CLEAN}\x1a`],
  ['tabs and indents', CLEAN.replace(/^[vf] .*/gm, (line) => ` ${line.replaceAll(' ', '\t ')}\t`)],
  ['continued lines', CLEAN.replace('f 1 2 3', 'f 1 \\\n2\\ \r\n3').replace('v 1.5 0', 'v 1.5 \\\n0')],
  ['a comment that ends in a backslash', CLEAN.replace('v 0 0 0', '# C:\\levels\\\nv 0 0 0')],
  ['comments after statements', CLEAN.replaceAll('\n', ' # note\n')],
  ['vertex colours', CLEAN.replace(/^v .*/gm, '$& 0.5 0.5 1')],
  ['exponents', CLEAN.replaceAll('1.5', '+.15E+001')],
  ['negative indices', CLEAN.replace('1 2 3 4', '-4 -3 -2 -1')],
  ['normals and texture coordinates', CLEAN.replace('f 1 2 3 4', 'vt 0 0\nvn nan 1 0\nf 1/1 2//1 3/1/-1 4//')],
  ['lines, points and smoothing', `mtllib gone.mtl\ns off\n${CLEAN}l 1 2\np 1\n`],
  ['a material written into it', `newmtl Old stone\nKd 1 1 1\nmap_Kd C:\\stone.png\n${CLEAN}`],
  ['a second file joined on', `${CLEAN}\uFEFF# Empty\n`],
  ['a face before its vertices', `usemtl Old stone\nf 1 2 3 4\n${VERTICES}`],
  ['a vertex that no face uses', `${CLEAN}v 99 99 99`],
])('the same mesh with %s', async (_, text) => {
  expect(await load(text)).toEqual(await load(CLEAN));
});

test('numbers are read to the same bits as Number reads them', async () => {
  const coordinate = fc.double({ min: -1e7, max: 1e7, noNaN: true });
  const word = fc.tuple(coordinate, fc.nat(18)).map(([value, digits]) => (digits ? value.toFixed(digits) : `${value}`));
  const words = fc.sample(word, { seed: 1, numRuns: 3000 });
  const lines = Array.from({ length: 1000 }, (_, i) => `v ${words.slice(3 * i, 3 * i + 3).join(' ')}\nf -1 -1 -1\n`);
  const { positions } = await load(lines.join(''));
  expect([...positions].map((value) => value + 0)).toEqual(words.map((text) => Number(text) + 0));
});

test('concave polygons keep their area and winding, in any plane and far from the origin', async () => {
  const radii = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 4, maxLength: 14 });
  const property = fc.asyncProperty(radii, fc.nat(2), fc.constantFrom(1, -1), async (star, axis, turn) => {
    const step = (2 * Math.PI) / star.length;
    const points = star.map((radius, i) => {
      const flat = [0, radius * Math.cos(turn * step * i), radius * Math.sin(turn * step * i)];
      return [0, 1, 2].map((k) => 500_000 + flat[(k + 3 - axis) % 3]);
    });
    const area = star.reduce((sum, radius, i) => sum + (radius * star.at(i - 1) * Math.sin(step)) / 2, 0);
    const mesh = await load(polygon(points));
    expect(areaOf(mesh)).toBeCloseTo(area, 6);
    for (const normal of normalsOf(mesh)) expect(turn * normal[axis]).toBeGreaterThan(-1e-6);
  });
  await fc.assert(property, { seed: 2, numRuns: 300 });
});

describe('options', () => {
  const HOUSE = `${VERTICES}o House\nusemtl Material #25\nf 1 2 3\ng Door\nusemtl Wood\nf 1 3 4\no Bush\nf 2 3 4\n`;

  test('scale and up', async () => {
    const mesh = await load('v 100 200 300\nv 0 0 0\nv 0 100 0\nf 1 2 3', { scale: 0.01, up: 'z' });
    expect(trianglesOf(mesh).flat(2)).toEqual([1, 3, -2, 0, 0, 0, 0, 0, -1]);
  });

  test('include sees objects and the groups in them, and leaves out whole objects', async () => {
    const seen = [];
    await load(HOUSE, { include: ({ name, parent }) => seen.push([name, parent?.name]) > 0 });
    expect(seen).toEqual([
      ['House', undefined],
      ['Door', 'House'],
      ['Bush', undefined],
    ]);
    const bush = await load(HOUSE, { include: ({ name }) => name !== 'House' });
    expect([...bush.positions]).toEqual([1.5, 0, 0, 1.5, 0, -2, 0, 0, -2]);
  });

  test('separate gives a group as a part, on the same surfaces', async () => {
    const { surfaces, surfaceNames, parts } = await load(HOUSE, { separate: ({ name }) => name === 'Door' });
    expect([[...surfaces], surfaceNames]).toEqual([
      [0, 1],
      ['Material #25', 'Wood'],
    ]);
    expect(parts).toMatchObject([{ name: 'Door', origin: { x: 0, y: 0, z: 0 }, surfaces: new Uint16Array([1]) }]);
  });

  test('surface numbers the materials', async () => {
    const mesh = await load(HOUSE, { surface: ({ name }) => (name === 'Wood' ? 2 : 0) });
    expect([...mesh.surfaces]).toEqual([0, 2, 2]);
    expect(mesh.surfaceNames).toEqual(['Material #25', '', 'Wood']);
    await expect(load(HOUSE, { surface: () => 65_536 })).rejects.toThrow('got 65536 for "Material #25"');
  });
});

test.each([
  ['f 1 2 5\n', 'line 5: index 5 is out of range: the file has 4 vertices'],
  ['f 1 2 4294967297\n', 'line 5: index 4294967297 is out of range'],
  ['f 0 1 2\n', 'line 5: index 0 is out of range'],
  ['\r\nf 1 \\\r\n2 -5\n', 'line 7: index -5 is out of range'],
  ['f 1 2 3.5\n', 'line 5: "3.5" is not a vertex number'],
  ['f 1 2', 'line 5, where the file may be truncated: a face needs at least 3 corners, got 2'],
  ['v 1 2\n', 'line 5: a vertex needs 3 coordinates, got 2'],
  ['v 1 nan 2\n', 'line 5: "nan" is not a finite number'],
  ['v 1 1e999 2\n', 'line 5: "1e999" is not a finite number'],
  ['v 1 0x10 2\n', 'line 5: "0x10" is not a finite number'],
  ['v 1,5 0 2\n', 'line 5: "1,5" is not a finite number; export with a decimal point'],
  ['v\u00a01 0 2\n', 'line 5: "v\u00a01" is not an OBJ statement'],
  ['v1 0 2\n', 'line 5: "v1" is not an OBJ statement'],
  ['l 1 2\n', 'no triangles in the file'],
])('%j is refused', async (ending, message) => {
  await expect(load(VERTICES + ending)).rejects.toThrow(`room.obj: ${message}`);
});

test('too many corners or triangles are refused at the line that goes over', async () => {
  const face = (corners) => `f${' 1'.repeat(corners)}\n`;
  await expect(load(VERTICES + face(30_000))).rejects.toThrow('line 5: 20,001 corners in one face are over the limit');
  await expect(load(VERTICES + face(10_002).repeat(1002))).rejects.toThrow(
    'line 1005: 10,010,000 triangles are over the limit of 10,000,000',
  );
});

test('a damaged file gives a sound mesh, or an error of ours', async () => {
  const original = bytesOf(`${CLEAN}g Step\nv 1e1 .5 -3 1\nf -1/1 1/2/3 \\\r\n2//3 3 4\n`);
  const pieces = [
    '\n',
    '\r',
    ' ',
    '\\',
    '#',
    '/',
    '-',
    '.',
    'e',
    '0',
    '9',
    'v ',
    'f ',
    'o ',
    '\0',
    'é',
    '9'.repeat(400),
  ];
  const inserted = fc.oneof(fc.constantFrom(...pieces).map(bytesOf), fc.uint8Array({ maxLength: 2 }));
  const edits = fc.array(fc.tuple(fc.nat(original.length), fc.nat(3), inserted), { minLength: 1, maxLength: 4 });
  let loaded = 0;
  const property = fc.asyncProperty(edits, async (changes) => {
    const bytes = [...original];
    for (const [at, removed, added] of changes) bytes.splice(at, removed, ...added);
    const result = await load(new Uint8Array(bytes)).catch((error) => error);
    if (result instanceof Error) {
      expect(result.message).toMatch(/^room\.obj: (line \d+|no triangles|unknown format)/);
      expect(result.message).not.toMatch(/undefined|Cannot|Invalid/);
      return;
    }
    loaded++;
    expect(result.positions.every(Number.isFinite)).toBe(true);
    expect(result.indices.every((index) => 3 * index < result.positions.length)).toBe(true);
    expect(result.indices.length).toBe(3 * result.surfaces.length);
  });
  await fc.assert(property, { seed: 3, numRuns: 3000 });
  expect(loaded).toBeGreaterThan(100);
});
