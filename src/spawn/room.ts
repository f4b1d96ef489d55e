import type { Level } from '../../levels/level.js';
import { findDeepest } from '../../levels/nearest.js';
import { Hit, Probe, resetHit } from '../../levels/probe.js';
import { countExits } from '../../levels/ray.js';
import { subtrees } from '../../levels/subtrees.js';
import { aimAtSpheres, body, loadBody, probe, SKIN } from '../../systems/body/body.js';
import { aimAtLegs } from '../../systems/body/footing.js';
import { findOverlap } from '../../systems/body/surroundings.js';
import { enter } from '../../systems/state/current.js';
import { countInFocus, focus, glanceAtGround, refocus } from '../../systems/steering/glance.js';
import type { Characters } from '../../systems/world.js';

/** No entity has this id, so its row of the components can hold a character that does not exist yet. */
export const STAND_IN = 0;

/** Metres within which the ground is the floor that the spot was drawn from, and not one that covers it. */
const SAME_FLOOR = 1e-4;
/** x and z of four directions. They are askew, so that they do not run along the edges of a level built on a grid. */
const ACROSS = [0.96, 0.28, -0.28, 0.96, -0.96, -0.28, 0.28, -0.96];

const hit = new Hit();
const ray = new Probe();

/** Whether the stand-in has ground under it and round it, and is clear of the level. */
export function hasRoom(characters: Characters): boolean {
  enter(characters);
  loadBody(STAND_IN);
  const reach = body.radius + 2 * SKIN;
  const rise = Math.max(body.snap, reach * body.maxRise);
  focus.minX = body.x - reach;
  focus.maxX = body.x + reach;
  focus.minZ = body.z - reach;
  focus.maxZ = body.z + reach;
  focus.minY = body.y - rise;
  focus.maxY = body.y + Math.max(body.height + 2 * SKIN, rise);
  refocus();
  aimAtLegs();
  if (!glanceAtGround(hit) || Math.abs(hit.y - body.y) > SAME_FLOOR) return false;
  return isClear(characters.level) && hasFooting() && !isInsideBlock(characters.level);
}

function isClear(level: Level): boolean {
  aimAtSpheres();
  probe.radius += SKIN;
  if (focus.hasSolid) return !findOverlap(hit);
  resetHit(hit, 0);
  for (let index = countInFocus(); index-- > 0 && hit.rank === 0; ) findDeepest(level, subtrees[index], probe, hit);
  return hit.rank === 0;
}

/** Keeps spawns off rails, the tops of thin walls and the very edges of drops. */
function hasFooting(): boolean {
  const reach = 0.8 * body.radius;
  aimAtLegs();
  probe.low = focus.minY;
  probe.high = 2 * body.y - probe.low;
  for (let at = 0; at < ACROSS.length; at += 2) {
    probe.x = body.x + reach * ACROSS[at];
    probe.z = body.z + reach * ACROSS[at + 1];
    if (!glanceAtGround(hit)) return false;
  }
  return true;
}

/**
 * The ground runs on under a closed block. From there a ray leaves more blocks than it enters, however they overlap.
 * One of the rays across may disagree, because a wall can be a single sheet.
 */
function isInsideBlock(level: Level): boolean {
  ray.x = body.x;
  ray.z = body.z;
  ray.low = ray.high = body.y + body.height / 2;
  ray.setMove(0, 1, 0);
  ray.minUp = Number.POSITIVE_INFINITY;
  if (countExits(level, ray) <= 0) return false;
  // Terrain is not closed, so the rays across count only walls.
  ray.minUp = Math.SQRT1_2;
  let doubts = 0;
  for (let at = 0; at < ACROSS.length && doubts < 2; at += 2) {
    ray.setMove(ACROSS[at], 0, ACROSS[at + 1]);
    if (countExits(level, ray) <= 0) doubts++;
  }
  return doubts < 2;
}
