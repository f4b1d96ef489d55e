import { checkFinite, checkInteger, checkNotNegative, checkPositive, refuse } from './check.js';
import { MAX_TRIANGLES, type Mesh } from './mesh.js';
import { cos, sin } from './trig.js';

const MAX_SURFACE = 65_535;

/** A mesh in typed arrays, as the builder makes it. Closed shapes wind counter-clockwise, seen from outside. */
export interface BuiltMesh extends Mesh {
  positions: Float64Array;
  indices: Uint32Array;
  surfaces: Uint16Array;
}

/** Where a shape stands. Each value defaults to 0. */
export interface Placement {
  /** The middle of the shape's footprint, in metres. */
  x?: number;
  /** The height of the shape's base, in metres. */
  y?: number;
  /** The middle of the shape's footprint, in metres. */
  z?: number;
  /** Radians, right-handed about +Y: a quarter turn takes +Z to +X. */
  yaw?: number;
}

/** The block that a box, a ramp or a flight of stairs fills. */
export interface BlockOptions extends Placement {
  /** Metres along X, before `yaw`. */
  width: number;
  /** Metres up from the base. */
  height: number;
  /** Metres along Z, before `yaw`. */
  depth: number;
  /** What `Ground.surface` reports here, 0 to 65,535. Default 0. */
  surface?: number;
}

/** What `stairs` takes. */
export interface StairsOptions extends BlockOptions {
  /** Each step rises `height / steps` and runs `depth / steps`. */
  steps: number;
}

/** What `wall` takes. */
export interface WallOptions extends Pick<BlockOptions, 'y' | 'height' | 'surface'> {
  /** One end of the wall's centre line, in metres. */
  from: { x: number; z: number };
  /** The other end. */
  to: { x: number; z: number };
  /** Metres. The default, 0, makes a single sheet, which is just as solid. */
  thickness?: number;
}

/** What `heightfield` takes. */
export interface HeightfieldOptions extends Placement, Pick<BlockOptions, 'width' | 'depth'> {
  /** Cells along X. Default 1. */
  columns?: number;
  /** Cells along Z. Default 1. */
  rows?: number;
  /** Metres above `y`, at a point measured from the field's middle before `yaw`. Default: flat. */
  heightAt?: (x: number, z: number) => number;
  /** One surface for the whole field, or one for each cell, given the cell's middle. Default 0. */
  surface?: number | ((x: number, z: number) => number);
}

/** A closed box. */
export function box(options: BlockOptions): BuiltMesh {
  return block('box', options, 1, 'level');
}

/** A closed wedge that rises along +Z, from nothing to `height`. */
export function ramp(options: BlockOptions): BuiltMesh {
  return block('ramp', options, 1, 'sloped');
}

/** A closed flight of equal steps that rises along +Z. The last tread is at `height`. */
export function stairs(options: StairsOptions): BuiltMesh {
  // A step is eight triangles.
  checkInteger('stairs: steps', options.steps, 1, MAX_TRIANGLES / 8 - 1);
  return block('stairs', options, options.steps, 'level');
}

/** An upright wall between two points. */
export function wall({ from, to, y = 0, height, thickness = 0, surface = 0 }: WallOptions): BuiltMesh {
  checkEach(checkFinite, 'wall', { 'from.x': from?.x, 'from.z': from?.z, 'to.x': to?.x, 'to.z': to?.z, y });
  const [alongX, alongZ] = [to.x - from.x, to.z - from.z];
  const length = Math.sqrt(alongX * alongX + alongZ * alongZ);
  checkEach(checkPositive, 'wall', { height, 'the distance between from and to': length });
  checkNotNegative('wall: thickness', thickness);
  checkInteger('wall: surface', surface, 0, MAX_SURFACE);
  const mesh =
    thickness > 0
      ? box({ width: thickness, height, depth: length, surface })
      : fromFaces([0, 0, -length / 2, 0, height, -length / 2, 0, height, length / 2, 0, 0, length / 2], [4], surface);
  return move(mesh, (from.x + to.x) / 2, y, (from.z + to.z) / 2, alongZ / length, alongX / length);
}

/** A sheet of terrain, two triangles to a cell. With only `width` and `depth` it is a flat floor. */
export function heightfield(options: HeightfieldOptions): BuiltMesh {
  const { width, depth, columns = 1, rows = 1, heightAt = () => 0, surface = 0 } = options;
  checkEach(checkPositive, 'heightfield', { width, depth });
  checkInteger('heightfield: columns', columns, 1, MAX_TRIANGLES);
  checkInteger('heightfield: rows', rows, 1, MAX_TRIANGLES);
  const mesh = allocate('heightfield', (columns + 1) * (rows + 1), 2 * columns * rows);
  for (let row = 0, vertex = 0, cell = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++, vertex++) {
      const [x, z] = [(column / columns - 0.5) * width, (row / rows - 0.5) * depth];
      const y = heightAt(x, z);
      if (!Number.isFinite(y)) refuse(`heightfield: heightAt(${x}, ${z})`, 'a finite number', y);
      mesh.positions.set([x, y, z], 3 * vertex);
      if (row === rows || column === columns) continue;
      const kind = typeof surface === 'function' ? surface(x + width / columns / 2, z + depth / rows / 2) : surface;
      checkInteger('heightfield: surface', kind, 0, MAX_SURFACE);
      const behind = vertex + columns + 1;
      mesh.indices.set([vertex, behind, behind + 1, vertex, behind + 1, vertex + 1], 6 * cell);
      mesh.surfaces.fill(kind, 2 * cell, 2 * ++cell);
    }
  }
  return place('heightfield', mesh, options);
}

