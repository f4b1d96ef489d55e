import { SAMPLES } from '../../levels/samples/index.js';
import { sizeOf } from '../debug/geometry/pieces.js';
import type { Level } from '../index.js';

export const MOST_CROWD = 20_000;
export const MOST_SEED = 9999;
/** The level's id while a user's file is shown. */
export const FILE = 'file';

/** What the page's address holds. */
export interface Choice {
  level: string;
  seed: number;
  /** Wanderers, besides the player and a set piece's cast. */
  crowd: number;
}

const USUAL_CROWDS: Record<string, number> = { town: 1000, course: 40, building: 300, room: 3 };

/** For a user's model: square metres of its bounds per wanderer, and the most wanderers. */
const MODEL_CROWD = { areaEach: 15, most: 1000 };

export function usualCrowd(level: string, model?: Level): number {
  if (level === FILE && model) {
    const { x, z } = sizeOf(model);
    return Math.min(MODEL_CROWD.most, Math.round((x * z) / MODEL_CROWD.areaEach));
  }
  return USUAL_CROWDS[level] ?? 0;
}

/** Reads a query string. Whatever in it makes no sense gives way to its default, with a complaint. */
export function readChoice(search: string): { choice: Choice; complaints: string[] } {
  const query = new URLSearchParams(search);
  const complaints: string[] = [];
  const read = (name: string, expected: string, isSound: (text: string) => boolean): string | undefined => {
    const text = query.get(name) ?? undefined;
    if (text === undefined || isSound(text)) return text;
    complaints.push(`In the address, ${name} must be ${expected}, got "${text}".`);
    return undefined;
  };
  const readCount = (name: string, most: number) =>
    read(name, `a whole number from 0 to ${most}`, (text) => /^\d+$/.test(text) && Number(text) <= most);
  const ids = SAMPLES.map(({ id }) => id);
  const level = read('level', `one of ${ids.join(', ')}`, (text) => ids.includes(text)) ?? 'town';
  const seed = Number(readCount('seed', MOST_SEED) ?? 1);
  const crowd = Number(readCount('crowd', MOST_CROWD) ?? usualCrowd(level));
  return { choice: { level, seed, crowd }, complaints };
}

/** A file cannot be linked to, so it leaves the address bare. */
export function writeChoice({ level, seed, crowd }: Choice): void {
  history.replaceState(null, '', level === FILE ? location.pathname : `?level=${level}&seed=${seed}&crowd=${crowd}`);
}

/** The colliders of the player and the crowd. Metres and degrees. */
export const BODY = { radius: 0.3, height: 1.8, stepHeight: 0.35, maxSlope: 50 };
export type Body = typeof BODY;

/** The same with the slope in radians, as `addCharacter` takes it. */
export function toCollider(body: Body): Body {
  return { ...body, maxSlope: (body.maxSlope * Math.PI) / 180 };
}
