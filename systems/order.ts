import { beginTickSystem } from './beginTick.js';
import { crowdSystem } from './crowd.js';
import { depenetrationSystem } from './depenetration.js';
import { groundSystem } from './ground.js';
import type { Extras } from './state/internal.js';
import { sweepSystem } from './sweep.js';
import type { System } from './world.js';

/** The order of a tick. */
export function listSystems({ steering, motor, platform, trigger }: Required<Extras>): readonly System[] {
  return [
    beginTickSystem,
    steering,
    motor,
    platform,
    crowdSystem,
    sweepSystem,
    groundSystem,
    depenetrationSystem,
    trigger,
  ];
}
