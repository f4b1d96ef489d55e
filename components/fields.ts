import { ref } from 'bitecs/serialization';

/** An array of entity ids, tagged so that bitECS's serializers remap them. 0 means none. */
export function createEntityField(capacity: number): Uint32Array {
  const field = new Uint32Array(capacity);
  // bitECS types `ref` for plain arrays, but it only sets a symbol, which it also reads from typed ones.
  ref(field as unknown as number[]);
  return field;
}
