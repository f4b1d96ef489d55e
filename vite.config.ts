import { relative } from 'node:path';
import { normalizePath } from 'vite';
import { defineConfig } from 'vitest/config';
import { bundleDecoders } from './levels/formats/vite-plugin.js';

const CORE = /^(components|levels(?!\/formats\/)|systems|src(?!\/(debug|navigation)\/))\//;
const isCore = (id: string): boolean => CORE.test(normalizePath(relative(import.meta.dirname, id)));

export default defineConfig({
  plugins: [bundleDecoders()],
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
      // As `var`, or shared between chunks, the scratch records would not be constants to the engine, and a tick
      // would be much slower.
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
  optimizeDeps: { entries: ['index.html', 'src/demo/*.worker.ts'] },
  worker: { format: 'es' },
  test: { include: ['tests/**/*.test.ts'], testTimeout: 120_000 },
});
