// What the build does to the core, so that a game's bundle is small and V8 can fold its constants.
import { relative } from 'node:path';
import { normalizePath } from 'vite';

const CORE = /^(components|levels(?!\/formats\/)|systems|src(?!\/(debug|navigation)\/))\//;
export const isCore = (id: string): boolean => CORE.test(normalizePath(relative(`${import.meta.dirname}/..`, id)));

export const slimCore = {
  name: 'slim-core',
  apply: 'build',
  // Left to compile TypeScript itself, the bundler turns each enum member into its number, across files.
  config: () => ({ oxc: false }),
  // Scratch records are made at the top level. Marked as pure, those of unused features drop out of a game's bundle.
  transform: (code: string, id: string) =>
    isCore(id) ? { code: code.replace(/^(export )?const \w+ = (?=new )/gm, '$&/* @__PURE__ */ '), map: null } : null,
} as const;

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

/** Gives the most used functions of `Math` names of their own, which a game's minifier may shorten. */
export const shortMath = {
  name: 'short-math',
  renderChunk(code: string, { name }: { name: string }) {
    if (name !== 'core') return null;
    const used = ['abs', 'min', 'max', 'sqrt'];
    const aliases = used.map((method) => `const Math_${method} = Math.${method}; `).join('');
    return { code: aliases + code.replace(RegExp(`\\bMath\\.(${used.join('|')})\\(`, 'g'), 'Math_$1('), map: null };
  },
} as const;
