// Checks for the public boundary. `name` reads like "addCharacter: radius".

/** Throws an error that names the argument, what it should be and what it is. */
export function refuse(name: string, expected: string, value: unknown): never {
  throw new RangeError(`${name} must be ${expected}, got ${describe(value)}`);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'object' && value !== null) return `an object (${value.constructor?.name})`;
  return String(value);
}

export function checkFinite(name: string, value: number): void {
  if (!Number.isFinite(value)) refuse(name, 'a finite number', value);
}

export function checkPositive(name: string, value: number): void {
  if (!(Number.isFinite(value) && value > 0)) refuse(name, 'a finite number above 0', value);
}

export function checkNotNegative(name: string, value: number): void {
  if (!(Number.isFinite(value) && value >= 0)) refuse(name, 'a finite number, 0 or more', value);
}

export function checkInteger(name: string, value: number, least: number, most: number): void {
  if (!(Number.isInteger(value) && value >= least && value <= most))
    refuse(name, `a whole number from ${least} to ${most}`, value);
}

/** Negative values pass, because that is what `~bits` gives. */
export function checkBits(name: string, value: number): void {
  checkInteger(name, value, -(2 ** 31), 2 ** 32 - 1);
}
