import type { Characters } from '../world.js';

// To V8 a property that was written only once is a constant, and so are the arrays behind it: it compiles their
// addresses and lengths into the code. So each world gets a fresh prototype for `current`, and the tick is compiled
// again for it. Worlds that come or alternate too quickly to repay that share one prototype instead.

/** The world that the systems are working on: the one last passed to `enter`. */
export const current = {} as { readonly characters: Characters };

/** What compiling the tick costs, where each `enter` earns one for each active character: about 600,000 moves. */
const COMPILE_COST = 3e6;
const MOST_CREDIT = 4 * COMPILE_COST;
/** Once spent, it is never earned again. */
let credit = MOST_CREDIT;

/** Call before anything that reads `current`, and again after calling the game, which may have used another world. */
export function enter(characters: Characters): void {
  if (characters === current.characters) {
    if (credit > 0 && credit < MOST_CREDIT) credit += characters.active.length;
  } else if (credit > 0) {
    credit -= COMPILE_COST;
    Object.setPrototypeOf(current, { characters });
  } else Object.getPrototypeOf(current).characters = characters;
}
