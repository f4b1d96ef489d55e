/** A triangle mesh in metres, Y up. Both faces of every triangle are solid, so winding does not matter. */
export interface Mesh {
  /** x, y, z of each vertex. */
  positions: ArrayLike<number>;
  /** Three vertex numbers per triangle. Without it, every three vertices are a triangle. */
  indices?: ArrayLike<number>;
  /** One integer from 0 to 65,535 per triangle, reported by `Ground.surface`, contacts and queries. */
  surfaces?: ArrayLike<number>;
}

/** A point or a direction, in metres. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** The most triangles that one level or file may hold. */
export const MAX_TRIANGLES = 10_000_000;
