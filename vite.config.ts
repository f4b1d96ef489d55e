import { relative } from 'node:path';
import { normalizePath } from 'vite';
import { defineConfig } from 'vitest/config';
import { bundleDecoders } from './levels/formats/vite-plugin.js';

const CORE = /^(components|levels(?!\/formats\/)|systems|src(?!\/(debug|navigation)\/))\//;
const isCore = (id: string): boolean => CORE.test(normalizePath(relative(import.meta.dirname, id)));

const BROWSER_TESTS = ['tests/browser/**/*.test.ts', 'tests/**/browser*.test.ts'];

const slimCore = {
  name: 'slim-core',
  apply: 'build',
  // Left to compile TypeScript itself, the bundler turns each enum member into its number, across files.
  config: () => ({ oxc: false }),
  // Scratch records are made at the top level. Marked as pure, those of unused features drop out of a game's bundle.
  transform: (code: string, id: string) =>
    isCore(id) ? { code: code.replace(/^(export )?const \w+ = (?=new )/gm, '$&/* @__PURE__ */ '), map: null } : null,
} as const;

/**
 * V8 folds a module's private `const` into the code that reads it. A function declaration or an export it must load and
 * check each time. So the core's functions become constants, and it exports copies. Lines keep their numbers.
 */
const constantCore = {
  name: 'constant-core',
  renderChunk(code: string, { name }: { name: string }) {
    if (name !== 'core') return null;
    const exportCopies = (_: string, list: string): string =>
      list.replace(/(\S+) as ([^,]+),?/g, 'const $1_ = $1; export { $1_ as $2 };');
    return {
      code: code
        .replace(/^function (\S+?)(\(.*\)) \{$/gm, 'const $1 = $2 => {')
        .replace(/^export \{ (.*) \};$/m, exportCopies),
      map: null,
    };
  },
} as const;

export default defineConfig({
  plugins: [bundleDecoders(), slimCore, constantCore],
  // The examples import the package by its name, which tsconfig.json maps to the source.
  resolve: { tsconfigPaths: true },
  build: {
    target: 'es2022',
    minify: false,
    sourcemap: true,
    lib: {
      entry: {
        index: 'src/index.ts',
        formats: 'levels/formats/index.ts',
        navigation: 'src/navigation/index.ts',
        debug: 'src/debug/index.ts',
      },
      formats: ['es'],
    },
    rolldownOptions: {
      // A shared constant is smaller written out than named.
      optimization: { inlineConst: { mode: 'all', pass: 3 } },
      // As `var`, or shared between chunks, the scratch records would not be constants to the engine, and a tick
      // would be slower.
      output: {
        topLevelVar: false,
        codeSplitting: {
          groups: [
            // `surefoot/formats` shares this one file with the core, and should not load the rest.
            { name: 'mesh', test: /levels[\\/]mesh\.ts$/, priority: 1 },
            { name: 'core', test: isCore },
          ],
        },
      },
      // pixi-viewport is copied into `surefoot/debug`: as a dependency it would install Pixi for everyone.
      external: (id) =>
        id !== 'pixi-viewport' && !id.startsWith('.') && !id.startsWith('/') && !/^(src|levels)\//.test(id),
    },
  },
  // Found late, a worker's imports would reload the playground just as a file is dropped.
  optimizeDeps: { entries: ['index.html', 'examples/*/index.html', 'src/demo/*.worker.ts'] },
  worker: { format: 'es' },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'node', include: ['tests/**/*.test.ts'], exclude: BROWSER_TESTS } },
      // WebGL in software takes a whole core, so these run last, one file at a time.
      {
        extends: true,
        test: { name: 'browser', include: BROWSER_TESTS, fileParallelism: false, sequence: { groupOrder: 1 } },
      },
    ],
  },
});
