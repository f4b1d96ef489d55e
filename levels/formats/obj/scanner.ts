import { show } from '../errors.js';

/** A place in an OBJ file. It is read as bytes: that is faster, and a large level is longer than a string can be. */
export interface Scanner {
  bytes: Uint8Array;
  at: number;
  /** Counted from 1, as editors do. */
  line: number;
}

const [LF, CR, SPACE, HASH, PLUS, MINUS, DOT, SLASH, ZERO, NINE, BACKSLASH] = new TextEncoder().encode(
  '\n\r #+-./09\\',
);

/** A double holds this many decimal digits exactly, so one division gives the correctly rounded value. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

const decoder = new TextDecoder();

/** Starts at the first line, after any byte-order mark. */
export function createScanner(bytes: Uint8Array): Scanner {
  return { bytes, at: bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0, line: 1 };
}

/** Moves to the statement's next word, over blanks and continued lines. False at a comment or the statement's end. */
export function findWord(scanner: Scanner): boolean {
  const { bytes } = scanner;
  while (scanner.at < bytes.length) {
    const byte = bytes[scanner.at];
    if (byte === LF || byte === CR || byte === HASH) return false;
    if (byte <= SPACE) scanner.at++;
    else if (continuesLine(bytes, scanner.at)) skipLine(scanner);
    else return true;
  }
  return false;
}

function continuesLine(bytes: Uint8Array, at: number): boolean {
  if (bytes[at] !== BACKSLASH) return false;
  let next = at + 1;
  while (bytes[next] <= SPACE && bytes[next] !== LF && bytes[next] !== CR) next++;
  return next >= bytes.length || bytes[next] <= SPACE;
}

function endsWord(bytes: Uint8Array, at: number): boolean {
  return at >= bytes.length || bytes[at] <= SPACE || bytes[at] === HASH || continuesLine(bytes, at);
}

function skipWord(scanner: Scanner): void {
  while (!endsWord(scanner.bytes, scanner.at)) scanner.at++;
}

/** Moves past the next LF, CRLF or CR. */
function skipLine(scanner: Scanner): void {
  const { bytes } = scanner;
  let { at } = scanner;
  while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
  scanner.at = at + (bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1);
  scanner.line++;
}

/** Moves to the start of the next statement. */
export function skipStatement(scanner: Scanner): void {
  while (findWord(scanner)) skipWord(scanner);
  skipLine(scanner);
}

function readWord(scanner: Scanner): string {
  const start = scanner.at;
  skipWord(scanner);
  return decoder.decode(scanner.bytes.subarray(start, scanner.at));
}

/** Reads a statement's first word. Nearly all have one or two letters, and those need no decoder. */
export function readKeyword(scanner: Scanner): string {
  const { bytes, at } = scanner;
  skipWord(scanner);
  if (scanner.at === at + 1) return String.fromCharCode(bytes[at]);
  if (scanner.at === at + 2) return String.fromCharCode(bytes[at], bytes[at + 1]);
  return decoder.decode(bytes.subarray(at, scanner.at));
}

/** Reads the rest of the line. Names may hold blanks and `#`, as in 3ds Max's "Material #25". */
export function readName(scanner: Scanner): string {
  const { bytes } = scanner;
  findWord(scanner);
  const start = scanner.at;
  while (scanner.at < bytes.length && bytes[scanner.at] !== LF && bytes[scanner.at] !== CR) {
    if (continuesLine(bytes, scanner.at)) break;
    scanner.at++;
  }
  return decoder
    .decode(bytes.subarray(start, scanner.at))
    .replace(/(^|\s)#(\s.*)?$/s, '')
    .trim();
}

/** Reads a finite decimal number, to the same bits as `Number` would. */
export function readNumber(scanner: Scanner): number {
  const { bytes } = scanner;
  let { at } = scanner;
  const sign = bytes[at] === MINUS ? -1 : 1;
  if (bytes[at] === MINUS || bytes[at] === PLUS) at++;
  let mantissa = 0;
  let digits = 0;
  let decimals = 0;
  for (; isDigit(bytes[at]); digits++) mantissa = 10 * mantissa + (bytes[at++] - ZERO);
  if (bytes[at] === DOT) {
    for (at++; isDigit(bytes[at]); decimals++) mantissa = 10 * mantissa + (bytes[at++] - ZERO);
  }
  digits += decimals;
  if (digits > 0 && digits <= EXACT_DIGITS && endsWord(bytes, at)) {
    scanner.at = at;
    return (sign * mantissa) / POWERS_OF_TEN[decimals];
  }

  const word = readWord(scanner);
  const value = DECIMAL.test(word) ? Number(word) : Number.NaN;
  if (Number.isFinite(value)) return value;
  const advice = /^[+-]?\d+,\d+$/.test(word) ? '; export with a decimal point, not a comma' : '';
  throw new Error(`${show(word)} is not a finite number${advice}`);
}

/** Reads the vertex number of a face's corner: the 7 of `7`, `7/2`, `7//3` or `7/2/3`. */
export function readCorner(scanner: Scanner): number {
  const { bytes } = scanner;
  const negative = bytes[scanner.at] === MINUS;
  const start = scanner.at + (negative || bytes[scanner.at] === PLUS ? 1 : 0);
  let at = start;
  let index = 0;
  while (isDigit(bytes[at])) index = 10 * index + (bytes[at++] - ZERO);
  const hasDigits = at > start;
  if (bytes[at] === SLASH) while (isDigit(bytes[at]) || bytes[at] === SLASH || bytes[at] === MINUS) at++;
  if (!hasDigits || !endsWord(bytes, at)) throw new Error(`${show(readWord(scanner))} is not a vertex number`);
  scanner.at = at;
  return negative ? -index : index;
}

function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= NINE;
}
