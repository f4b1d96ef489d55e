import { MAX_TRIANGLES } from '../mesh.js';
import { show } from './errors.js';
import { checkLimit } from './limits.js';
import { IDENTITY, type Matrix, mirrors, multiply } from './matrix.js';
import type { Part, Placement, Shape } from './model.js';
import { once } from './once.js';
import type { LoadedMesh, LoadOptions, MeshMaterial, MeshPart, TypedMesh } from './types.js';

const MAX_SURFACE = 0xffff;

/** What the meshes of one file share while they are filled. */
interface Assembly {
  options: LoadOptions;
  surfaces: Map<MeshMaterial, number>;
  surfaceNames: string[];
  /**
   * For each vertex of a shape, the serial number of its latest copy. Serial numbers only rise, so an entry left by
   * an earlier shape is known by its size, and a shape costs its own triangles however many vertices it shares.
   */
  serials: Map<Shape['positions'], Uint32Array>;
  nextSerial: number;
}

/** A mesh and how much of it is filled. */
interface Draft extends TypedMesh {
  vertexCount: number;
  triangleCount: number;
}

/** Bakes a file's placements into one mesh in metres, Y up, and one more for each part. */
export function assemble(placements: Placement[], options: LoadOptions): LoadedMesh {
  const { triangles } = measure(placements);
  checkLimit(triangles, MAX_TRIANGLES, 'triangles');
  if (triangles === 0) throw new Error(`no triangles ${options.include ? 'in the included nodes' : 'in the file'}`);

  const byPart = new Map<Part | undefined, Placement[]>();
  for (const placement of placements) once(byPart, placement.part, () => []).push(placement);

  const toMetres = unitsToMetres(options);
  const assembly: Assembly = { options, surfaces: new Map(), surfaceNames: [], serials: new Map(), nextSerial: 1 };
  const main = bake(assembly, byPart.get(undefined) ?? [], toMetres);
  const parts: MeshPart[] = [];
  for (const [part, members] of byPart) {
    if (!part) continue;
    const [x, y, z] = multiply(toMetres, part.matrix).slice(12);
    const toOrigin = [...toMetres.slice(0, 12), -x, -y, -z, 1];
    const { name, extras } = part.node;
    parts.push({ name, extras, origin: { x, y, z }, ...bake(assembly, members, toOrigin) });
  }
  return { ...main, surfaceNames: Array.from(assembly.surfaceNames, (name) => name ?? ''), parts };
}

function unitsToMetres({ scale, up }: LoadOptions): Matrix {
  const turn = up === 'z' ? [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1] : IDENTITY;
  return turn.map((value, i) => (i < 12 ? value * (scale ?? 1) : value));
}

/** The number of triangles, and the most vertices that they can use. */
function measure(placements: Placement[]): { triangles: number; vertices: number } {
  let triangles = 0;
  let vertices = 0;
  for (const { shapes, copies } of placements) {
    for (const { positions, indices } of shapes) {
      triangles += (copies * indices.length) / 3;
      vertices += copies * Math.min(indices.length, positions.length / 3);
    }
  }
  return { triangles, vertices };
}

function bake(assembly: Assembly, placements: Placement[], toMesh: Matrix): TypedMesh {
  const { triangles, vertices } = measure(placements);
  const positions = new Float64Array(3 * vertices);
  const indices = new Uint32Array(3 * triangles);
  const surfaces = new Uint16Array(triangles);
  const draft: Draft = { positions, indices, surfaces, vertexCount: 0, triangleCount: 0 };

  for (const { label, shapes, copies, matrixOf } of placements) {
    const firstVertex = draft.vertexCount;
    for (let copy = 0; copy < copies; copy++) {
      const matrix = multiply(toMesh, matrixOf(copy));
      for (const shape of shapes) addShape(assembly, draft, shape, matrix);
    }
    for (let i = 3 * firstVertex; i < 3 * draft.vertexCount; i++) {
      if (!Number.isFinite(positions[i]))
        throw new Error(`${label}: a position is ${positions[i]}, not a finite number`);
    }
  }
  const used = draft.vertexCount < vertices ? positions.slice(0, 3 * draft.vertexCount) : positions;
  return { positions: used, indices, surfaces };
}

/** Appends a shape's triangles, and those of its vertices that they use. */
function addShape(assembly: Assembly, draft: Draft, { positions, indices, material }: Shape, matrix: Matrix): void {
  const serials = once(assembly.serials, positions, () => new Uint32Array(positions.length / 3));
  const firstSerial = assembly.nextSerial;
  const serialToVertex = draft.vertexCount - firstSerial;
  const firstCorner = 3 * draft.triangleCount;
  // Mirrored triangles are read backwards, so that renderers and navmesh builders still see their fronts.
  const backwards = mirrors(matrix);

  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[backwards ? indices.length - 1 - corner : corner];
    if (serials[vertex] < firstSerial) {
      serials[vertex] = assembly.nextSerial++;
      const x = positions[3 * vertex];
      const y = positions[3 * vertex + 1];
      const z = positions[3 * vertex + 2];
      const at = 3 * draft.vertexCount++;
      for (let axis = 0; axis < 3; axis++) {
        draft.positions[at + axis] = matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z + matrix[12 + axis];
      }
    }
    draft.indices[firstCorner + corner] = serials[vertex] + serialToVertex;
  }
  const end = draft.triangleCount + indices.length / 3;
  draft.surfaces.fill(surfaceOf(assembly, material), draft.triangleCount, end);
  draft.triangleCount = end;
}

function surfaceOf({ options, surfaces, surfaceNames }: Assembly, material: MeshMaterial): number {
  const known = surfaces.get(material);
  if (known !== undefined) return known;
  if (!options.surface) checkLimit(surfaces.size + 1, MAX_SURFACE + 1, 'materials');
  const surface = options.surface ? options.surface(material) : surfaces.size;
  if (!Number.isInteger(surface) || surface < 0 || surface > MAX_SURFACE) {
    throw new Error(`surface must return an integer from 0 to 65,535, got ${show(surface)} for ${show(material.name)}`);
  }
  surfaces.set(material, surface);
  surfaceNames[surface] ??= material.name;
  return surface;
}
