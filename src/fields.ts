/** Sets every field of a component to 0 for one entity. Ids are reused with their old data, so adding starts here. */
export function clearFields(component: object, eid: number): void {
  // V8 is slow to write to arrays of many kinds from one place, but quick to read them.
  for (const field of Object.values(component)) if (!Object.is(field[eid], 0)) field[eid] = 0;
}
