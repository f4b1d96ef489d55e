// Statistics and seeded draws, for Node and browsers alike.

export const quantile = (values, share) =>
  Float64Array.from(values).sort()[Math.min(values.length - 1, Math.floor(share * values.length))];

export const median = (values) => quantile(values, 0.5);

/** Milliseconds that one call of `work` takes. */
export function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Calls `work` for that many seconds, and at least once. Returns the milliseconds of each call. */
export function timeFor(seconds, work) {
  const times = [];
  const end = performance.now() + 1000 * seconds;
  do times.push(time(work));
  while (performance.now() < end);
  return times;
}

/** The median milliseconds of `work`, once it is warm. */
export function timeWarm(work, seconds = 0.5) {
  timeFor(seconds, work);
  return median(timeFor(seconds, work));
}

/** Returns `between(least, most)`. It is the Park-Miller generator, whose products are exact in a double. */
export function createDraw(seed) {
  const MODULUS = 2 ** 31 - 1;
  let state = (seed * 1_234_567_891) % MODULUS;
  return (least, most) => {
    state = (state * 48_271) % MODULUS;
    return least + ((most - least) * state) / MODULUS;
  };
}

/** Three significant digits, or a whole number with its thousands marked. */
export const show = (value) =>
  Number(value).toLocaleString('en', value >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
