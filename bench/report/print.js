// The report in the terminal.
import { show } from '../numbers.js';
import { PEERS } from '../peers/index.js';
import { isMet, listTargets, ratioFigure, showTarget, showTime, showValue } from './figures.js';

/** Prints lines of cells in columns. A line with fewer cells than the first runs on past them. */
function printColumns(lines) {
  const full = lines.filter((cells) => cells.length === lines[0].length);
  const widthOf = (column) => Math.max(...(column === 0 ? lines : full).map((cells) => cells[column].length));
  for (const cells of lines)
    console.log(`  ${cells.map((cell, column) => cell.padEnd(widthOf(column))).join('  ')}`.trimEnd());
}

function describeRun(race, peer) {
  const run = race.runs[peer];
  if (run.absent) return [PEERS[peer].title, run.absent];
  const ratio = ratioFigure(race, peer);
  return [
    PEERS[peer].title,
    showTime(run),
    `${run.ticks}`,
    `${run.overlap.toFixed(1)} mm`,
    `${run.tunnelled}`,
    `${run.falls}`,
    `${run.walked.toFixed(2)} m/s`,
    ...(ratio.value ? [showValue(ratio), showTarget(ratio)] : ['', '']),
  ];
}

export function printRow(name, result) {
  if (result.figures) {
    console.log(`\n${name}`);
    printColumns(result.figures.map((figure) => [figure.label, showValue(figure), showTarget(figure)]));
    return;
  }
  console.log(`\n${name}: a crowd of ${show(result.count)} on ${show(result.triangles)} triangles`);
  printColumns([
    ['', 'µs each', 'ticks', 'overlap', 'tunnelled', 'put back', 'walked', 'ratio', 'target'],
    ...Object.keys(result.runs).map((peer) => describeRun(result, peer)),
  ]);
}

export function printSummary(results) {
  const targets = Object.entries(results).flatMap(([name, result]) =>
    listTargets(result).map((figure) => ({ name, ...figure })),
  );
  const missed = targets.filter((figure) => !isMet(figure));
  console.log(
    `\n${targets.length - missed.length} of ${targets.length} targets met. A * marks a run that was cut short.`,
  );
  printColumns(missed.map((figure) => [figure.name, figure.label, showValue(figure), showTarget(figure)]));
}
