import { beginTickSystem } from './beginTick.js';
import { crowdSystem } from './crowd.js';
import { depenetrationSystem } from './depenetration.js';
import { groundSystem } from './ground.js';
import { sweepSystem } from './sweep.js';
import type { System } from './world.js';

/** The systems that many games never need. */
export interface Extras {
  steering?: System;
  motor?: System;
  platform?: System;
  trigger?: System;
}

/**
 * The extras that this program has. `stepCharacters` takes them from here and does not import them, so a bundler drops
 * those that a game never mentions. `characterSystems` enters them all, and each feature's helpers enter their own.
 */
export const extras: Extras = {};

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
