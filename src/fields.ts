/** Sets every field of a component to 0 for one entity. Ids are reused with their old data, so adding starts here. */
export function clearFields(component: object, eid: number): void {
  for (const field of Object.values(component)) field[eid] = 0;
}
