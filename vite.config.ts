import { defineConfig } from 'vitest/config';

export default defineConfig({
  build: {
    target: 'es2022',
    minify: false,
    sourcemap: true,
    lib: {
      entry: { index: 'src/index.ts', formats: 'levels/formats/index.ts' },
      formats: ['es'],
    },
    rolldownOptions: {
      external: (id) => !id.startsWith('.') && !id.startsWith('/') && !/^(src|levels)\/|\.wasm\?/.test(id),
    },
  },
  test: { include: ['tests/**/*.test.ts'], testTimeout: 120_000 },
});
