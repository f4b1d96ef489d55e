import { refuse } from '../../levels/check.js';
import type { Vector } from '../../levels/mesh.js';
import { listRoster } from '../../systems/state/roster.js';
import { charactersOf } from '../checks.js';
import { Blocked, type CharacterWorld, SteeringState } from '../index.js';
import { hasWish, isGettingNowhere, Movement, positionOf, readMovement } from './motion.js';

export const COLOURINGS = ['ground', 'speed', 'stuck'] as const;
export const SECTIONS = ['heading', 'x', 'z'] as const;

/** What the views look at, and how. Any field may be written at any time. */
export interface WatchSettings {
  /** The character to inspect, or 0 for none. By default, the one with the lowest id. */
  selected: number;
  /** Keeps the selected character in the middle of the top-down view. Dragging the view turns it off. Default true. */
  follow: boolean;
  /** What the crowd's colours show: ground state (the default), speed or time stuck. */
  colourBy: (typeof COLOURINGS)[number];
  /** What the side view cuts along. The default is the selected character's heading. */
  section: (typeof SECTIONS)[number];
  /** The game's time in seconds, so that time stuck stands still in a pause. The default is the wall clock. */
  clock: () => number;
}

/** The state that the views share. */
export interface Watch extends WatchSettings {
  readonly world: CharacterWorld;
  /** Seconds for which each character has been blocked and getting nowhere, making no headway, or crushed. */
  readonly stuckFor: Float32Array;
  /** How many have been stuck for half a second or more. */
  stuckCount: number;
  /** Where the selected character has been, oldest first. */
  readonly trail: Vector[];
  /** Radians from +X towards +Z: where the selected character last meant to go. */
  heading: number;
  /** The time and the selection at the last update. */
  readonly last: { time: number; selected: number };
}

/** Seconds. Anyone in a crowd is held up for less now and then. */
export const STUCK_AFTER = 0.5;
const TRAIL_POINTS = 80;
/** Metres between the points of a trail. A gap of many is a teleport. */
const TRAIL_STEP = 0.2;
const TRAIL_BREAK = 5;
/** The share of a turn that the heading makes in one update, so that a jostled character's section does not flicker. */
const TURN_SHARE = 0.3;

const movement = new Movement();

/** Starts watching a world. Nothing is added to the world, so a watch needs no destroying. */
export function createWatch(world: CharacterWorld, settings: Partial<WatchSettings> = {}): Watch {
  const { capacity, internal } = charactersOf('createWatch', world);
  const { selected = listRoster(internal.colliders)[0] ?? 0, follow = true } = settings;
  const { colourBy = 'ground', section = 'heading', clock = () => performance.now() / 1000 } = settings;
  if (selected !== 0 && !internal.colliders.has[selected])
    refuse('createWatch: selected', 'a character, or 0', selected);
  if (!COLOURINGS.includes(colourBy)) refuse('createWatch: colourBy', `one of ${COLOURINGS.join(', ')}`, colourBy);
  if (!SECTIONS.includes(section)) refuse('createWatch: section', `one of ${SECTIONS.join(', ')}`, section);
  if (typeof clock !== 'function') refuse('createWatch: clock', 'a function', clock);
  const history = { stuckFor: new Float32Array(capacity), stuckCount: 0, trail: [], heading: 0 };
  return { world, selected, follow, colourBy, section, clock, ...history, last: { time: clock(), selected: 0 } };
}

/** Reads the world. Call it once a frame, after the tick and before the views' `update`. */
export function updateWatch(watch: Watch): void {
  const { world, last, trail } = watch;
  const time = watch.clock();
  if (!world.characters.internal.colliders.has[watch.selected]) watch.selected = 0;
  const isNew = watch.selected !== last.selected;
  if (isNew || time < last.time) trail.length = 0;
  countStuck(watch, time - last.time);
  last.time = time;
  last.selected = watch.selected;
  if (watch.selected === 0) return;

  extendTrail(trail, positionOf(world, watch.selected));
  readMovement(world.characters, watch.selected, movement);
  const turn = Math.atan2(movement.wishedZ, movement.wishedX) - watch.heading;
  if (hasWish(movement)) watch.heading += (isNew ? 1 : TURN_SHARE) * Math.atan2(Math.sin(turn), Math.cos(turn));
}

function countStuck(watch: Watch, elapsed: number): void {
  const { characters } = watch.world;
  const { blocked, crushed } = characters.Status;
  const { state } = characters.Steering;
  const { colliders, walkerRoster, isActive } = characters.internal;
  const { stuckFor } = watch;
  let count = 0;
  for (let eid = 1; eid < colliders.top; eid++) {
    // A walker that waits in a jam asks nothing of its motor, so its own word counts too.
    const hasNoHeadway = state[eid] === SteeringState.Stuck && walkerRoster.has[eid] === 1;
    const isHeldUp = blocked[eid] !== Blocked.None && isGettingNowhere(readMovement(characters, eid, movement));
    const isStuck = isActive[eid] === 1 && (isHeldUp || hasNoHeadway || crushed[eid] === 1);
    stuckFor[eid] = isStuck ? Math.max(0, stuckFor[eid] + elapsed) : 0;
    if (stuckFor[eid] >= STUCK_AFTER) count++;
  }
  watch.stuckCount = count;
}

function extendTrail(trail: Vector[], point: Vector): void {
  const end = trail.at(-1);
  const gap = end ? Math.hypot(point.x - end.x, point.y - end.y, point.z - end.z) : TRAIL_STEP;
  if (!(gap < TRAIL_BREAK)) trail.length = 0;
  if (gap >= TRAIL_STEP) trail.push(point);
  if (trail.length > TRAIL_POINTS) trail.shift();
}

/** Selects and follows the next character, by id, that has been stuck for half a second. Returns it, or 0 if none is. */
export function selectNextStuck(watch: Watch): number {
  const everyone = listRoster(watch.world.characters.internal.colliders);
  const stuck = everyone.filter((eid) => watch.stuckFor[eid] >= STUCK_AFTER);
  if (stuck.length === 0) return 0;
  watch.selected = stuck.find((eid) => eid > watch.selected) ?? stuck[0];
  watch.follow = true;
  return watch.selected;
}

/** The unit vector that the side view cuts along. */
export function sectionAxis({ section, heading }: Watch): { alongX: number; alongZ: number } {
  if (section === 'heading') return { alongX: Math.cos(heading), alongZ: Math.sin(heading) };
  return section === 'x' ? { alongX: 1, alongZ: 0 } : { alongX: 0, alongZ: 1 };
}
