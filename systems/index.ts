import { motorSystem } from './motor.js';
import { extras, listSystems } from './order.js';
import { platformSystem } from './platform.js';
import { steeringSystem } from './steering.js';
import { triggerSystem } from './trigger.js';
import type { System } from './world.js';

function listAllSystems(): readonly System[] {
  const all = { steering: steeringSystem, motor: motorSystem, platform: platformSystem, trigger: triggerSystem };
  return listSystems(Object.assign(extras, all));
}

/** The systems of one tick, in order. A game may put its own between them, and leave out any but the first. */
export const characterSystems: readonly System[] = /* @__PURE__ */ listAllSystems();
