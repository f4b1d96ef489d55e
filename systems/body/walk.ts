import { Known, STRIDE } from '../state/memo.js';
import { advance, isCharacter, obstacle } from './advance.js';
import { body, markPlace, origin, probe, returnTo } from './body.js';
import { reportBump } from './bumps.js';
import { Footing, followGround, leaveGround, liftOntoGround } from './follow.js';
import { recordFooting } from './footing.js';
import { findRimWall, rimWall } from './rim.js';
import { slide, stride, wish } from './slide.js';
import { addWall, clearWalls, stopAtWall } from './walls.js';

/** Strides grow longer beyond this many, 600 m for the default size, so that no speed makes a tick endless. */
const MOST_STRIDES = 4096;
/** A stride is tried again along this many rims. */
const MOST_RIMS = 2;
/** The share of a stride that it must gain if it climbs or slips back. One that gains less only bobs up and down. */
const LEAST_GAIN = 0.02;

/** Carries out `wish` in strides, following the ground after each, so steps depend on neither speed nor tick rate. */
export function walk(): void {
  const lengthSquared = wish.x * wish.x + wish.z * wish.z;
  const longest = STRIDE * body.radius;
  let strides = 1;
  stride.x = wish.x;
  stride.z = wish.z;
  if (!(lengthSquared <= longest * longest)) {
    strides = Math.min(Math.ceil(Math.sqrt(lengthSquared) / longest), MOST_STRIDES) | 0;
    stride.x /= strides;
    stride.z /= strides;
  }
  for (let taken = 0; taken < strides; taken++) if (!takeStride()) return;
}

/** Carries out `wish` in one go, at one height. */
export function glide(): void {
  stride.x = wish.x;
  stride.z = wish.z;
  clearWalls(0);
  slide(false);
}

/** Returns false if it got nowhere. */
function takeStride(): boolean {
  markPlace(origin);
  for (let rims = 0; rims <= MOST_RIMS; rims++) {
    clearWalls(rims);
    const hasClimbed = slide(body.isGrounded);
    const { x, z } = body;
    if (x === origin.x && z === origin.z) return false;
    const footing = body.isGrounded ? followGround() : liftOntoGround();
    const hasSlipped = body.x !== x || body.z !== z;
    if (footing !== Footing.NoRoom) return !body.isGrounded || endStride(footing, hasClimbed, hasSlipped);
    if (!findRimWall()) {
      wadeOn();
      return true;
    }
    reportBump(obstacle, wish);
    returnTo(origin);
    clearWalls(rims);
    addWall(rimWall);
    if (!isCharacter(obstacle)) stopAtWall();
  }
  return false;
}

/** Legs that were in a floor already go on at their old height. The stride is undone if there is no room there. */
function wadeOn(): void {
  probe.setMove(0, origin.y - body.y, 0);
  if (advance()) returnTo(origin);
  body.y = origin.y;
}

/**
 * A climb must end on ground, and a stride must gain on its wish even after sliding down to the floor. Else it is undone.
 * So no steady wish can take a walker round in a cycle.
 */
function endStride(footing: Footing, hasClimbed: boolean, hasSlipped: boolean): boolean {
  const least = hasClimbed || hasSlipped ? LEAST_GAIN * (stride.x * stride.x + stride.z * stride.z) : 0;
  const hasGained = (body.x - origin.x) * stride.x + (body.z - origin.z) * stride.z > least;
  if (!hasGained || (footing === Footing.None && hasClimbed)) {
    returnTo(origin);
    return false;
  }
  if (footing === Footing.None) leaveGround();
  else {
    recordFooting();
    body.known |= Known.Footed;
  }
  return true;
}
