// Outlines of what the floor plan and the section do not cut: triggers, and solids overhead.
import { MAX_X, MAX_Z, MIN_X, MIN_Y, MIN_Z } from '../../../levels/tree.js';
import { listRoster } from '../../../systems/state/roster.js';
import { type CharacterWorld, isInTrigger } from '../../index.js';
import { type Piece, toWorld } from '../geometry/pieces.js';
import type { Plane } from '../geometry/section.js';
import { datumAt, isOnStorey, type Storey } from '../geometry/storey.js';
import { positionOf } from '../motion.js';
import { Colour } from '../theme.js';
import type { Watch } from '../watch.js';
import type { Pen } from './lines.js';
import type { Projection } from './selection.js';

const QUADRANTS = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];
/** Straight pieces in a quarter of a circle. */
const ARC_PIECES = 8;

/** The outline of a rectangle about the origin, grown all round by `radius`. */
function roundedRectangle(halfU: number, halfV: number, radius: number): [u: number, v: number][] {
  return QUADRANTS.flatMap(([signU, signV], quadrant) =>
    Array.from({ length: radius > 0 ? ARC_PIECES + 1 : 1 }, (_, piece): [number, number] => {
      const angle = ((quadrant + piece / ARC_PIECES) * Math.PI) / 2;
      return [signU * halfU + radius * Math.cos(angle), signV * halfV + radius * Math.sin(angle)];
    }),
  );
}

/** Dashes the bounds of each solid that hangs above the cut, as a plan does for what is overhead. */
export function drawOverheadSolids(pen: Pen, project: Projection, pieces: Piece[], storey: Storey): void {
  pen.ink(Colour.solid, 1.25, 0.8);
  for (const piece of pieces) {
    const { boxes } = piece.level.tree;
    const above = piece.y + boxes[MIN_Y] - datumAt(storey, piece.x, piece.z);
    if (piece.entity === 0 || !(above > storey.cutHeight)) continue;
    const corners = QUADRANTS.map(([signX, signZ]) =>
      project(toWorld(piece, boxes[signX > 0 ? MAX_X : MIN_X], 0, boxes[signZ > 0 ? MAX_Z : MIN_Z])),
    );
    for (const [at, from] of corners.entries())
      pen.dashes(from.x, from.y, corners[(at + 1) % 4].x, corners[(at + 1) % 4].y);
  }
}

/** One that the selected character is in is drawn bolder. */
export function drawTriggersFromAbove(pen: Pen, project: Projection, { world, selected }: Watch, storey: Storey): void {
  const { Trigger, internal } = world.characters;
  for (const eid of listRoster(internal.triggerRoster)) {
    const { x, y, z } = positionOf(world, eid);
    const reach = Trigger.height[eid] / 2 + Trigger.radius[eid];
    const nearestToFloor = Math.max(y - reach, Math.min(y + reach, datumAt(storey, x, z)));
    if (!isOnStorey(storey, x, nearestToFloor, z)) continue;
    const frame = { x, y, z, cos: Math.cos(Trigger.yaw[eid]), sin: Math.sin(Trigger.yaw[eid]) };
    const outline = roundedRectangle(Trigger.width[eid] / 2, Trigger.depth[eid] / 2, Trigger.radius[eid]);
    pen.ink(Colour.trigger, isInTrigger(world, selected, eid) ? 4.5 : 1.5);
    pen.polygon(outline.map(([u, v]) => project(toWorld(frame, u, 0, v))));
  }
}

/** The outline, seen from the side, of each trigger that the plane passes through. */
export function drawTriggersInSection(pen: Pen, project: Projection, world: CharacterWorld, plane: Plane): void {
  const { Trigger, internal } = world.characters;
  const { alongX, alongZ } = plane;
  pen.ink(Colour.trigger, 1.5);
  for (const eid of listRoster(internal.triggerRoster)) {
    const { x, y, z } = positionOf(world, eid);
    const turn = Trigger.yaw[eid] + Math.atan2(alongZ, alongX);
    const [cos, sin] = [Math.abs(Math.cos(turn)), Math.abs(Math.sin(turn))];
    const [halfWidth, halfDepth, radius] = [Trigger.width[eid] / 2, Trigger.depth[eid] / 2, Trigger.radius[eid]];
    const aside = Math.abs((z - plane.z) * alongX - (x - plane.x) * alongZ);
    const gap = Math.max(0, aside - halfWidth * sin - halfDepth * cos);
    if (!(gap <= radius)) continue;
    const halfAlong = halfWidth * cos + halfDepth * sin;
    const outline = roundedRectangle(halfAlong, Trigger.height[eid] / 2, Math.sqrt(radius * radius - gap * gap));
    pen.polygon(outline.map(([u, v]) => project({ x: x + u * alongX, y: y + v, z: z + u * alongZ })));
  }
}
