import { GroundState } from '../../components/ground.js';
import { loadMover, obstacle, runsIntoNeighbour } from '../body/advance.js';
import { body, markPlace, origin, probe, SKIN, storeBody } from '../body/body.js';
import { recordFooting } from '../body/footing.js';
import { Ending, moveVertically, vertical } from '../body/vertical.js';
import { current } from '../state/current.js';
import { Known } from '../state/memo.js';

// A solid that moves a character up or down moves whoever is stacked in its way too. Else they would hold it back, and
// the solid would pass through it.

/** Sweeps the body by `vertical.y`, after those who are in its way. */
export function moveWithStack(): void {
  shiftStack();
  markPlace(origin);
  if (moveVertically() === Ending.Landed) recordFooting();
}

/** Makes room for the body to rise or sink by `vertical.y`, and leaves it loaded. It gives up at one who cannot. */
export function shiftStack(): void {
  const { eid, carrier } = body;
  const rise = vertical.y;
  const skin = Math.sign(rise) * SKIN;
  for (let hasGivenWay = true; hasGivenWay; ) {
    probe.setMove(0, rise + skin, 0);
    if (!runsIntoNeighbour() || !canGiveWay(obstacle.entity)) return;
    vertical.y = probe.moveY * (1 - Math.max(obstacle.rank, 0)) + skin;
    hasGivenWay = shift(obstacle.entity);
    loadMover(eid);
    body.carrier = carrier;
    vertical.y = rise;
  }
}

/** A fellow rider is about to be carried, and nobody is pressed into the ground. */
function canGiveWay(eid: number): boolean {
  const { Ground, internal } = current.characters;
  if (!internal.isActive[eid] || (body.carrier !== 0 && Ground.entity[eid] === body.carrier)) return false;
  return vertical.y > 0 || Ground.state[eid] !== GroundState.Grounded;
}

/** Sweeps a character by `vertical.y`. Returns whether it got all the way. */
function shift(eid: number): boolean {
  loadMover(eid);
  moveWithStack();
  body.known &= Known.Clear;
  storeBody();
  return (body.y - (origin.y + vertical.y)) * vertical.y >= 0;
}
