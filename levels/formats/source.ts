import { errorAt, show } from './errors.js';
import { checkLimit, MAX_BYTES } from './limits.js';
import type { MeshSource } from './types.js';

/** A model, wherever it is, and the way to the files that it refers to. */
export interface ModelFile {
  /** Names the file in an error. */
  name: string;
  read(): Promise<Uint8Array>;
  readSibling(uri: string): Promise<Uint8Array>;
}

const MODEL_NAME = /\.(glb|gltf|obj)$/i;
const NO_SIBLINGS = 'load the model by path or URL from its folder, or as a list of Files with this one';
const URL_SCHEME = /^(https?|file|blob|data):/i;

/** Node's modules are asked for at run time, so that a bundler for the browser never sees them. */
const node = typeof globalThis.process?.getBuiltinModule === 'function' ? globalThis.process : undefined;

/** Works out what kind of source this is. Nothing is read yet. */
export function openSource(source: MeshSource): ModelFile {
  if (source instanceof URL || (typeof source === 'string' && source !== '')) return openAddress(source);
  if (source instanceof Blob) return openBlob(source, []);
  if (source instanceof ArrayBuffer) return openBytes(new Uint8Array(source));
  if (ArrayBuffer.isView(source)) return openBytes(new Uint8Array(source.buffer, source.byteOffset, source.byteLength));
  const files = typeof source === 'object' && source && Symbol.iterator in source ? [...source] : [];
  if (files.length > 0 && files.every((file) => file instanceof Blob)) return openBlob(pickModel(files), files);
  throw new Error(`loadMesh: source must be a path, a URL, bytes, a File or a list of Files, got ${show(source)}`);
}

function openBytes(bytes: Uint8Array): ModelFile {
  return {
    name: 'the given bytes',
    read: async () => bytes,
    readSibling: () => Promise.reject(new Error(NO_SIBLINGS)),
  };
}

function pickModel(files: File[]): File {
  const models = files.length === 1 ? files : files.filter((file) => MODEL_NAME.test(file.name));
  if (models.length === 1) return models[0];
  const names = (models.length > 0 ? models : files).map((file) => file.name);
  throw new Error(`loadMesh: the files must hold exactly one .glb, .gltf or .obj, got ${show(names)}`);
}

function openBlob(model: Blob & { name?: string }, files: File[]): ModelFile {
  return {
    name: model.name ?? 'the given Blob',
    read: () => readBlob(model),
    async readSibling(uri) {
      const matches = files.filter((file) => plainName(file.name) === plainName(uri));
      if (matches.length === 0) throw new Error('it is missing: pass it together with the model, as a list of Files');
      if (matches.length > 1) throw new Error(`${matches.length} of the files have that name`);
      return readBlob(matches[0]);
    },
  };
}

/** Dropped files have lost their folders, and Windows and macOS keep neither case nor the form of accents. */
function plainName(uri: string): string {
  const name = uri.replace(/(%[0-9a-f]{2})+/gi, (escapes) => new URLSearchParams(`n=${escapes}`).get('n') ?? '');
  return name
    .slice(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1)
    .normalize()
    .toLowerCase();
}

async function readBlob(blob: Blob): Promise<Uint8Array> {
  checkLimit(blob.size, MAX_BYTES, 'bytes');
  return new Uint8Array(await blob.arrayBuffer());
}

function openAddress(address: string | URL): ModelFile {
  return {
    name: String(address).replace(/^(data:[^,]*),.*/s, '$1'),
    read: async () => readUrl(toUrl(address)),
    async readSibling(uri) {
      const model = toUrl(address);
      if (/^(blob|data):/.test(model.protocol)) throw new Error(NO_SIBLINGS);
      const sibling = new URL(uri, model);
      // Otherwise a downloaded model could read the disk, and any model could send requests wherever it liked.
      if (sibling.protocol !== model.protocol || sibling.host !== model.host) {
        throw new Error('it must be on the same disk or server as the model');
      }
      return readUrl(sibling);
    },
  };
}

function toUrl(address: string | URL): URL {
  if (address instanceof URL || URL_SCHEME.test(address)) return new URL(address);
  if (node) return new URL(node.getBuiltinModule('node:url').pathToFileURL(address).href);
  return new URL(address, location.href);
}

function readUrl(url: URL): Promise<Uint8Array> {
  return url.protocol === 'file:' && node ? readFromDisk(node, url) : download(url);
}

async function readFromDisk({ getBuiltinModule }: NodeJS.Process, url: URL): Promise<Uint8Array> {
  const { readFile, stat } = getBuiltinModule('node:fs/promises');
  const entry = await stat(url).catch((error) => {
    throw error.code === 'ENOENT' ? new Error(`no such file: ${error.path} is missing`, { cause: error }) : error;
  });
  if (!entry.isFile()) throw new Error('it is a folder or a device, not a file');
  checkLimit(entry.size, MAX_BYTES, 'bytes');
  const { buffer, byteOffset, byteLength } = await readFile(url);
  return new Uint8Array(buffer, byteOffset, byteLength);
}

async function download(url: URL): Promise<Uint8Array> {
  const response = await fetch(url).catch((error) => {
    throw errorAt('the download failed', error.cause ?? error);
  });
  try {
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
    checkLimit(Number(response.headers.get('content-length')), MAX_BYTES, 'bytes');
  } catch (error) {
    await response.body?.cancel();
    throw error;
  }
  const bytes = new Uint8Array(await response.arrayBuffer());
  // Development servers answer a wrong path with the app's page and status 200.
  if (/^\s*<(!doctype )?html/i.test(new TextDecoder().decode(bytes.subarray(0, 64)))) {
    throw new Error('the server sent a web page, so the file is probably missing');
  }
  return bytes;
}
