import * as THREE from 'three';
import { expect, test } from 'vitest';
import { meshFromThree } from '../../src/index.js';

const CORNERS = [0, 0, 0, 1, 0, 0, 0, 0, 1];
const geometryOf = (values) =>
  new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute(values, 3));
const cornersOf = ({ positions, indices }) =>
  [...indices].flatMap((vertex) => [...positions.subarray(3 * vertex, 3 * vertex + 3)]);

test('applies the transforms of a mesh and its ancestors, before any render', () => {
  const mesh = new THREE.Mesh(geometryOf(CORNERS)).translateX(1);
  const parent = new THREE.Group().add(mesh).translateY(5);
  parent.scale.setScalar(2);
  for (const root of [parent, mesh]) expect(cornersOf(meshFromThree(root))).toEqual([2, 5, 0, 4, 5, 0, 2, 5, 2]);
});

test('places each drawn instance', () => {
  const mesh = new THREE.InstancedMesh(geometryOf(CORNERS), undefined, 3);
  mesh.setMatrixAt(1, new THREE.Matrix4().makeTranslation(0, 3, 0));
  mesh.scale.y = mesh.count = 2;
  expect(cornersOf(meshFromThree(mesh))).toEqual([...CORNERS, 0, 6, 0, 1, 6, 0, 0, 6, 1]);
});

test('reads interleaved, quantised vertices, and only the drawn range', () => {
  const buffer = new THREE.InterleavedBuffer(Int8Array.of(0, 0, 0, 9, 127, 0, 0, 9, 0, 0, 127, 9), 4);
  const geometry = new THREE.BufferGeometry().setIndex([2, 1, 0, 0, 1, 2, 2, 1, 0]);
  geometry.setAttribute('position', new THREE.InterleavedBufferAttribute(buffer, 3, 0, true)).setDrawRange(3, 4);
  expect(cornersOf(meshFromThree(new THREE.Mesh(geometry)))).toEqual(CORNERS);
});

test('takes the included meshes with their surfaces, and no lines, lights or empty meshes', () => {
  const named = (name) => Object.assign(new THREE.Mesh(geometryOf(CORNERS)), { name });
  const scene = new THREE.Scene().add(named('ice'), named('sky'), named('gravel'));
  scene.add(new THREE.Line(geometryOf(CORNERS)), new THREE.PointLight(), new THREE.Mesh());
  const { surfaces } = meshFromThree(scene, {
    include: ({ name }) => name !== 'sky',
    surface: ({ name }) => name.length,
  });
  expect([...surfaces]).toEqual([3, 6]);
});

test('names what it cannot take', () => {
  const mesh = Object.assign(new THREE.Mesh(geometryOf(CORNERS)), { name: 'floor' });
  expect(() => meshFromThree({ scene: mesh })).toThrow('root must be a three.js Object3D');
  expect(() => meshFromThree(mesh, { surface: 3 })).toThrow('surface must be a function, got 3');
  expect(() => meshFromThree(mesh, { surface: () => undefined })).toThrow('mesh "floor": surface must be');
  expect(() => meshFromThree(new THREE.BatchedMesh(1, 3))).toThrow('is a BatchedMesh');
  mesh.isInstancedMesh = true;
  mesh.count = 2e7;
  expect(() => meshFromThree(mesh)).toThrow('the triangle count');
});
