// An ordinary three.js scene. Nothing in this file knows of surefoot.
import * as THREE from 'three';

export const SURFACES = ['grass', 'stone', 'wood', 'metal'] as const;
export type Surface = (typeof SURFACES)[number];
/** Metres up to the roof, where the stairs and the lift lead. */
export const ROOF = 3.2;

const COLOURS = { grass: 0x7fae5e, stone: 0xdccfb8, wood: 0xb9814f, metal: 0x4f9fd1 };
type Triple = [x: number, y: number, z: number];

function block(surface: Surface, min: Triple, max: Triple): THREE.Mesh {
  const geometry = new THREE.BoxGeometry(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
  geometry.translate((min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2);
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color: COLOURS[surface] }));
  mesh.add(new THREE.LineSegments(new THREE.EdgesGeometry(geometry), new THREE.LineBasicMaterial({ color: 0x5b5248 })));
  mesh.userData.surface = SURFACES.indexOf(surface);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

export function createYard(): THREE.Group {
  const yard = new THREE.Group().add(
    block('grass', [-14, -1, -14], [14, 0, 14]),
    block('stone', [-1.2, 0, -4], [1.2, 0.04, 8]),
    // The wall round the yard.
    block('stone', [-15, 0, -15], [-14, 2.5, 15]),
    block('stone', [14, 0, -15], [15, 2.5, 15]),
    block('stone', [-14, 0, -15], [14, 2.5, -14]),
    block('stone', [-14, 0, 14], [14, 2.5, 15]),
    // The house: its front has a doorway, and a hole to crouch through.
    block('stone', [-7, 0, -4.4], [-1, 3, -4]),
    block('stone', [-1, 2.4, -4.4], [1, 3, -4]),
    block('stone', [1, 0, -4.4], [2.4, 3, -4]),
    block('stone', [2.4, 1.2, -4.4], [3.8, 3, -4]),
    block('stone', [3.8, 0, -4.4], [7, 3, -4]),
    block('stone', [-7, 0, -10], [-6.6, 3, -4.4]),
    block('stone', [6.6, 0, -10], [7, 3, -4.4]),
    block('stone', [-7, 0, -10.4], [7, 3, -10]),
    block('wood', [-6.6, 0, -10], [6.6, 0.04, -4.4]),
    block('wood', [-7, 3, -10.4], [7, ROOF, -4]),
    block('wood', [6, 0, 1], [7.2, 1.2, 2.2]),
    block('wood', [4.9, 0, 1.6], [5.6, 0.7, 2.3]),
  );
  for (let step = 0; step < 20; step++) {
    yard.add(block('wood', [-6, 0, 2.08 - 0.32 * step], [-4, 0.16 * (step + 1), 2.4 - 0.32 * step]));
  }
  return yard;
}

/** Its origin is its hinge. */
export const createDoor = (): THREE.Mesh => block('metal', [0, 0.05, -0.05], [2, 2.4, 0.05]);

/** Its origin is the middle of its top. It is a piston, so that nobody gets under it. */
export const createLift = (): THREE.Mesh => block('metal', [-1.1, -ROOF, -1.1], [1.1, 0, 1.1]);

/** Its origin is between its soles. */
export function createDummy(): THREE.Mesh {
  const geometry = new THREE.CapsuleGeometry(0.3, 1.2, 8, 20).translate(0, 0.9, 0);
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color: 0xf2703f }));
  mesh.castShadow = true;
  return mesh;
}

export function createSky(): THREE.Scene {
  const sun = new THREE.DirectionalLight(0xfff1dc, 2.2);
  sun.position.set(12, 18, 10);
  sun.castShadow = true;
  sun.shadow.normalBias = 0.04;
  sun.shadow.mapSize.set(2048, 2048);
  Object.assign(sun.shadow.camera, { left: -21, right: 21, top: 21, bottom: -21 });
  const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xdcecff, 0x9a9078, 1.5));
  scene.background = new THREE.Color(0xa9d3f2);
  return scene;
}
