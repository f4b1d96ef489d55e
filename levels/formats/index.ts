import { assemble } from './assemble.js';
import { detectFormat } from './detect.js';
import { errorAt, show } from './errors.js';
import { readObj } from './obj/read.js';
import { openSource } from './source.js';
import type { LoadedMesh, LoadOptions, MeshSource } from './types.js';

export type { LoadedMesh, LoadOptions, MeshMaterial, MeshNode, MeshPart, MeshSource, TypedMesh } from './types.js';

/** Rough shares of a load's time, for `onProgress`. Baking takes the rest. */
const READING = 0.1;
const PARSING = 0.7;

/**
 * Reads a glTF, GLB or OBJ file into what `createLevel` takes: triangles in metres, Y up, with a surface for each.
 * Rejects with an error that names the file, the line or node, and the cause.
 */
export async function loadMesh(source: MeshSource, options: LoadOptions = {}): Promise<LoadedMesh> {
  checkOptions(options);
  const file = openSource(source);
  let reported = -1;
  const report = (fraction: number): void => {
    const percent = Math.floor(100 * fraction);
    if (percent > reported) options.onProgress?.(percent / 100);
    reported = percent;
  };
  const onParsed = (fraction: number): void => report(READING + PARSING * fraction);
  try {
    report(0);
    const bytes = await file.read();
    const format = detectFormat(bytes, file.name);
    onParsed(0);
    const placements =
      format === 'obj'
        ? readObj(bytes, options, onParsed)
        : await (await import('./gltf/read.js')).readGltf(file, bytes, options, onParsed);
    onParsed(1);
    const mesh = assemble(placements, options);
    report(1);
    return mesh;
  } catch (error) {
    throw errorAt(file.name, error);
  }
}

function checkOptions(options: LoadOptions): void {
  const refuse = (name: string, rule: string, value: unknown): never => {
    throw new Error(`loadMesh: ${name} must be ${rule}, got ${show(value)}`);
  };
  if (typeof options !== 'object' || options === null) refuse('options', 'an object', options);
  const { scale, up = 'y', include, separate, surface, onProgress, ...unknown } = options;
  if (!Number.isFinite(scale ?? 1) || (scale ?? 1) <= 0) refuse('scale', 'a finite number above 0', scale);
  if (up !== 'y' && up !== 'z') refuse('up', '"y" or "z"', up);
  for (const [name, callback] of Object.entries({ include, separate, surface, onProgress })) {
    if (callback !== undefined && typeof callback !== 'function') refuse(name, 'a function', callback);
  }
  for (const name of Object.keys(unknown)) {
    refuse('an option', 'scale, up, include, separate, surface or onProgress', name);
  }
}
