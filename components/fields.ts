import { ref } from 'bitecs/serialization';

/** Elements by which each field starts further into its buffer than the last, up to a page of doubles. */
const STAGGER = 24;
const PAGE = 512;
let lead = 0;

/**
 * An array with an element for each entity. Long arrays all start at the same place in a page, so one entity's values
 * would compete for a few lines of the processor's cache. Staggered, they do not.
 */
export function createField<Field extends { subarray(start: number): Field }>(
  Kind: new (length: number) => Field,
  capacity: number,
): Field {
  lead = (lead + STAGGER) % PAGE;
  return new Kind(lead + capacity).subarray(lead);
}

/** An array of entity ids, tagged so that bitECS's serializers remap them. 0 means none. */
export function createEntityField(capacity: number): Uint32Array {
  const field = createField(Uint32Array, capacity);
  // bitECS types `ref` for plain arrays, but it only sets a symbol, which it also reads from typed ones.
  ref(field as unknown as number[]);
  return field;
}
