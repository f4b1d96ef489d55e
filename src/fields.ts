/** A component's arrays, by kind: a store that sees only one kind of array is several times as fast. */
interface Fields {
  doubles: Float64Array[];
  floats: Float32Array[];
  others: number[][];
}

const fieldsByComponent = new WeakMap<object, Fields>();

/** Sets every field of a component to 0 for one entity. Ids are reused with their old data, so adding starts here. */
export function clearFields(component: object, eid: number): void {
  const { doubles, floats, others } = fieldsByComponent.get(component) ?? sortFields(component);
  for (const field of doubles) field[eid] = 0;
  for (const field of floats) field[eid] = 0;
  for (const field of others) field[eid] = 0;
}

function sortFields(component: object): Fields {
  const fields: Fields = { doubles: [], floats: [], others: [] };
  for (const field of Object.values(component)) {
    if (field instanceof Float64Array) fields.doubles.push(field);
    else if (field instanceof Float32Array) fields.floats.push(field);
    else fields.others.push(field);
  }
  fieldsByComponent.set(component, fields);
  return fields;
}
