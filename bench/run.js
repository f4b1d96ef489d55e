// The benchmark: see docs/performance.md, or run `npm run bench -- --help`.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { CALLS } from './calls/rows.js';
import { RACES, raceOnFile } from './crowd/rows.js';
import { pathOf } from './isolate.js';
import { chooseRows, readOptions, USAGE } from './options.js';
import { describeSetting, writeDocs } from './report/docs.js';
import { printRow, printSummary } from './report/print.js';

const RESULTS = pathOf('results.json');
const CLEAR_LINE = '\r\x1b[K';

const readResults = () => (existsSync(RESULTS) ? JSON.parse(readFileSync(RESULTS, 'utf8')) : {});

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

/** A row's result is saved at once, and replaces its last one whole: no ratio mixes two runs. */
async function measureRow(row, peers, place) {
  const { isTTY } = process.stderr;
  const announce = (step) => {
    const line = `[${place}, ${Math.round(process.uptime())} s] ${row.name}: ${step}`;
    process.stderr.write(isTTY ? `${CLEAR_LINE}${line}` : `${line}\n`);
  };
  announce('starting');
  try {
    const result = { ...(await row.measure({ peers, announce })), ...describeSetting(), date: new Date() };
    writeFileSync(RESULTS, `${JSON.stringify({ ...readResults(), [row.name]: result }, null, 1)}\n`);
    return result;
  } catch (error) {
    fail(`\n${row.name} failed: ${error.message}`);
  } finally {
    if (isTTY) process.stderr.write(CLEAR_LINE);
  }
}

async function main() {
  const { help, levels, only, peers, saved, write } = readOptions();
  if (help) return console.log(USAGE);
  const results = saved ? readResults() : {};
  for (const [name, result] of Object.entries(results)) printRow(name, result);
  const rows = saved ? [] : chooseRows([...RACES, ...levels.map(raceOnFile), ...CALLS], only);
  for (const [index, row] of rows.entries()) {
    const result = await measureRow(row, peers, `${index + 1} of ${rows.length}`);
    if (!result) continue;
    results[row.name] = result;
    printRow(row.name, result);
  }
  printSummary(results);
  console.log(`That took ${Math.round(process.uptime())} s. The results are in ${RESULTS}.`);
  const usualNames = [...RACES, ...CALLS].map(({ name }) => name);
  if (write) writeDocs(readResults(), usualNames);
}

await main().catch((error) => fail(error.message));
