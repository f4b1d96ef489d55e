// Rewrites the chart, and the parts of docs/performance.md that lie between markers.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { arch, cpus, totalmem, type } from 'node:os';
import { pathOf } from '../isolate.js';
import { show } from '../numbers.js';
import { PEERS } from '../peers/index.js';
import { drawChart } from './chart.js';
import { isMet, listTargets, ratioFigure, showTarget, showTime, showValue } from './figures.js';

const PAGE = pathOf('../docs/performance.md');

const readPackage = (folder) => JSON.parse(readFileSync(pathOf(`${folder}/package.json`), 'utf8'));

/** The hardware and versions, as each row's result records them. */
export function describeSetting() {
  const packages = Object.keys(readPackage('.').dependencies).map((name) => `node_modules/${name}`);
  const versions = ['..', '../node_modules/bitecs', ...packages].map(readPackage);
  return {
    hardware: `${cpus()[0].model} (${arch()}), ${cpus().length} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}`,
    versions: [`Node ${process.versions.node}`, ...versions.map(({ name, version }) => `${name} ${version}`)].join(
      ', ',
    ),
  };
}

/** A file's name must not turn into markup. */
const plain = (name) => name.replace(/[\\`*_<>[\]|&]/g, '\\$&');

const table = (heads, lines) =>
  [heads, heads.map(() => '---'), ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function raceTable(races, peers, describe) {
  const cell = (race, peer) => (race.runs[peer]?.microseconds ? describe(race.runs[peer], race, peer) : '–');
  return table(
    ['Row', 'Characters', ...peers.map((peer) => PEERS[peer].title)],
    races.map(([name, race]) => [plain(name), show(race.count), ...peers.map((peer) => cell(race, peer))]),
  );
}

function describeTime(run, race, peer) {
  const ratio = ratioFigure(race, peer);
  return `${plain(showTime(run))}${ratio.value ? ` (${showValue(ratio)})` : ''}`;
}

const describeQuality = ({ overlap, tunnelled, walked }) =>
  `${overlap.toFixed(0)} / ${tunnelled} / ${walked.toFixed(1)}`;

/** The peers that did not run, each with the reason and its rows. */
function listAbsences(races) {
  const rows = new Map();
  for (const [name, { runs }] of races) {
    for (const [peer, { absent }] of Object.entries(runs)) {
      const reason = `${PEERS[peer].title}, ${absent}`;
      if (absent) rows.set(reason, [...(rows.get(reason) ?? []), name]);
    }
  }
  return [...rows].map(([reason, names]) => `- ${plain(`${reason} (${names.join('; ')})`)}.`).join('\n');
}

function figureTable(rows, listFigures) {
  const lines = rows.flatMap(([name, result]) =>
    listFigures(result).map((figure, index) => [
      index === 0 ? plain(name) : '',
      figure.label,
      showValue(figure),
      showTarget(figure).replace('MISSED', '**missed**'),
    ]),
  );
  return lines.length > 0 ? table(['Row', 'What', 'Figure', 'Target'], lines) : 'None.';
}

function listSettings(results) {
  const distinct = (values) => [...new Set(values.filter(Boolean))].join('; ');
  return [
    `- Hardware: ${distinct(results.map(({ hardware }) => hardware))}.`,
    `- Versions: ${distinct(results.flatMap(({ versions, runs }) => [versions, runs?.chromium?.browser]))}.`,
  ].join('\n');
}

/** `results` maps row names to results. The `usualNames` come first, in their order. */
export function writeDocs(results, usualNames) {
  let page = readFileSync(PAGE, 'utf8');
  const lost = usualNames.filter((name) => !results[name] && page.includes(`\n| ${plain(name)} |`));
  if (lost.length > 0) throw new Error(`--write would drop rows that have no saved result. Run: ${lost.join('; ')}`);

  const names = new Set([...usualNames.filter((name) => results[name]), ...Object.keys(results)]);
  const rows = [...names].map((name) => [name, results[name]]);
  const races = rows.filter(([, result]) => result.runs);
  const calls = rows.filter(([, result]) => result.figures);
  const peers = Object.keys(PEERS);
  const sections = {
    chart: '![How many times as fast surefoot is as each other controller, row by row](images/benchmark.svg)',
    times: `${raceTable(races, peers, describeTime)}\n\n${listAbsences(races)}`.trim(),
    quality: raceTable(
      races,
      peers.filter((peer) => peer !== 'chromium'),
      describeQuality,
    ),
    calls: figureTable(calls, ({ figures }) => figures),
    missed: figureTable(rows, (result) => listTargets(result).filter((figure) => !isMet(figure))),
    setting: listSettings(Object.values(results)),
  };
  for (const [name, content] of Object.entries(sections)) {
    const [open, close] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
    const [start, end] = [page.indexOf(open), page.indexOf(close)];
    if (start < 0 || end < start) throw new Error(`${PAGE} lacks the markers ${open} and ${close}`);
    page = `${page.slice(0, start)}${open}\n\n${content}\n\n${page.slice(end)}`;
  }
  mkdirSync(pathOf('../docs/images'), { recursive: true });
  writeFileSync(pathOf('../docs/images/benchmark.svg'), drawChart(races));
  writeFileSync(PAGE, page);
}
