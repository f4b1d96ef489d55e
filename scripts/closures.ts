// V8 folds a variable into the code that reads it only if it is sure never to change. Bundlers turn a module's `const`
// into `var`, which Node 20 trusts inside a function but not at the top level: there it makes a tick a third slower.
// So the build moves the core into closures, one for each set of exports that needs them, and a game can drop the rest.
import MagicString from 'magic-string';
import { type Declaration, findNeeds, isFunction, listDeclarations } from './declarations.js';

/** Every game uses these, so all that they need is one closure. */
const ESSENTIALS = ['createLevel', 'withCharacters', 'addCharacter', 'stepCharacters'];

/**
 * Like compresses better beside like: plain data, then functions by how many of the world and the loaded body they read.
 * Data that may call a function as it is made comes last.
 */
function placeOf(declaration: Declaration): number {
  const needs = [...findNeeds([declaration])];
  if (isFunction(declaration)) return 1 + needs.filter(({ name }) => name === 'current' || name === 'body').length;
  return declaration.kind !== 'ClassExpression' && needs.some(isFunction) ? 4 : 0;
}

/** The essentials come first, and each group comes after all that it uses. */
function sortIntoGroups(declarations: Declaration[]): Declaration[][] {
  const essential = findNeeds(declarations.filter(({ name }) => ESSENTIALS.includes(name)));
  const needs = declarations.filter(({ isExported }) => isExported).map((root) => findNeeds([root]));
  const groups = new Map<string, { demand: number; members: Declaration[] }>();
  const placed = declarations.map((declaration) => ({ declaration, place: placeOf(declaration) }));
  for (const { declaration } of placed.sort((a, b) => a.place - b.place)) {
    const isNeeded = needs.map((need) => need.has(declaration) || essential.has(declaration));
    const group = groups.get(isNeeded.join()) ?? { demand: isNeeded.filter(Boolean).length, members: [] };
    groups.set(isNeeded.join(), group);
    group.members.push(declaration);
  }
  return [...groups.values()].sort((a, b) => b.demand - a.demand).map(({ members }) => members);
}

/** The code round a closure, and an expression for each name that it hands out. */
interface Wrapping {
  before: string;
  after: string;
  addresses: string[];
}

/** A closure that always runs. It assigns what it hands out, and a minifier removes the assignments that nobody reads. */
function wrapEssential(names: string[]): Wrapping {
  const addresses = names.map((name) => `shared$${name}`);
  const assignments = names.map((name, index) => `${addresses[index]} = ${name};`);
  return { before: `let ${addresses}; (() => {`, after: `${assignments.join(' ')} })();`, addresses };
}

/** A closure that a bundler drops whole, if none of its names is used. */
function wrapOptional(names: string[]): Wrapping {
  const list = `group$${names[0]}`;
  const addresses = names.map((_, index) => `${list}[${index}]`);
  return { before: `const ${list} = /* @__PURE__ */ (() => {`, after: `return [${names}]; })();`, addresses };
}

export const closeCore = {
  name: 'close-core',
  renderChunk(code: string, { name }: { name: string }) {
    if (name !== 'core') return null;
    const groups = sortIntoGroups(listDeclarations(code));
    const inputs = groups.map(
      (group) => new Set(group.flatMap(({ uses }) => [...uses]).filter((used) => !group.includes(used))),
    );
    const addressOf = new Map<Declaration, string>();
    const output = new MagicString(code);
    for (const [index, group] of groups.entries()) {
      const handedOut = group.filter((member) => member.isExported || inputs.some((input) => input.has(member)));
      const { before, after, addresses } = (index === 0 ? wrapEssential : wrapOptional)(handedOut.map((d) => d.name));
      for (const [at, member] of handedOut.entries()) addressOf.set(member, addresses[at]);
      const copies = [...inputs[index]].map((input) => `var ${input.name} = ${addressOf.get(input)};`);
      const exports = group
        .filter(({ isExported }) => isExported)
        .map((member) => `const ${member.name} = /* @__PURE__ */ (() => ${addressOf.get(member)})();`);
      for (const { lead, start, end, calls } of group) {
        // A minifier would move a function into its only caller, which would then allocate it at each call.
        for (const call of calls) output.appendRight(call, '/* @__NOINLINE__ */ ');
        // A `const` would be checked for its dead zone at each use, which leaves V8 less room to inline.
        output.update(start, code.indexOf(' ', start), 'var').move(lead, end, code.length);
      }
      output.appendRight(group[0].lead, `\n${before} ${copies.join(' ')}`);
      output.appendLeft(group[group.length - 1].end, `;\n${after} ${exports.join(' ')}`);
    }
    return { code: output.toString(), map: output.generateMap({ hires: 'boundary' }) };
  },
} as const;
