import { describe, expect, test } from 'vitest';
import { loadMesh } from '../../levels/formats/index.js';
import { areaOf, floorGlb, gltfOf, normalsOf, TRIANGLE, trianglesOf } from './fixtures.js';

const load = (json, options) => loadMesh(new File([JSON.stringify(json)], 'castle.gltf'), options);
const coordinatesOf = async (json) => trianglesOf(await load(json)).flat(2);
const closeTo = (values) => values.map((value) => expect.closeTo(value, 6));
const meshOf = (primitive) => ({ meshes: [{ primitives: [{ attributes: { POSITION: 0 }, ...primitive }] }] });
const instanced = (attributes) => ({ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes } } });
const positions = [new Float32Array(TRIANGLE), 'VEC3'];
const QUARTER_TURN_ABOUT_Z = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

describe('nodes', () => {
  test("a child's transform comes before its parent's", async () => {
    const nodes = [
      { translation: [10, 0, 0], rotation: QUARTER_TURN_ABOUT_Z, children: [1] },
      { translation: [0, 0, 1], scale: [2, 3, 1], mesh: 0 },
    ];
    expect(await coordinatesOf(gltfOf({ nodes }))).toEqual(closeTo([10, 0, 1, 10, 2, 1, 7, 0, 1]));
  });

  test('a matrix keeps its shear, its zero scale and a far translation', async () => {
    const matrix = [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 0, 0, 0, 0, 6_000_000.001, 1];
    const z = 6_000_000.001;
    expect(await coordinatesOf(gltfOf({ nodes: [{ matrix, mesh: 0 }] }))).toEqual([0, 0, z, 1, 0, z, 0.5, 1, z]);
  });

  test('a mirrored triangle still faces forward', async () => {
    expect(normalsOf(await load(gltfOf({ nodes: [{ scale: [-1, 1, 1], mesh: 0 }] })))).toEqual([[0, 0, 0.5]]);
  });

  test('instances stand in their node', async () => {
    const nodes = [{ ...instanced({ TRANSLATION: 1, ROTATION: 2 }), scale: [2, 2, 2] }];
    const translations = [new Float32Array([0, 0, 0, 0, 0, 5]), 'VEC3'];
    const rotations = [new Float32Array([0, 0, 0, 1, ...QUARTER_TURN_ABOUT_Z]), 'VEC4'];
    expect(await coordinatesOf(gltfOf({ nodes }, [positions, translations, rotations]))).toEqual(
      closeTo([0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 10, 0, 2, 10, -2, 0, 10]),
    );
  });

  test('only the default scene is loaded', async () => {
    const nodes = [{ mesh: 0, scale: [9, 9, 9] }, { mesh: 0 }];
    expect(await coordinatesOf(gltfOf({ nodes, scene: 1, scenes: [{ nodes: [0] }, { nodes: [1] }] }))).toEqual(
      TRIANGLE,
    );
  });

  test('a deep hierarchy does not overflow the stack', async () => {
    const chain = Array.from({ length: 30_000 }, (_, i) => ({ children: [i + 1] }));
    expect(await coordinatesOf(gltfOf({ nodes: [...chain, { mesh: 0 }] }))).toEqual(TRIANGLE);
  });

  test('include leaves out a whole branch, whose data is never read', async () => {
    const json = gltfOf({ nodes: [{ extras: { decor: 1 }, children: [1] }, { mesh: 99 }, { mesh: 0 }] });
    expect(areaOf(await load(json, { include: ({ extras }) => !extras.decor }))).toBe(0.5);
    await expect(load(json, { include: () => false })).rejects.toThrow('no triangles in the included nodes');
  });

  test('a part holds its branch, in metres from its origin', async () => {
    const nodes = [{ mesh: 0 }, { name: 'Door', translation: [1, 2, 3], children: [2] }, { mesh: 0, scale: [1, 2, 1] }];
    const mesh = await load(gltfOf({ nodes }), { scale: 2, up: 'z', separate: ({ name }) => name === 'Door' });
    expect(mesh.surfaces).toHaveLength(1);
    expect(mesh.parts).toMatchObject([{ name: 'Door', origin: { x: 2, y: 6, z: -4 } }]);
    expect(trianglesOf(mesh.parts[0]).flat(2)).toEqual([0, 0, 0, 2, 0, 0, 0, 0, -4]);
  });
});

