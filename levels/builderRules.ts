import { MAX_TRIANGLES } from './mesh.js';

/** What a number must be, as a test and in words. */
export interface Rule {
  words: string;
  holds: (value: number) => boolean;
}

export const wholeNumbers = (least: number, most: number): Rule => ({
  words: `a whole number from ${least} to ${most}`,
  holds: (value) => Number.isInteger(value) && value >= least && value <= most,
});

export const FINITE: Rule = { words: 'a finite number', holds: Number.isFinite };
export const POSITIVE: Rule = { words: 'a finite number above 0', holds: (value) => FINITE.holds(value) && value > 0 };
export const NOT_NEGATIVE: Rule = {
  words: 'a finite number, 0 or more',
  holds: (value) => FINITE.holds(value) && value >= 0,
};
export const TRIPLES: Rule = { words: 'a multiple of 3', holds: (value) => value % 3 === 0 };
export const COUNT = wholeNumbers(1, MAX_TRIANGLES);
export const TRIANGLE_COUNT = wholeNumbers(0, MAX_TRIANGLES);
export const SURFACE = wholeNumbers(0, 65_535);

/** Throws for the first of the named `values` that breaks `rule`. */
export function demand(caller: string, rule: Rule, values: Record<string, number>): void {
  for (const name in values) {
    const value = values[name];
    if (rule.holds(value)) continue;
    throw new RangeError(
      `${caller}: ${name} must be ${rule.words}, got ${typeof value === 'string' ? `"${value}"` : value}`,
    );
  }
}
