// Reads a row's result: its ratios, and whether they meet their targets.
import { show } from '../numbers.js';
import { PEERS } from '../peers/index.js';

/** Millimetres by which two of surefoot's characters may overlap. */
const MOST_OVERLAP = 5;

/** How many times as fast as a peer surefoot was, in the same run and runtime. Undefined if either did not run. */
export function ratioOf({ runs }, peer) {
  const [theirs, ours] = [runs[peer]?.microseconds, runs[PEERS[peer].against]?.microseconds];
  return theirs && ours ? theirs / ours : undefined;
}

export const ratioFigure = (race, peer) => ({
  label: `as fast as ${PEERS[peer].title}`,
  value: ratioOf(race, peer),
  unit: '×',
  atLeast: race.targets[peer],
});

/** All of a row's figures that have a target. */
export function listTargets(result) {
  if (result.figures) return result.figures.filter(hasTarget);
  const { overlap, tunnelled } = result.runs.surefoot;
  return [
    ...Object.keys(result.targets)
      .map((peer) => ratioFigure(result, peer))
      .filter(({ value }) => value !== undefined),
    { label: 'overlap', value: overlap, unit: 'mm', atMost: MOST_OVERLAP },
    { label: 'tunnelled', value: tunnelled, unit: '', atMost: 0 },
  ];
}

export const hasTarget = ({ atLeast, atMost }) => (atLeast ?? atMost) !== undefined;

export const isMet = ({ value, atLeast = -Infinity, atMost = Infinity }) => value >= atLeast && value <= atMost;

export const showValue = ({ value, unit }) => `${show(value)}${['×', '%', ''].includes(unit) ? '' : ' '}${unit}`;

/** Such as "at least 20×: met", or nothing for a figure with no target. */
export function showTarget(figure) {
  if (!hasTarget(figure)) return '';
  const { atLeast, atMost, unit } = figure;
  const limit = `${atLeast === undefined ? 'at most' : 'at least'} ${showValue({ value: atLeast ?? atMost, unit })}`;
  return `${limit}: ${isMet(figure) ? 'met' : 'MISSED'}`;
}

/** A run's microseconds, starred if it was cut short. */
export const showTime = ({ microseconds, isCutShort }) => `${show(microseconds)}${isCutShort ? '*' : ''}`;
