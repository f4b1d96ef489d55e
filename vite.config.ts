import { defineConfig } from 'vitest/config';
import { bundleDecoders } from './levels/formats/vite-plugin.js';
import { closeCore } from './scripts/closures.js';
import { arrowCore, inlineEnums, isCore, literalCore, shortCurrent, shortGlobals } from './scripts/core-plugins.js';
import { shortFields } from './scripts/private-fields.js';

const BROWSER_TESTS = ['tests/browser/**/*.test.ts', 'tests/**/browser*.test.ts'];

export default defineConfig({
  plugins: [bundleDecoders(), inlineEnums, arrowCore, shortGlobals, shortCurrent, literalCore, closeCore, shortFields],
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
      output: {
        // `literalCore` looks for `const`.
        topLevelVar: false,
        codeSplitting: {
          groups: [
            // `surefoot/formats` shares this one file with the core, and should not load the rest.
            { name: 'mesh', test: /levels[\\/]mesh\.ts$/, priority: 1 },
            // Shared between chunks, the scratch records would not be constants to the engine.
            { name: 'core', test: isCore },
            // Apart from `surefoot/debug`, so that none of its fields is shortened.
            { name: 'viewport', test: /node_modules[\\/]pixi-viewport/ },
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
