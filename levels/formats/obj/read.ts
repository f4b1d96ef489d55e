import { show } from '../errors.js';
import { IDENTITY } from '../matrix.js';
import { type Branch, enterNode, type Placement } from '../model.js';
import { once } from '../once.js';
import type { LoadOptions, MeshMaterial } from '../types.js';
import { type Obj, parseObj, type Run } from './parse.js';
import { triangulate } from './polygon.js';

/** The runs of one object and group, by material. */
interface Group {
  branch: Branch;
  runs: Map<string, Run[]>;
}

/** Reads an OBJ file. Its objects are nodes, and so are its groups, below the object that they are in. */
export function readObj(bytes: Uint8Array, options: LoadOptions, onProgress: (fraction: number) => void): Placement[] {
  const obj = parseObj(bytes, onProgress);
  const positions = obj.positions.subarray(0, 3 * obj.vertexCount);
  const materials = new Map<string, MeshMaterial>();
  return groupRuns(obj.runs, options).map(({ branch, runs }) => ({
    label: branch.node.name ? `object ${show(branch.node.name)}` : 'the faces',
    part: branch.part,
    shapes: Array.from(runs, ([name, sameMaterial]) => ({
      positions,
      indices: triangulateRuns(obj, sameMaterial),
      material: once(materials, name, () => ({ name, extras: {} })),
    })),
    copies: 1,
    matrixOf: () => IDENTITY,
  }));
}

/** Gathers the runs of each included node. A name that comes up again is the same node. */
function groupRuns(runs: Run[], options: LoadOptions): Group[] {
  const branches = new Map<Branch | undefined, Map<string, Branch | undefined>>();
  const enter = (parent: Branch | undefined, name: string): Branch | undefined => {
    const children = once(branches, parent, () => new Map());
    return once(children, name, () => enterNode(parent, { name, extras: {} }, IDENTITY, options));
  };

  const groups = new Map<Branch, Group>();
  for (const run of runs) {
    if (run.firstFace === run.endFace) continue;
    const outer = enter(undefined, run.object || run.group || '');
    const branch = outer && run.object && run.group ? enter(outer, run.group) : outer;
    if (!branch) continue;
    const group = once(groups, branch, () => ({ branch, runs: new Map<string, Run[]>() }));
    once(group.runs, run.material ?? '', () => []).push(run);
  }
  return [...groups.values()];
}

function triangulateRuns({ positions, corners, faceStarts }: Obj, runs: Run[]): Uint32Array {
  let most = 0;
  for (const { firstFace, endFace } of runs) {
    most += faceStarts[endFace] - faceStarts[firstFace] - 2 * (endFace - firstFace);
  }
  const indices = new Uint32Array(3 * most);
  let count = 0;
  for (const { firstFace, endFace } of runs) {
    for (let face = firstFace; face < endFace; face++) {
      const start = faceStarts[face];
      const cut = triangulate(positions, corners, start, faceStarts[face + 1]);
      for (let i = 0; i < cut.length; i++) indices[count++] = corners[start + cut[i]];
    }
  }
  return count < indices.length ? indices.subarray(0, count) : indices;
}
