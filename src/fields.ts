/** Sets every field of a component to 0 for one entity. Ids are reused with their old data, so adding starts here. */
export function clearFields(component: object, eid: number): void {
  const fields = component as Record<string, number[]>;
  // V8 is slow to write to arrays of many kinds from one place, but quick to read them.
  for (const name in fields) if (!Object.is(fields[name][eid], 0)) fields[name][eid] = 0;
}