describe('primitives', () => {
  const square = [new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]), 'VEC3'];

  test.each([
    ['a strip', { mode: 5 }, []],
    ['an indexed strip', { mode: 5, indices: 1 }, [2, 0, 3, 1]],
    ['a fan', { mode: 6, indices: 1 }, [0, 1, 3, 2]],
  ])('%s faces one way', async (_, primitive, indices) => {
    const mesh = await load(gltfOf(meshOf(primitive), [square, [new Uint8Array(indices), 'SCALAR']]));
    expect(normalsOf(mesh).flat()).toEqual([0, 0, 0.5, 0, 0, 0.5]);
  });

  test('quantized and interleaved positions', async () => {
    const padded = new Int16Array([0, 0, 0, 7, 32_767, 0, 0, 7, 0, -32_768, 0, 7]);
    const json = gltfOf({ extensionsRequired: ['KHR_mesh_quantization'] }, [
      [padded, 'VEC3', { count: 3, normalized: true }],
    ]);
    json.bufferViews[0].byteStride = 8;
    expect(await coordinatesOf(json)).toEqual([0, 0, 0, 1, 0, 0, 0, -1, 0]);
  });

  test('sparse positions over an accessor with an offset', async () => {
    const sparse = { count: 1, indices: { bufferView: 1, componentType: 5121 }, values: { bufferView: 2 } };
    const base = [new Float32Array([9, 9, 9, ...TRIANGLE]), 'VEC3', { byteOffset: 12, count: 3, sparse }];
    const json = gltfOf({}, [base, [new Uint8Array([2]), 'SCALAR'], [new Float32Array([0, 5, 0]), 'VEC3']]);
    expect(await coordinatesOf(json)).toEqual([0, 0, 0, 1, 0, 0, 0, 5, 0]);
  });

  test('each material is a surface, and missing textures do not matter', async () => {
    const json = gltfOf({
      meshes: [{ primitives: [1, undefined, 0, 1].map((material) => ({ attributes: { POSITION: 0 }, material })) }],
      materials: [{ normalTexture: { index: 7 } }, { name: 'Ice' }],
      images: [{ uri: 'gone.ktx2' }],
      extensionsRequired: ['KHR_texture_basisu', 'KHR_materials_pbrSpecularGlossiness'],
    });
    const { surfaces, surfaceNames } = await load(json);
    expect([...surfaces]).toEqual([0, 1, 2, 0]);
    expect(surfaceNames).toEqual(['Ice', '', 'material 0']);
  });
});

describe('GLB', () => {
  test.each(['none', 'draco', 'meshopt'])('loads with compression %s', async (compression) => {
    expect(areaOf(await loadMesh(await floorGlb(compression)))).toBeCloseTo(6, 2);
  });

  test("loads meshopt under Khronos's name too", async () => {
    const text = Buffer.from(await floorGlb('meshopt')).toString('latin1');
    expect(areaOf(await loadMesh(Buffer.from(text.replaceAll('EXT_meshopt', 'KHR_meshopt'), 'latin1')))).toBe(6);
  });

  test.each([
    ['draco', 'Draco'],
    ['meshopt', 'meshopt'],
  ])('names damaged %s data, and loads the next file', async (compression, name) => {
    const glb = await floorGlb(compression);
    const binaryStart = 28 + new DataView(glb.buffer, glb.byteOffset).getUint32(12, true);
    await expect(loadMesh(glb.slice().fill(7, binaryStart))).rejects.toThrow(
      new RegExp(`node "Floor": .*the ${name} data is damaged`),
    );
    expect(areaOf(await loadMesh(glb))).toBeCloseTo(6, 2);
  });

  test('is refused wherever it is cut off', async () => {
    const glb = await floorGlb();
    for (let length = 4; length < glb.length; length += 7) {
      await expect(loadMesh(glb.subarray(0, length))).rejects.toThrow('the file is truncated');
    }
  });
});

