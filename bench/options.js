// The command line.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { PEERS } from './peers/index.js';

const RIVALS = Object.keys(PEERS).filter((peer) => PEERS[peer].against);

export const USAGE = `npm run bench -- [options]

  --only TEXT    The row of that name, or else the rows whose names contain it. Repeatable.
  --peers LIST   Any of ${RIVALS.join(',')}, or none. surefoot always runs.
  --level FILE[,scale=N][,bounds=MINX:MINZ:MAXX:MAXZ]
                 Adds a row on a glTF, GLB or OBJ level. The bounds are in metres, after scaling. Repeatable.
  --write        Then rewrites the figures in docs/performance.md, and the chart, from all saved results.
  --saved        Measures nothing, and reports the saved results.`;

export function readOptions() {
  const [list, flag] = [{ type: 'string', multiple: true, default: [] }, { type: 'boolean' }];
  const peers = { type: 'string', default: RIVALS.join() };
  const { values } = parseArgs({ options: { only: list, level: list, peers, write: flag, saved: flag, help: flag } });
  return { ...values, levels: values.level.map(readLevel), peers: readPeers(values.peers) };
}

function readPeers(list) {
  const chosen = list === 'none' ? [] : list.split(',');
  const unknown = chosen.find((peer) => !Object.hasOwn(PEERS, peer));
  if (unknown !== undefined) throw new Error(`--peers takes ${RIVALS.join(', ')} or none, got "${unknown}"`);
  const needed = ['surefoot', ...chosen, ...chosen.map((peer) => PEERS[peer].against)];
  return Object.keys(PEERS).filter((peer) => needed.includes(peer));
}

function readLevel(argument) {
  const [name, ...settings] = argument.split(/,(?=\w+=)/);
  // npm runs a script in the project's root, and says where it was called from.
  const level = { path: resolve(process.env.INIT_CWD ?? '', name) };
  if (!existsSync(level.path)) throw new Error(`--level: there is no file ${level.path}`);
  for (const setting of settings) {
    const [key, value] = setting.split('=');
    const numbers = value.split(':').map(Number);
    const [minX, minZ, maxX, maxZ] = numbers;
    if (key === 'scale' && Number(value) > 0) level.scale = Number(value);
    else if (key === 'bounds' && numbers.length === 4 && minX < maxX && minZ < maxZ)
      level.bounds = { min: { x: minX, z: minZ }, max: { x: maxX, z: maxZ } };
    else throw new Error(`--level takes scale=N, above 0, and bounds=MINX:MINZ:MAXX:MAXZ, got "${setting}"`);
  }
  return level;
}

/** The rows that `--only` asks for. Case and commas do not matter. */
export function chooseRows(rows, texts) {
  if (texts.length === 0) return rows;
  const fold = (text) => text.toLowerCase().replaceAll(',', '');
  const chosen = texts.flatMap((text) => {
    const matches = rows.filter(({ name }) => fold(name).includes(fold(text)));
    if (matches.length === 0)
      throw new Error(`--only: no row is named like "${text}". There are: ${rows.map(({ name }) => name).join('; ')}`);
    return matches.find(({ name }) => fold(name) === fold(text)) ?? matches;
  });
  return rows.filter((row) => chosen.includes(row));
}
