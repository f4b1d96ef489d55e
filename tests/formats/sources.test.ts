import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { loadMesh } from '../../levels/formats/index.js';
import { areaOf, bytesOf, floorGlb, gltfOf, gltfWithBin } from './fixtures.js';

const folder = mkdtempSync(join(tmpdir(), 'surefoot #1 100% '));
const { gltf, bin } = gltfWithBin('Caf%C3%A9%20a+b.bin');
const BIN_NAME = 'Café a+b.bin';
const served = new Map([
  ['/levels/castle.gltf', gltf],
  [`/levels/${BIN_NAME}`, bin],
  ['/page.glb', '<!DOCTYPE html><title>My game</title>'],
]);
const server = createServer((request, response) => {
  const body = served.get(decodeURIComponent(request.url.split('?')[0]));
  response.writeHead(body ? 200 : 404).end(body);
});
let origin = '';

function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

beforeAll(async () => {
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  origin = `http://127.0.0.1:${server.address().port}`;
  save(BIN_NAME, bin);
});

afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

test('a .gltf finds its .bin by path, by URL and among Files', async () => {
  const path = save('castle.gltf', gltf);
  const files = [new File(['?'], 'stone.png'), new File([bin], BIN_NAME.normalize('NFD')), new File([gltf], 'A.GLTF')];
  const url = `${origin}/levels/castle.gltf?v=2`;
  for (const source of [path, relative('.', path), pathToFileURL(path), url, new URL(url), files]) {
    expect(areaOf(await loadMesh(source))).toBe(0.5);
  }
});

test('bytes load in every wrapping, at any offset', async () => {
  const glb = await floorGlb();
  const shifted = new Uint8Array([0, ...glb]);
  for (const source of [glb.slice().buffer, shifted.subarray(1), new DataView(shifted.buffer, 1), new Blob([glb])]) {
    expect(areaOf(await loadMesh(source))).toBe(6);
  }
});

test('a .gltf loads as a Windows editor saves it', async () => {
  const text = `\uFEFF${JSON.stringify(gltfOf(), null, '\t').replaceAll('\n', '\r\n')}\r\n`;
  expect(areaOf(await loadMesh(bytesOf(text)))).toBe(0.5);
});

test('what is missing is named', async () => {
  const lost = gltfWithBin('lost.bin').gltf;
  await expect(loadMesh(join(folder, 'none.glb'))).rejects.toThrow('none.glb: no such file');
  await expect(loadMesh(folder)).rejects.toThrow('not a file');
  await expect(loadMesh(`${origin}/none.glb`)).rejects.toThrow('none.glb: the server answered 404');
  await expect(loadMesh(`${origin}/page.glb`)).rejects.toThrow('page.glb: the server sent a web page');
  await expect(loadMesh(save('lost.gltf', lost))).rejects.toThrow('buffer "lost.bin": no such file');
  await expect(loadMesh(new File([lost], 'lost.gltf'))).rejects.toThrow('buffer "lost.bin": it is missing');
  for (const source of [bytesOf(lost), URL.createObjectURL(new Blob([lost]))]) {
    await expect(loadMesh(source)).rejects.toThrow('buffer "lost.bin": load the model by path or URL');
  }
});

test('a served model cannot read the disk, nor one on disk reach a server', async () => {
  served.set('/prying.gltf', gltfWithBin(pathToFileURL(join(folder, BIN_NAME)).href).gltf);
  const calling = save('calling.gltf', gltfWithBin(`${origin}/levels/${BIN_NAME}`).gltf);
  for (const source of [`${origin}/prying.gltf`, calling]) {
    await expect(loadMesh(source)).rejects.toThrow('must be on the same disk or server');
  }
});

test('too large a file is refused unread', async () => {
  const path = save('huge.obj', '');
  truncateSync(path, 2_000_000_001);
  await expect(loadMesh(path)).rejects.toThrow('2,000,000,001 bytes are over the limit');
});

test.each([
  ['the file is empty', ''],
  ['unknown format: expected glTF, GLB or OBJ', 'solid cube'],
  ['this is UTF-16 text; save it as UTF-8', Buffer.from('\uFEFFv 0 0 0', 'utf16le')],
  ['this is UTF-16 text; save it as UTF-8', Buffer.from('\uFEFF{ }', 'utf16le').swap16()],
  ['this is a zip archive', 'PK\x03\x04'],
  ['this looks like a compressed file', gzipSync('v 0 0 0')],
  ['this is a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1'],
  ['this is FBX', 'Kaydara FBX Binary'],
  ['the JSON is truncated or damaged', gltf.slice(0, 50)],
])('%s', async (message, content) => {
  await expect(loadMesh(new File([content], 'level'))).rejects.toThrow(message);
});

test.each([
  [undefined, {}, 'source must be a path, a URL, bytes, a File or a list of Files, got undefined'],
  [[new File([], 'a.obj'), new File([], 'b.glb')], {}, 'exactly one .glb, .gltf or .obj, got ["a.obj","b.glb"]'],
  [bin, { scale: 0 }, 'scale must be a finite number above 0, got 0'],
  [bin, { up: 'Z' }, 'up must be "y" or "z", got "Z"'],
  [bin, { include: ['Floor'] }, 'include must be a function, got ["Floor"]'],
  [bin, { scael: 2 }, 'got "scael"'],
])('bad arguments %#', async (source, options, message) => {
  await expect(loadMesh(source, options)).rejects.toThrow(message);
});

test('progress rises from 0 to 1, with steps inside a large file', async () => {
  const fractions = [];
  await loadMesh(bytesOf('v 0 0 0\nf 1 1 1\n'.repeat(300_000)), { onProgress: (share) => fractions.push(share) });
  expect(fractions).toEqual([...new Set(fractions)].sort());
  expect([fractions[0], fractions.at(-1)]).toEqual([0, 1]);
  expect(fractions.length).toBeGreaterThan(6);
});
