import type { Level } from '../../levels/level.js';
import { Hit, NO_TRIANGLE, Probe, resetHit } from '../../levels/probe.js';
import { sweepLevel } from '../../levels/sweep.js';
import { ROOT } from '../../levels/tree.js';
import { aimAtSpheres, body, loadBody, probe, SKIN } from '../../systems/body/body.js';
import { aimAtLegs } from '../../systems/body/footing.js';
import { findGround, findOverlap } from '../../systems/body/surroundings.js';
import type { Characters } from '../../systems/world.js';

/** No entity has this id, so its row of the components can hold a character that does not exist yet. */
export const STAND_IN = 0;

/** Metres within which the ground is the floor that the spot was drawn from, and not one that covers it. */
const SAME_FLOOR = 1e-4;
/** Metres. No block is taken to be larger than this. */
const LARGEST_BLOCK = 200;
/** x and z of four directions. They are askew, so that they do not run along the edges of a level built on a grid. */
const ACROSS = [0.96, 0.28, -0.28, 0.96, -0.96, -0.28, 0.28, -0.96];

const hit = new Hit();
const ray = new Probe();

/** Whether the stand-in has ground under it and round it, and is clear of the level. */
export function hasRoom(characters: Characters): boolean {
  loadBody(characters, STAND_IN);
  aimAtLegs();
  if (!findGround(characters, hit) || Math.abs(hit.y - body.y) > SAME_FLOOR) return false;
  aimAtSpheres();
  probe.radius += SKIN;
  return !findOverlap(characters, hit) && hasFooting(characters) && !isInsideBlock(characters.level);
}

/** Keeps spawns off rails, the tops of thin walls and the very edges of drops. */
function hasFooting(characters: Characters): boolean {
  const reach = 0.8 * body.radius;
  aimAtLegs();
  probe.high = body.y + Math.max(body.snap, reach * body.maxRise);
  probe.low = 2 * body.y - probe.high;
  for (let at = 0; at < ACROSS.length; at += 2) {
    probe.x = body.x + reach * ACROSS[at];
    probe.z = body.z + reach * ACROSS[at + 1];
    if (!findGround(characters, hit)) return false;
  }
  return true;
}

/** The ground runs on under a closed block. There, one sees only the backs of faces: above and on all sides. */
function isInsideBlock(level: Level): boolean {
  ray.x = body.x;
  ray.z = body.z;
  ray.low = ray.high = body.y + body.height / 2;
  ray.radius = SKIN;
  ray.moveX = ray.moveZ = 0;
  ray.moveY = LARGEST_BLOCK;
  if (!seesBack(level)) return false;
  ray.moveY = 0;
  for (let at = 0; at < ACROSS.length; at += 2) {
    ray.moveX = LARGEST_BLOCK * ACROSS[at];
    ray.moveZ = LARGEST_BLOCK * ACROSS[at + 1];
    if (!seesBack(level)) return false;
  }
  return true;
}

function seesBack(level: Level): boolean {
  const { normals } = level;
  resetHit(hit, 1);
  sweepLevel(level, ROOT, ray, hit);
  if (hit.triangle === NO_TRIANGLE) return false;
  const at = 3 * hit.triangle;
  return normals[at] * ray.moveX + normals[at + 1] * ray.moveY + normals[at + 2] * ray.moveZ > 0;
}
