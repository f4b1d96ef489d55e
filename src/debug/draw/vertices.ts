import { Buffer, BufferUsage, Geometry, Mesh, Shader, State, type VertexFormat } from 'pixi.js';

/** A growing list of vertices, whose words can be written as floats or as packed colours. */
export class Vertices {
  floats = new Float32Array(1024);
  words = new Int32Array(this.floats.buffer);
  length = 0;

  /** Makes room for `count` more words, and returns where they start. */
  reserve(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.words.length) {
      const longer = new Int32Array(2 * this.length);
      longer.set(this.words);
      this.words = longer;
      this.floats = new Float32Array(longer.buffer);
    }
    return start;
  }
}

/** How a kind of triangle is stored and drawn. */
export interface Material {
  /** The words of one vertex, in order: an attribute's name, its format and the words that it takes. */
  layout: [name: string, format: VertexFormat, words: number][];
  vertex: string;
  fragment: string;
}

export type TriangleMesh = Mesh<Geometry, Shader>;

const VERTEX_HEADER = `#version 300 es
uniform mat3 uProjectionMatrix, uWorldTransformMatrix, uTransformMatrix;
vec2 toPixels(vec2 point) { return (uWorldTransformMatrix * uTransformMatrix * vec3(point, 1.)).xy; }
// Higher is nearer. A 24-bit depth buffer resolves 0.1 mm over these 2 km.
vec4 project(vec2 pixel, float height) {
  return vec4((uProjectionMatrix * vec3(pixel, 1.)).xy, clamp(-height / 1000., -.999, .999), 1.);
}`;
const FRAGMENT_HEADER = `#version 300 es
precision highp float;
uniform vec4 uColor;
out vec4 finalColor;`;

/** With `depth`, higher triangles hide lower ones ('write'), or are only hidden by them ('test'). */
export function createMesh({ layout, vertex, fragment }: Material, depth?: 'test' | 'write'): TriangleMesh {
  const buffer = new Buffer({ data: new Float32Array(1), usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
  const geometry = new Geometry({ attributes: {} });
  const stride = 4 * layout.reduce((sum, [, , words]) => sum + words, 0);
  let offset = 0;
  for (const [name, format, words] of layout) {
    geometry.addAttribute(name, { buffer, format, stride, offset });
    offset += 4 * words;
  }
  const state = State.for2d();
  state.depthTest = depth !== undefined;
  state.depthMask = depth === 'write';
  const gl = { vertex: VERTEX_HEADER + vertex, fragment: FRAGMENT_HEADER + fragment };
  const shader = Shader.from({ gl, resources: {} });
  const mesh = new Mesh({ geometry, shader, state, renderable: false, eventMode: 'none' });
  // Pixi leaves these two to their owner.
  mesh.once('destroyed', () => {
    geometry.destroy(true);
    shader.destroy();
  });
  return mesh;
}

/** Hands the vertices to a mesh, and empties the list. Without `copy`, the list must not be refilled before a render. */
export function upload(mesh: TriangleMesh, vertices: Vertices, copy: boolean): void {
  const filled = vertices.floats.subarray(0, vertices.length);
  mesh.renderable = filled.length > 0;
  if (filled.length > 0) mesh.geometry.buffers[0].data = copy ? filled.slice() : filled;
  vertices.length = 0;
}
