import type { NavMeshTile } from 'navcat';
import { generateSoloNavMesh } from 'navcat/blocks';
import { checkPositive, refuse } from '../../levels/check.js';
import { checkLevel, createLevel, type Level } from '../../levels/level.js';
import { MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z } from '../../levels/tree.js';
import { type ColliderOptions, type ColliderSettings, resolveCollider } from '../character.js';

/** Where one size of character can walk, as convex cells. It is plain data: worlds can share it and a worker can post it. */
export interface NavMesh {
  /** A cell's edges are those from its entry here up to the next cell's. */
  readonly firstEdge: Int32Array;
  /** x, y, z of the corner at which each edge starts, in metres. */
  readonly corners: Float64Array;
  /** The cell on the far side of each edge, or -1. */
  readonly across: Int32Array;
  /** x, y, z of the middle of each cell. */
  readonly centres: Float64Array;
  /** Two cells have the same number here if one can walk from one to the other. */
  readonly islands: Int32Array;
  /** The cells as triangles that follow the ground. Each one's surface is its cell. */
  readonly ground: Level;
  /** The level that it was built from. */
  readonly level: Level;
  /** Metres: the character that it was built for. */
  readonly radius: number;
  readonly height: number;
}

export interface NavMeshOptions extends Pick<ColliderOptions, 'radius' | 'height' | 'stepHeight' | 'maxSlope'> {
  /** Metres: the grain at which the level is sampled. The default is a third of the radius. */
  voxelSize?: number;
}

export const NO_CELL = -1;

/** Voxels seen from above. navcat's time and memory grow with their number. */
const MOST_COLUMNS = 8_000_000;
/** navcat keeps a height in 13 bits, and a neighbour in 15. */
const MOST_LAYERS = 8000;
const MOST_CELLS = 0x7fff;
const LAYERS_PER_STEP = 12;

/** Builds a navmesh with navcat, for characters up to the given size. The defaults are those of `addCharacter`. */
export function createNavMesh(level: Level, options: NavMeshOptions = {}): NavMesh {
  checkLevel('createNavMesh: level', level);
  const body = resolveCollider('createNavMesh', options);
  const { voxelSize = body.radius / 3 } = options;
  checkPositive('createNavMesh: voxelSize', voxelSize);
  const tile = level.tree.links.length > 0 ? buildTile(level, body, voxelSize) : undefined;
  if (!tile?.polys.length) throw new RangeError('createNavMesh: the level has no ground that this character fits on');
  if (tile.polys.length > MOST_CELLS) refuse('createNavMesh: the cells', `at most ${MOST_CELLS}`, tile.polys.length);

  const firstEdge = new Int32Array(tile.polys.length + 1);
  const centres = new Float64Array(3 * tile.polys.length);
  const corners: number[] = [];
  for (const [cell, { vertices }] of tile.polys.entries()) {
    firstEdge[cell + 1] = firstEdge[cell] + vertices.length;
    for (const vertex of vertices) {
      for (let axis = 0; axis < 3; axis++) {
        corners.push(tile.vertices[3 * vertex + axis]);
        centres[3 * cell + axis] += tile.vertices[3 * vertex + axis] / vertices.length;
      }
    }
  }
  // navcat numbers neighbours from 1, with 0 for none.
  const across = Int32Array.from(tile.polys.flatMap(({ neis }) => neis.map((neighbour) => neighbour - 1)));
  const islands = findIslands(firstEdge, across);
  const { radius, height } = body;
  return {
    firstEdge,
    corners: new Float64Array(corners),
    across,
    centres,
    islands,
    ground: groundOf(tile),
    level,
    radius,
    height,
  };
}

function buildTile(level: Level, body: ColliderSettings, voxelSize: number): NavMeshTile | undefined {
  const { boxes } = level.tree;
  const area = (boxes[MAX_X] - boxes[MIN_X]) * (boxes[MAX_Z] - boxes[MIN_Z]);
  const finest = Math.ceil(1000 * Math.sqrt(area / MOST_COLUMNS)) / 1000;
  if (voxelSize < finest) refuse('createNavMesh: voxelSize', `at least ${finest} for a level this wide`, voxelSize);
  const layer = Math.max(
    body.stepHeight / LAYERS_PER_STEP,
    voxelSize / 10,
    (boxes[MAX_Y] - boxes[MIN_Y]) / MOST_LAYERS,
  );
  const { navMesh } = generateSoloNavMesh(
    { positions: level.positions, indices: faceUp(level) },
    {
      cellSize: voxelSize,
      cellHeight: layer,
      walkableRadiusWorld: body.radius,
      walkableRadiusVoxels: Math.ceil(body.radius / voxelSize - 1e-6),
      walkableClimbWorld: body.stepHeight,
      // Heights are rounded to layers, so one less keeps out every step that is too high.
      walkableClimbVoxels: Math.max(1, Math.floor(body.stepHeight / layer + 1e-6) - 1),
      walkableHeightWorld: body.height,
      walkableHeightVoxels: Math.ceil(body.height / layer),
      walkableSlopeAngleDegrees: (body.maxSlope * 180) / Math.PI,
      borderSize: 0,
      minRegionArea: 8,
      mergeRegionArea: 400,
      maxSimplificationError: 1.3,
      maxEdgeLength: 60,
      maxVerticesPerPoly: 6,
      detailSampleDistance: 8 * voxelSize,
      detailSampleMaxError: body.height / 12,
    },
  );
  return Object.values(navMesh.tiles)[0];
}

/** Characters stand on either face of a triangle, but navcat only on its front. */
function faceUp({ indices, normals }: Level): Uint32Array {
  const turned = indices.slice();
  for (let at = 0; at < turned.length; at += 3) if (normals[at + 1] < 0) turned.subarray(at, at + 3).reverse();
  return turned;
}

function groundOf({ polys, vertices, detailMeshes, detailVertices, detailTriangles }: NavMeshTile): Level {
  const indices: number[] = [];
  const surfaces: number[] = [];
  for (const [cell, { verticesBase, trianglesBase, trianglesCount }] of detailMeshes.entries()) {
    const own = polys[cell].vertices;
    for (let triangle = trianglesBase; triangle < trianglesBase + trianglesCount; triangle++) {
      // A triangle is three corners and a word of flags. Corners count the cell's own vertices first.
      for (const corner of detailTriangles.slice(4 * triangle, 4 * triangle + 3))
        indices.push(own[corner] ?? vertices.length / 3 + verticesBase + corner - own.length);
      surfaces.push(cell);
    }
  }
  return createLevel({ positions: vertices.concat(detailVertices), indices, surfaces });
}

function findIslands(firstEdge: Int32Array, across: Int32Array): Int32Array {
  const islands = new Int32Array(firstEdge.length - 1).fill(NO_CELL);
  for (let first = 0; first < islands.length; first++) {
    const open = [first];
    for (const cell of open) {
      if (cell === NO_CELL || islands[cell] !== NO_CELL) continue;
      islands[cell] = first;
      open.push(...across.subarray(firstEdge[cell], firstEdge[cell + 1]));
    }
  }
  return islands;
}
