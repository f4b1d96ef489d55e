// One tile of the floor plan: the triangles of one subtree of a level, cut at a storey.
import { BRANCH, ITEM, MIN_X, MIN_Z, NODE, SKIP } from '../../../levels/tree.js';
import { corners, cut, cutTriangle } from '../geometry/cut.js';
import type { Piece } from '../geometry/pieces.js';
import { datumAt, type Storey } from '../geometry/storey.js';
import { Colour, pack } from '../theme.js';
import type { Pen } from './lines.js';
import type { Material, Vertices } from './vertices.js';

const toGlsl = (colour: number): string => `vec3(${colour >> 16}, ${(colour >> 8) & 0xff}, ${colour & 0xff}) / 255.`;

/** Lighter with height, with a contour line every half metre. Too steep a face, marked by no alpha, is hatched. */
export const FLOORS: Material = {
  layout: [
    ['aPosition', 'float32x2', 2],
    // Metres above the storey's start, and above the cut.
    ['aHeights', 'float32x2', 2],
    ['aColour', 'unorm8x4', 1],
  ],
  vertex: `
    in vec2 aPosition, aHeights;
    in vec4 aColour;
    out vec4 vColour, vPlace;
    void main() {
      vPlace = vec4(toPixels(aPosition), aHeights);
      vColour = aColour;
      gl_Position = project(vPlace.xy, aHeights.x);
    }`,
  fragment: `
    in vec4 vColour, vPlace;
    void main() {
      float height = vPlace.z, rise = fwidth(height);
      if (vPlace.w > 0.) discard;
      float tone = height / (abs(height) + 3.);
      vec3 colour = vColour.rgb * (1. + tone * (tone > 0. ? .85 : .6));
      float contour = abs(fract(2. * height) - .5) / (2. * rise + 1e-9);
      if (rise > 1e-5 && rise < .1) colour += .045 * max(0., 1. - contour);
      float stripe = smoothstep(.26, .4, abs(fract((vPlace.x + vPlace.y) / 8.) - .5));
      if (vColour.a < .5) colour = mix(colour, ${toGlsl(Colour.steep)}, .15 + .55 * stripe);
      finalColor = vec4(colour, 1.) * uColor;
    }`,
};

/** What a plan depends on besides the level. */
export interface PlanStyle {
  storey: Storey;
  /** The upward part of the normal of the steepest walkable face. */
  minUp: number;
  surfaceColours: readonly number[];
}

/** A face whose normal points less than this up or down is a wall. */
export const WALL_UP = 0.17;
/** Metres by which an edge is drawn below its top, so that a seam between two floors that are flush stays hidden. */
const EDGE_SINK = 0.005;
/** Metres by which the underside of something that is cut open is drawn above the floor that it lies on. */
const UNDERSIDE_LIFT = 0.002;
/** Metres: higher than any floor. */
const ON_TOP = 999;
const FLOOR_WORDS = 5;

const heights = new Float64Array(3);

/** Coordinates are measured from the corner of the root's box, so that floats suffice far from the origin. */
export function cutTile(piece: Piece, root: number, style: PlanStyle, floors: Vertices, pen: Pen): void {
  const { storey } = style;
  const { cos, sin } = piece;
  const { positions, indices, normals } = piece.level;
  const { boxes, links } = piece.level.tree;
  const { u, v, distance } = corners;
  for (let node = root; node < links[root + SKIP]; node += NODE) {
    const triangle = links[node + ITEM];
    if (triangle === BRANCH) continue;
    for (let corner = 0; corner < 3; corner++) {
      const at = 3 * indices[3 * triangle + corner];
      const x = positions[at];
      const y = positions[at + 1] + piece.y;
      const z = positions[at + 2];
      u[corner] = x - boxes[root + MIN_X];
      v[corner] = z - boxes[root + MIN_Z];
      heights[corner] = y - storey.start.y;
      distance[corner] =
        y - datumAt(storey, piece.x + cos * x + sin * z, piece.z + cos * z - sin * x) - storey.cutHeight;
    }
    if (distance[0] >= 0 && distance[1] >= 0 && distance[2] >= 0) continue;

    const up = Math.abs(normals[3 * triangle + 1]);
    if (up > WALL_UP) addFloor(piece, triangle, style, floors);
    if (cutTriangle()) {
      pen.height = ON_TOP;
      pen.ink(piece.entity ? Colour.solid : Colour.wall, 1.5, up < style.minUp ? 1 : 0.35);
      pen.line(cut[0], cut[1], cut[2], cut[3]);
    } else if (up <= WALL_UP) addTopEdge(piece, pen);
  }
}

function addFloor({ level, entity }: Piece, triangle: number, style: PlanStyle, floors: Vertices): void {
  const { normals, surfaces } = level;
  const up = normals[3 * triangle + 1];
  const own = entity ? Colour.solidFloor : (style.surfaceColours[surfaces[triangle]] ?? Colour.floor);
  // An underside is seen only from within, where the cut has opened a wall or a block.
  const isInside = up < -style.minUp;
  const colour = pack(isInside && !entity ? Colour.inside : own, Math.abs(up) < style.minUp ? 0 : 1);
  let at = floors.reserve(3 * FLOOR_WORDS);
  const { floats, words } = floors;
  for (let corner = 0; corner < 3; corner++, at += FLOOR_WORDS) {
    floats[at] = corners.u[corner];
    floats[at + 1] = corners.v[corner];
    floats[at + 2] = heights[corner] + (isInside ? UNDERSIDE_LIFT : 0);
    floats[at + 3] = corners.distance[corner];
    words[at + 4] = colour;
  }
}

/** Outlines steps, kerbs and furniture: the level top edge of an upright face that ends below the cut. */
function addTopEdge(piece: Piece, pen: Pen): void {
  const lowest = heights[0] < heights[1] ? (heights[0] < heights[2] ? 0 : 2) : heights[1] < heights[2] ? 1 : 2;
  const from = (lowest + 1) % 3;
  const to = (lowest + 2) % 3;
  if (Math.abs(heights[from] - heights[to]) > (heights[from] - heights[lowest]) / 4) return;
  pen.height = Math.min(heights[from], heights[to]) - EDGE_SINK;
  pen.ink(piece.entity ? Colour.solid : Colour.wall, 2, piece.entity ? 1 : 0.42);
  pen.line(corners.u[from], corners.v[from], corners.u[to], corners.v[to]);
}
