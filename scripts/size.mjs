// Bundles the built package as a game's Vite build would, and fails if the least use of it is too large.
import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

const NAMES = 'createLevel, withCharacters, addCharacter, stepCharacters';
/** Bytes, gzipped, bitecs aside. */
const LIMIT = 20_000;
const ENTRY = '\0game';

const game = {
  name: 'game',
  resolveId: (id) => (id === ENTRY ? id : null),
  load(id) {
    if (id === ENTRY) return `import { ${NAMES} } from './dist/index.js'; console.log(${NAMES});`;
    if (existsSync(`${id}.map`)) return { code: readFileSync(id, 'utf8'), map: readFileSync(`${id}.map`, 'utf8') };
  },
};

const { output } = await build({
  configFile: false,
  logLevel: 'error',
  plugins: [game],
  build: { write: false, sourcemap: 'hidden', rolldownOptions: { input: ENTRY, external: /^bitecs/ } },
});
const [{ code, map }] = output;

const sources = new SourceMap(JSON.parse(map.toString()));
const bytes = new Map();
code.split('\n').forEach((text, line) => {
  for (let column = 0; column < text.length; column++) {
    const file = sources.findEntry(line, column).originalSource?.replace(/^(\.\.\/)+/, '');
    bytes.set(file, (bytes.get(file) ?? 0) + 1);
  }
});
const largest = [...bytes].sort((a, b) => b[1] - a[1]).slice(0, process.argv.includes('--all') ? undefined : 10);
for (const [file, size] of largest) console.log(`${String(size).padStart(6)} bytes minified  ${file}`);

const gzipped = gzipSync(code, { level: 9 }).length;
console.log(`${NAMES}: ${code.length} bytes minified, ${gzipped} gzipped. The limit is ${LIMIT} gzipped.`);
if (gzipped > LIMIT) process.exitCode = 1;
