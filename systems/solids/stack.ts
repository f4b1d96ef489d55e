import { loadMover, obstacle, runsIntoNeighbour } from '../body/advance.js';
import { body, markPlace, origin, probe, SKIN, storeBody } from '../body/body.js';
import { moveVertically, vertical } from '../body/vertical.js';
import { current } from '../state/current.js';
import { Known } from '../state/memo.js';

// A solid that lifts a character lifts whoever is on its head too. Else that one would press it through the solid.

/**
 * Makes room for the body to rise by `vertical.y`, and leaves it loaded. It gives up at one who cannot rise, and at a
 * fellow rider, who is about to be carried.
 */
export function liftStack(): void {
  const { Ground, internal } = current.characters;
  const { eid, carrier } = body;
  const rise = vertical.y;
  probe.setMove(0, rise + SKIN, 0);
  while (runsIntoNeighbour()) {
    const other = obstacle.entity;
    if (!internal.isActive[other] || (carrier !== 0 && Ground.entity[other] === carrier)) return;
    vertical.y = probe.moveY * (1 - Math.max(obstacle.rank, 0)) + SKIN;
    const hasRisen = lift(other);
    loadMover(eid);
    body.carrier = carrier;
    vertical.y = rise;
    if (!hasRisen) return;
    probe.setMove(0, rise + SKIN, 0);
  }
}

/** Sweeps a character up by `vertical.y`. Returns whether it got all the way. */
function lift(eid: number): boolean {
  loadMover(eid);
  liftStack();
  markPlace(origin);
  moveVertically();
  body.known &= Known.Clear;
  storeBody();
  return body.y >= origin.y + vertical.y;
}
