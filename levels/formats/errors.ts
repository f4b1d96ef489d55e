/** The same error, with the file, line or node where it happened in front. */
export function errorAt(place: string, cause: unknown): Error {
  return new Error(`${place}: ${cause instanceof Error ? cause.message : cause}`, { cause });
}

/** A value as an error message shows it: strings in quotes, and nothing at great length. */
export function show(value: unknown): string {
  const text = typeof value === 'string' || Array.isArray(value) ? JSON.stringify(value) : String(value);
  return text.length > 120 ? `${text.slice(0, 120)}…` : text;
}
