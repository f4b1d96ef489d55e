import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

const BUNDLED = /^(@gltf-transform\/|property-graph$|ktx-parse$|draco3dgltf\/)/;

/**
 * Copies glTF-Transform and Draco into the built `surefoot/formats`, with their licences. Left as imports, their
 * mentions of `node:fs` would fail a user's webpack or esbuild build for the browser; copied, that code is dropped.
 */
export function bundleDecoders(): Plugin {
  return {
    name: 'bundle-decoders',
    apply: (config, { command }) => command === 'build' && Boolean(config.build?.lib),
    config: () => ({ build: { license: { fileName: 'THIRD-PARTY-LICENSES.md' } } }),
    options({ external, ...options }) {
      if (typeof external !== 'function') this.error('build.rolldownOptions.external must be a function');
      return { ...options, external: (id, ...rest) => !BUNDLED.test(id) && external(id, ...rest) };
    },
    transform: {
      // Draco's loader is always handed its wasm, so it never needs the branch that looks for it on disk.
      filter: { id: /draco_decoder_gltf_nodejs\.js$/ },
      handler: (code) => ({
        code: code.replaceAll('globalThis.process', 'undefined').replace('require("node:fs")', 'undefined'),
        map: { mappings: '' },
      }),
    },
    generateBundle() {
      // Draco's package has no licence file for Vite to find.
      const source = readFileSync(new URL('./DRACO-LICENSE.txt', import.meta.url));
      this.emitFile({ type: 'asset', fileName: 'DRACO-LICENSE.txt', source });
    },
  };
}
