import type { Motion } from '../../components/motion.js';
import { Blocked } from '../../components/status.js';
import { Hit, type Point } from '../../levels/probe.js';
import { impact } from '../crowd/meeting.js';
import { growContacts } from '../state/contacts.js';
import { current } from '../state/current.js';
import { isCharacter } from './advance.js';
import { body } from './body.js';

// Tells the game what characters ran into, through `contacts` and `Status`.

/** A normal that points less than this up or down is a wall's. */
export const UPRIGHT = 0.05;

const meetingPoint = new Hit();

/** Reports that the body, which meant to travel `wish` this tick, ran into `hit`. */
export function reportBump(hit: Hit, wish: Point): void {
  const { Motion, internal } = current.characters;
  const { entity: other, normalX, normalY, normalZ } = hit;
  const theirs =
    isCharacter(hit) && internal.isActive[other] ? Motion.x[other] * normalX + Motion.z[other] * normalZ : 0;
  impact.closing = Math.max(0, theirs - (wish.x * normalX + wish.y * normalY + wish.z * normalZ));
  addContacts(body.eid, hit);
  reportBlocked(body.eid, hit, classify(hit));
}

/** Reports the meeting that `impact` describes. */
export function reportMeeting(moves: Motion, a: number, b: number): void {
  const { Collider, Position } = current.characters;
  const radius = Collider.radius[a];
  const top = Math.min(Position.y[a] + Collider.height[a], Position.y[b] + Collider.height[b]);
  meetingPoint.x = Position.x[a] + moves.x[a] * impact.time - impact.normalX * radius;
  meetingPoint.y = (Math.max(Position.y[a], Position.y[b]) + top) / 2;
  meetingPoint.z = Position.z[a] + moves.z[a] * impact.time - impact.normalZ * radius;
  meetingPoint.normalX = impact.normalX;
  meetingPoint.normalZ = impact.normalZ;
  meetingPoint.entity = a;
  reportBlocked(b, meetingPoint, Blocked.Character);
  meetingPoint.entity = b;
  reportBlocked(a, meetingPoint, Blocked.Character);
  addContacts(a, meetingPoint);
}

function classify(hit: Hit): Blocked {
  if (isCharacter(hit)) return Blocked.Character;
  if (hit.normalY < -UPRIGHT) return Blocked.Headroom;
  if (hit.normalY > UPRIGHT) return hit.onFace ? Blocked.Slope : Blocked.Step;
  return Blocked.Wall;
}

function reportBlocked(eid: number, hit: Hit, reason: Blocked): void {
  const { Status } = current.characters;
  Status.blocked[eid] = reason;
  Status.entity[eid] = hit.entity;
  Status.triangle[eid] = hit.triangle;
  // As a local, `Position` would be read as the twin of `hit`: see CONTRIBUTING.md.
  Status.height[eid] = hit.y - current.characters.Position.y[eid];
  Status.normalY[eid] = hit.normalY;
}

/** Adds the pair's rows, unless it has them already. Their speed is `impact.closing`. */
function addContacts(eid: number, hit: Hit): void {
  const { contacts, internal } = current.characters;
  for (let row = internal.lastContact[eid]; row >= 0; row = contacts.previousRow[row]) {
    if (contacts.other[row] === hit.entity) return;
  }
  addRow(eid, hit.entity, hit, 1);
  if (isCharacter(hit)) addRow(hit.entity, eid, hit, -1);
}

function addRow(eid: number, other: number, hit: Hit, side: number): void {
  const { contacts, dt, internal } = current.characters;
  const row = contacts.count;
  if (row === contacts.entity.length) growContacts(contacts);
  // Always an earlier row, even if the game has set `count` back.
  contacts.previousRow[row] = Math.min(internal.lastContact[eid], row - 1);
  internal.lastContact[eid] = row;
  contacts.count++;
  contacts.entity[row] = eid;
  contacts.other[row] = other;
  contacts.x[row] = hit.x;
  contacts.y[row] = hit.y;
  contacts.z[row] = hit.z;
  contacts.normalX[row] = side * hit.normalX;
  contacts.normalY[row] = side * hit.normalY;
  contacts.normalZ[row] = side * hit.normalZ;
  contacts.surface[row] = hit.surface;
  contacts.speed[row] = impact.closing / dt;
}
