// Which of a bundled module's top-level names need which.
import { analyze } from 'eslint-scope';
import { parseAst } from 'vite';

/** A statement that declares one name. */
export interface Declaration {
  name: string;
  /** Offsets in the code. From `lead` to `start` are the comments above it. */
  lead: number;
  start: number;
  end: number;
  uses: Set<Declaration>;
  /** The type of its value's syntax, such as `ClassExpression`. */
  kind: string | undefined;
  /** If it is a function, the offsets at which it is called. */
  calls: number[];
  isExported: boolean;
}

export const isFunction = ({ kind }: Declaration): boolean => kind === 'ArrowFunctionExpression';

/** In the order of the code, imports aside. */
export function listDeclarations(code: string): Declaration[] {
  const program = parseAst(code, { range: true });
  const [, moduleScope] = analyze(program, { ecmaVersion: 2022, sourceType: 'module' }).scopes;
  const variables = moduleScope.variables.filter(({ defs }) => defs[0].type !== 'ImportBinding');
  const declarations = variables.map(({ name, defs }): Declaration => {
    const { parent, node } = defs[0];
    if (parent?.declarations.length !== 1 || node.id.name !== name) {
      throw new Error(`Declare ${name} on its own, with const or let, so that the build can move it`);
    }
    const { start, end } = parent;
    const lead = program.body.findLast((statement) => statement.end <= start)?.end ?? 0;
    return { name, lead, start, end, uses: new Set(), kind: node.init?.type, calls: [], isExported: false };
  });
  for (const [index, { references }] of variables.entries()) {
    const used = declarations[index];
    const mentions = references.filter(({ init }) => !init);
    const isReassigned = mentions.some((mention) => mention.isWrite());
    for (const { identifier } of mentions) {
      const user = declarations.find(({ start, end }) => start <= identifier.start && identifier.start < end);
      if (isFunction(used) && code[identifier.end] === '(') used.calls.push(identifier.start);
      if (!user) used.isExported = true;
      else user.uses.add(used);
      // A copy of such a variable would go stale, so it takes its users with it.
      if (user && isReassigned) used.uses.add(user);
    }
  }
  return declarations;
}

/** The roots, and all that they use, however indirectly. */
export function findNeeds(roots: Declaration[]): Set<Declaration> {
  const needs = new Set(roots);
  for (const { uses } of needs) for (const used of uses) needs.add(used);
  return needs;
}
