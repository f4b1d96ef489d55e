// Engines round Math.sin and Math.cos differently. These use + - * / alone, so they give the same bits everywhere.

const TURN = 2 * Math.PI;
/** Terms of the Taylor series: the first one left out is below 1e-18 at a quarter turn. */
const TERMS = 11;

/** The same direction as `angle`, between -π and π. */
export function wrapAngle(angle: number): number {
  return angle - TURN * Math.round(angle / TURN);
}

export function sin(angle: number): number {
  const wrapped = wrapAngle(angle);
  const folded = Math.abs(wrapped) > Math.PI / 2 ? Math.sign(wrapped) * Math.PI - wrapped : wrapped;
  let series = 1;
  for (let term = TERMS; term > 0; term--) series = 1 - (series * folded * folded) / (2 * term * (2 * term + 1));
  return folded * series;
}

export function cos(angle: number): number {
  const halfSine = sin(angle / 2);
  return 1 - 2 * halfSine * halfSine;
}
