// What the two pages share: the keyboard and the read-outs.
const held = new Set<string>();
addEventListener('keydown', (event) => held.add(event.code));
addEventListener('keyup', (event) => held.delete(event.code));
addEventListener('blur', () => held.clear());

export const isHeld = (code: string): boolean => held.has(code);

/** -1, 0 or 1, from a pair of keys. */
export const axis = (minus: string, plus: string): number => Number(held.has(plus)) - Number(held.has(minus));

export function show(id: string, text: string): void {
  document.getElementById(id)?.replaceChildren(text);
}
