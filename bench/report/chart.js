// The chart for the docs: a line for each race, with a dot for each full controller, on a logarithmic scale.
import { show } from '../numbers.js';
import { PEERS } from '../peers/index.js';
import { ratioOf } from './figures.js';

/** Colours that colour-blind readers can tell apart, each with a shape of its own. */
const MARKS = {
  physx: { colour: '#009e73', path: 'm0-5.5 5.5 10h-11z' },
  crashcat: { colour: '#cc79a7', path: 'm-4-4h8v8h-8z' },
  rapier: { colour: '#e69f00', path: 'm0-5.5 5.5 5.5-5.5 5.5-5.5-5.5z' },
  jolt: { colour: '#0072b2', path: 'm-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0' },
};
// Pixels.
const WIDTH = 860;
const PLOT = { left: 190, right: 700, top: 108 };
const LINE = 24;
const [INK, FAINT, RULE] = ['#1f2328', '#59636e', '#e1e5ea'];

const escapeText = (words) => words.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
const text = (x, y, words, style = '') => `<text x="${x}" y="${y}" ${style}>${escapeText(words)}</text>`;
const rule = (path, colour) => `<path d="${path}" stroke="${colour}"/>`;

function mark(peer, x, y, isHollow) {
  const { colour, path } = MARKS[peer];
  return `<path d="M${x} ${y}${path}" fill="${isHollow ? '#fff' : colour}" stroke="${colour}" stroke-width="1.5"/>`;
}

/** `races` is a list of `[name, result]`. Returns the SVG's text. */
export function drawChart(races) {
  const peers = Object.keys(MARKS);
  const ratiosOf = (race) => peers.map((peer) => [peer, ratioOf(race, peer)]).filter(([, ratio]) => ratio);
  const shown = races.filter(([, race]) => ratiosOf(race).length > 0);
  const powers = shown.flatMap(([, race]) => ratiosOf(race).map(([, ratio]) => Math.log10(ratio)));
  const [least, most] = [Math.floor(Math.min(0, ...powers)), Math.max(2, ...powers) + 0.1];
  const xOf = (ratio) =>
    Math.round(PLOT.left + ((PLOT.right - PLOT.left) * (Math.log10(ratio) - least)) / (most - least));
  const bottom = PLOT.top + LINE * shown.length;
  const end = 'text-anchor="end"';

  const parts = [
    text(24, 34, 'How many times as fast surefoot is', 'font-size="18" font-weight="600"'),
    text(24, 55, 'Median tick, on the same work. A hollow mark is a run that was cut short.', `fill="${FAINT}"`),
    ...peers.toReversed().flatMap((peer, index) => {
      const x = PLOT.left + 6 + 110 * index;
      return [mark(peer, x, 86), text(x + 12, 90.5, PEERS[peer].title)];
    }),
    text(WIDTH - 104, 90.5, 'vs Jolt', `${end} fill="${FAINT}"`),
    text(WIDTH - 24, 90.5, 'µs each', `${end} fill="${FAINT}"`),
  ];
  for (let power = least; power < most; power++) {
    for (const ratio of [1, 2, 5].map((step) => step * 10 ** power).filter((value) => value < 10 ** most)) {
      parts.push(rule(`M${xOf(ratio)} ${PLOT.top}V${bottom}`, ratio === 1 ? INK : RULE));
      // Long labels would run into each other.
      if (ratio > 100 && ratio !== 10 ** power) continue;
      parts.push(text(xOf(ratio), bottom + 18, `${show(ratio)}×`, `text-anchor="middle" fill="${FAINT}"`));
    }
  }
  shown.forEach(([name, race], index) => {
    const y = PLOT.top + LINE * (index + 0.5);
    const jolt = ratioOf(race, 'jolt');
    parts.push(
      text(PLOT.left - 12, y + 4.5, name, end),
      rule(`M${PLOT.left} ${y}H${PLOT.right}`, RULE),
      ...ratiosOf(race).map(([peer, ratio]) => mark(peer, xOf(ratio), y, race.runs[peer].isCutShort)),
      text(WIDTH - 104, y + 4.5, jolt ? `${show(jolt)}×` : '', `${end} font-weight="600" fill="${MARKS.jolt.colour}"`),
      text(WIDTH - 24, y + 4.5, show(race.runs.surefoot.microseconds), end),
    );
  });
  const size = `width="${WIDTH}" height="${bottom + 36}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${WIDTH} ${bottom + 36}" role="img">`,
    '<title>How many times as fast surefoot is as each other character controller</title>',
    `<rect ${size} rx="8" fill="#fff"/>`,
    `<g font-family="system-ui, Helvetica, Arial, sans-serif" font-size="13" fill="${INK}">`,
    ...parts,
    '</g></svg>\n',
  ].join('\n');
}
