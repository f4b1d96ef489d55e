/** Bytes that are looked at: enough to get past an OBJ's opening comments. */
const HEAD_BYTES = 65_536;

/** Files that are often taken for a model that loads, by how they start. */
const LOOKALIKES: [start: RegExp, advice: string][] = [
  [/^\uFFFD\uFFFD.?\0|^[^\0]\0[^\0]\0[^\0]\0/s, 'this is UTF-16 text; save it as UTF-8'],
  [/^PK\p{Cc}/u, 'this is a zip archive; unpack it first'],
  [/^\p{Cc}\uFFFD\p{Cc}/u, 'this looks like a compressed file; unpack it first'],
  [/^version https:\/\/git-lfs/, 'this is a Git LFS pointer; run `git lfs pull` to get the file'],
  [/^Kaydara FBX|^; FBX/, 'this is FBX; export it as glTF, GLB or OBJ'],
  [/^BLENDER/, 'this is a .blend file; export it as glTF, GLB or OBJ'],
];

/** Tells the format from the content, since bytes and many URLs have no name to go by. */
export function detectFormat(bytes: Uint8Array, name: string): 'gltf' | 'obj' {
  if (bytes.length === 0) throw new Error('the file is empty');
  const head = new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES));
  if (head.startsWith('glTF')) return 'gltf';
  const lookalike = LOOKALIKES.find(([start]) => start.test(head));
  if (lookalike) throw new Error(`unknown format: ${lookalike[1]}`);
  if (/^\s*\{/.test(head) || /\.gltf$/i.test(name)) return 'gltf';
  if (/^[ \t]*(v|mtllib)[ \t]/m.test(head) || /\.obj$/i.test(name)) return 'obj';
  throw new Error('unknown format: expected glTF, GLB or OBJ');
}
