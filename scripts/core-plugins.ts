// What the build does to the core, so that a game's bundle is small.
import { relative } from 'node:path';
import { normalizePath } from 'vite';

const CORE = /^(components|levels(?!\/formats\/)|systems|src(?!\/(debug|navigation)\/))\//;
export const isCore = (id: string): boolean => CORE.test(normalizePath(relative(`${import.meta.dirname}/..`, id)));

/** Left to compile TypeScript itself, the bundler turns each enum member into its number, across files. */
export const inlineEnums = { name: 'inline-enums', apply: 'build', config: () => ({ oxc: false }) } as const;

/** Turns functions into arrows, which are shorter. Lines keep their numbers. */
export const arrowCore = {
  name: 'arrow-core',
  renderChunk(code: string, { name }: { name: string }) {
    if (name !== 'core') return null;
    return { code: code.replace(/^function (\S+?)(\(.*\)) \{$/gm, 'const $1 = $2 => {'), map: null };
  },
} as const;

/** Writes named numbers out where they are used. The bundler does that only for those that are imported. */
export const literalCore = {
  name: 'literal-core',
  renderChunk(code: string, { name }: { name: string }) {
    if (name !== 'core') return null;
    const declared = code.matchAll(/^const ([A-Z][A-Z\d_$]+) = ([\d.][\de.-]*);$/gm);
    const numbers = new Map(Array.from(declared, ([, constant, value]) => [constant, value]));
    // Messages and comments are matched too, so that they are passed over.
    const uses = /"[^"\n]*"|\/\*[\s\S]*?\*\/|(?<!const |[\w$.])[A-Z][A-Z\d_$]+(?![\w$])/g;
    return { code: code.replace(uses, (text) => numbers.get(text) ?? text).replaceAll(' + 0]', ']'), map: null };
  },
} as const;

const MOST_USED_GLOBALS =
  'Math.abs Math.min Math.max Math.sqrt Float64Array Float32Array Int32Array Uint32Array Uint8Array';

/** Gives the most used globals names of their own, which a game's minifier may shorten. */
export const shortGlobals = {
  name: 'short-globals',
  renderChunk(code: string, { name }: { name: string }) {
    if (name !== 'core') return null;
    let aliases = '';
    for (const global of MOST_USED_GLOBALS.split(' ')) {
      const alias = `$${global.replace('.', '_')}`;
      aliases += `const ${alias} = ${global}; `;
      code = code.replaceAll(`${global}(`, () => `${alias}(`).replaceAll(`(${global}, `, () => `(${alias}, `);
    }
    return { code: aliases + code, map: null };
  },
} as const;

/** Shortens the one field of `current`. `shortFields` cannot, because on a world that name is public. */
export const shortCurrent = {
  name: 'short-current',
  renderChunk(code: string, { name }: { name: string }) {
    if (name !== 'core') return null;
    const afterDot = /(?<=\bcurrent\)?\.)characters\b/g;
    const inBraces = /(?<=\(current, \{ )characters\b|\bcharacters(?= \} = current\b)/g;
    return { code: code.replace(afterDot, 't').replace(inBraces, 't: characters'), map: null };
  },
} as const;
