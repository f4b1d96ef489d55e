// The marks on the selected character that both views draw, each through its own projection.
import type { Vector } from '../../../levels/mesh.js';
import { Blocked, type CharacterWorld, remainingPath } from '../../index.js';
import { cornersOf, findPiece } from '../geometry/pieces.js';
import { positionOf, readMovement } from '../motion.js';
import { Colour } from '../theme.js';
import type { Watch } from '../watch.js';
import type { Pen } from './lines.js';
import type { LegendEntry } from './pane.js';

/** From the world, in metres, to a view's pixels. */
export type Projection = (point: Vector) => { x: number; y: number };

/** Seconds: an arrow reaches to where the character would be by then. */
const ARROW_TIME = 0.4;
/** Metres. */
export const NORMAL_LENGTH = 0.5;

export const SELECTION_LEGEND: LegendEntry[] = [
  [Colour.wished, 'wished'],
  [Colour.achieved, 'achieved'],
  [Colour.blocked, 'in the way'],
];

/** The selected character's rows in `contacts`. */
export function contactRowsOf({ characters: { contacts, internal } }: CharacterWorld, eid: number): number[] {
  const rows = [];
  for (let row = internal.lastContact[eid]; row >= 0; row = contacts.previousRow[row]) rows.push(row);
  return rows;
}

/** The character that is in this one's way, or 0. */
export function blockerOf({ characters: { Status } }: CharacterWorld, eid: number): number {
  return Status.blocked[eid] === Blocked.Character ? Status.entity[eid] : 0;
}

export function drawArrow(pen: Pen, project: Projection, from: Vector, way: Vector, factor: number): void {
  const tail = project(from);
  const tip = project({ x: from.x + way.x * factor, y: from.y + way.y * factor, z: from.z + way.z * factor });
  pen.arrow(tail.x, tail.y, tip.x - tail.x, tip.y - tail.y);
}

export function drawTrail(pen: Pen, project: Projection, { world, selected, trail }: Watch): void {
  const points = [...trail, positionOf(world, selected)].map(project);
  for (let at = 1; at < points.length; at++) {
    pen.ink(Colour.selected, 1.5, (0.55 * at) / points.length);
    pen.line(points[at - 1].x, points[at - 1].y, points[at].x, points[at].y);
  }
}

export function drawRoute(pen: Pen, project: Projection, { world, selected }: Watch): void {
  const points = [positionOf(world, selected), ...remainingPath(world, selected)].map(project);
  if (points.length === 1) return;
  pen.ink(Colour.path, 2);
  for (let at = 1; at < points.length; at++) pen.dashes(points[at - 1].x, points[at - 1].y, points[at].x, points[at].y);
  const goal = points[points.length - 1];
  pen.circle(goal.x, goal.y, 7);
  pen.ink(Colour.path, 5).dot(goal.x, goal.y);
}

/** The triangle in the way, the contacts with their normals, and the wished and achieved motion. */
export function drawForces(pen: Pen, project: Projection, { world, selected }: Watch): void {
  const { Status, Collider, contacts } = world.characters;
  const piece = Status.blocked[selected] === Blocked.None ? undefined : findPiece(world, Status.entity[selected]);
  if (piece) pen.ink(Colour.blocked, 2.5).polygon(cornersOf(piece, Status.triangle[selected]).map(project));

  const waist = positionOf(world, selected);
  waist.y += Collider.height[selected] / 2;
  const { wishedX, wishedZ, achievedX, achievedZ } = readMovement(world.characters, selected);
  drawArrow(pen.ink(Colour.wished, 3.5), project, waist, { x: wishedX, y: 0, z: wishedZ }, ARROW_TIME);
  drawArrow(pen.ink(Colour.achieved, 1.75), project, waist, { x: achievedX, y: 0, z: achievedZ }, ARROW_TIME);

  for (const row of contactRowsOf(world, selected)) {
    const point = { x: contacts.x[row], y: contacts.y[row], z: contacts.z[row] };
    const normal = { x: contacts.normalX[row], y: contacts.normalY[row], z: contacts.normalZ[row] };
    drawArrow(pen.ink(Colour.blocked, 2), project, point, normal, NORMAL_LENGTH);
    const { x, y } = project(point);
    pen.ink(Colour.blocked, 7).dot(x, y);
  }
}