/** One mesh with the triangles of all `parts`, in order, and then moved as a whole by `placement`. */
export function merge(parts: readonly Mesh[], placement: Placement = {}): BuiltMesh {
  if (!Array.isArray(parts)) throw new TypeError(`merge: parts must be an array of meshes, got ${typeof parts}`);
  let vertices = 0;
  let triangles = 0;
  parts.forEach((part, number) => {
    checkPart(part, `merge: parts[${number}]`);
    vertices += part.positions.length / 3;
    triangles += countCorners(part) / 3;
  });
  const mesh = allocate('merge', vertices, triangles);
  let firstVertex = 0;
  let firstCorner = 0;
  for (const part of parts) {
    const corners = countCorners(part);
    mesh.positions.set(part.positions, 3 * firstVertex);
    if (part.surfaces) mesh.surfaces.set(part.surfaces, firstCorner / 3);
    for (let k = 0; k < corners; k++) mesh.indices[firstCorner++] = firstVertex + (part.indices ? part.indices[k] : k);
    firstVertex += part.positions.length / 3;
  }
  return place('merge', mesh, placement);
}

const countCorners = ({ positions, indices }: Mesh): number => indices?.length ?? positions.length / 3;

/** Once merged, a stray index would point into the next part and a stray surface would wrap, both unnoticed. */
function checkPart(part: Mesh, name: string): void {
  const length = part?.positions?.length;
  if (length % 3 !== 0) refuse(`${name}: positions.length`, 'a multiple of 3', length);
  const corners = countCorners(part);
  if (corners % 3 !== 0) refuse(`${name}: the number of corners`, 'a multiple of 3', corners);
  const { indices = [], surfaces } = part;
  const [anIndex, aSurface] = [`${name}: an index`, `${name}: a surface`];
  for (let k = 0; k < indices.length; k++) checkInteger(anIndex, indices[k], 0, length / 3 - 1);
  if (!surfaces) return;
  if (surfaces.length !== corners / 3) refuse(`${name}: surfaces.length`, `${corners / 3}`, surfaces.length);
  for (let k = 0; k < surfaces.length; k++) checkInteger(aSurface, surfaces[k], 0, MAX_SURFACE);
}

function checkEach(check: typeof checkFinite, shape: string, values: Record<string, number>): void {
  for (const name in values) check(`${shape}: ${name}`, values[name]);
}

/** Slices side by side along Z, each higher than the last: a box is one step, and a ramp is one sloped slice. */
function block(shape: string, options: BlockOptions, slices: number, tops: 'level' | 'sloped'): BuiltMesh {
  const { width, height, depth, surface = 0 } = options;
  checkEach(checkPositive, shape, { width, height, depth });
  checkInteger(`${shape}: surface`, surface, 0, MAX_SURFACE);
  const [left, right, front, back] = [-width / 2, width / 2, -depth / 2, depth / 2];
  const positions: number[] = [];
  const sizes: number[] = [];
  const face = (...corners: number[][]): void => {
    for (const corner of corners) positions.push(...corner);
    sizes.push(corners.length);
  };
  for (let slice = 0; slice < slices; slice++) {
    const [near, far] = [(slice / slices - 0.5) * depth, ((slice + 1) / slices - 0.5) * depth];
    const [below, top] = [(slice / slices) * height, ((slice + 1) / slices) * height];
    const nose = tops === 'level' ? top : below;
    const side = (x: number): number[][] =>
      [
        [x, 0, near],
        [x, 0, far],
        [x, top, far],
        [x, nose, near],
      ].slice(0, nose > 0 ? 4 : 3);
    face(...side(left));
    face(...side(right).reverse());
    face([left, nose, near], [left, top, far], [right, top, far], [right, nose, near]);
    if (nose > below) face([left, below, near], [left, nose, near], [right, nose, near], [right, below, near]);
  }
  face([left, 0, back], [right, 0, back], [right, height, back], [left, height, back]);
  face([left, 0, front], [right, 0, front], [right, 0, back], [left, 0, back]);
  return place(shape, fromFaces(positions, sizes, surface), options);
}

/** Cuts convex faces into fans. `sizes` says how many of the vertices each face takes in turn. */
function fromFaces(positions: number[], sizes: number[], surface: number): BuiltMesh {
  const indices: number[] = [];
  let first = 0;
  for (const size of sizes) {
    for (let k = 2; k < size; k++) indices.push(first, first + k - 1, first + k);
    first += size;
  }
  const surfaces = new Uint16Array(indices.length / 3).fill(surface);
  return { positions: new Float64Array(positions), indices: new Uint32Array(indices), surfaces };
}

function allocate(shape: string, vertices: number, triangles: number): BuiltMesh {
  checkInteger(`${shape}: the triangle count`, triangles, 0, MAX_TRIANGLES);
  const positions = new Float64Array(3 * vertices);
  return { positions, indices: new Uint32Array(3 * triangles), surfaces: new Uint16Array(triangles) };
}

function place(shape: string, mesh: BuiltMesh, { x = 0, y = 0, z = 0, yaw = 0 }: Placement): BuiltMesh {
  checkEach(checkFinite, shape, { x, y, z, yaw });
  return move(mesh, x, y, z, cos(yaw), sin(yaw));
}

function move(mesh: BuiltMesh, x: number, y: number, z: number, cosYaw: number, sinYaw: number): BuiltMesh {
  const { positions } = mesh;
  for (let k = 0; k < positions.length; k += 3) {
    const localX = positions[k];
    const localZ = positions[k + 2];
    positions[k] = x + (cosYaw * localX + sinYaw * localZ);
    positions[k + 1] += y;
    positions[k + 2] = z + (cosYaw * localZ - sinYaw * localX);
  }
  return mesh;
}