describe('refusals', () => {
  const claiming = (count) => ({ type: 'VEC3', componentType: 5126, count });
  const withIndices = (indices) => gltfOf(meshOf({ indices: 1 }), [positions, [indices, 'SCALAR']]);
  const meshopt = { EXT_meshopt_compression: { buffer: 0, byteLength: 36, count: 1e9, byteStride: 12 } };

  test.each([
    ['index 3 is out of range: the primitive has 3 vertices', withIndices(new Uint8Array([0, 1, 3]))],
    ['index 1.5 is out of range', withIndices(new Float32Array([0, 1, 1.5]))],
    ['a position is NaN', gltfOf({}, [[new Float32Array(TRIANGLE).fill(Number.NaN, 8), 'VEC3']])],
    ['accessor 4 is out of range: the file has 1', gltfOf(meshOf({ indices: 4 }))],
    ['accessor 0 must be SCALAR, got "VEC3"', gltfOf(meshOf({ indices: 0 }))],
    ['accessor 0: buffer view 0 is truncated', gltfOf({}, [[...positions, { count: 6 }]])],
    ['accessor 0: buffer 0 is truncated', gltfOf({ bufferViews: [{ buffer: 0, byteLength: 40 }] })],
    ['accessor 0: buffer 0 is missing', gltfOf({ buffers: [{ byteLength: 36 }] })],
    ['the count of accessor 0 must be a whole number, got "3"', gltfOf({ accessors: [claiming('3')] })],
    ['scale must be 3 finite numbers, got [1,null,1]', gltfOf({ nodes: [{ name: 'Floor', scale: [1, null, 1] }] })],
    ['it has two parents', gltfOf({ scenes: [{ nodes: [0] }], nodes: [{ name: 'Floor', children: [0] }] })],
    ['1,000,000,000 triangles are over the limit of 10,000,000', gltfOf({ accessors: [claiming(3e9)] })],
    [
      '1,000,000,000 triangles are over the limit',
      gltfOf({ accessors: [claiming(3), claiming(1e9)], nodes: [{ name: 'Floor', ...instanced({ SCALE: 1 }) }] }),
    ],
    [
      '11,000,000 triangles are over the limit',
      gltfOf({ accessors: [claiming(3e6)], nodes: Array(5000).fill({ name: 'Floor', mesh: 0 }) }),
    ],
    [
      '1,000,000,000 vertices are over the limit',
      { ...withIndices(new Uint8Array(3)), accessors: [claiming(1e9), { type: 'SCALAR', count: 3 }] },
    ],
    [
      'accessor 0: 12,000,000,000 bytes of buffers are over the limit',
      gltfOf({ bufferViews: [{ extensions: meshopt }] }),
    ],
  ])('a node: %s', async (message, json) => {
    await expect(load(json)).rejects.toThrow(`castle.gltf: node "Floor": ${message}`);
  });

  test.each([
    ['no triangles in the file', gltfOf(meshOf({ mode: 1 }))],
    ['glTF version "1.0" is not supported', gltfOf({ asset: { version: '1.0' } })],
    ['the required extension "CESIUM_RTC" is not supported', gltfOf({ extensionsRequired: ['CESIUM_RTC'] })],
    ['unknown format: this is JSON, but not glTF', { name: 'a package' }],
  ])('the file: %s', async (message, json) => {
    await expect(load(json)).rejects.toThrow(`castle.gltf: ${message}`);
  });
});
