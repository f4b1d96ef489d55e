export { type DebugViews, type MountOptions, mountDebugViews, type ShowOptions } from './mount.js';
export { createSideView } from './side.js';
export { createTopDownView } from './topDown.js';
export { explainCharacter, type Verdict } from './verdict.js';
export type { PlanOptions, TopDownView, View, ViewOptions } from './view.js';
export { createWatch, selectNextStuck, updateWatch, type Watch, type WatchSettings } from './watch.js';
