// Cutting a stream of JSON into its documents and its values.

import { JSONParser } from '@streamparser/json';
import { orRefuse } from '../base/attempt';
import { fail } from '../base/failure';
import { isObject, tryJson } from '../base/json';
import { LIMITS } from './file';

/** Text is parsed in pieces of this size, which is how closely the record limit is kept. */
const PIECE = 65_536;

const refuseSyntax = () => fail('damaged', 'it is not valid JSON');
const refuseLargeRecord = () => fail('too-large', 'A record', LIMITS.recordCharacters, 'characters');
export const refuseDeepRecord = () => fail('too-large', "A record's nesting", LIMITS.nesting, 'levels');

/** The parser's first four token types are the braces and the brackets. */
export function nestingChange({ token, value }: { token: number; value: unknown }) {
  if (token >= 4) return 0;
  return value === '{' || value === '[' ? 1 : -1;
}

/**
 * Splits JSON documents of any size as they stream by. The items of a top-level array, and of a wrapper's array, are
 * handed over one by one and then dropped, so the document is never held whole.
 */
class DocumentSplitter {
  private readonly parser = new JSONParser({ separator: '' });
  /** Characters since something was last handed over. */
  private held = 0;
  /** A wrapper's items so far. An object that ends while they are still few may prove to be a record itself. */
  private wrapped?: unknown[];
  private depth = 0;

  /** `wrapper` is the member in which an object with no `value` of its own may hold the records. */
  constructor(
    wrapper: string,
    private readonly onValue: (value: unknown) => void,
  ) {
    this.parser.onToken = (token) => {
      this.depth += nestingChange(token);
      if (this.depth > LIMITS.nesting) refuseDeepRecord();
    };
    this.parser.onValue = ({ value, parent, stack }) => {
      const isItem = stack.length === 1 && Array.isArray(parent);
      if (isItem || (stack.length === 0 && !Array.isArray(value))) {
        this.wrapped = undefined;
        this.handOver([value]);
        if (isItem) parent.length = 0;
      } else if (stack.length <= 3 && Array.isArray(parent)) {
        const owner = stack.at(-1);
        if (owner?.key === wrapper && isObject(owner.value) && owner.value.value == null) this.wrapped = parent;
      }
    };
  }

  private handOver(values: unknown[]) {
    this.held = 0;
    for (const value of values) this.onValue(value);
  }

  write(text: string) {
    for (let at = 0; at < text.length; at += PIECE) {
      const piece = text.slice(at, at + PIECE);
      this.held += piece.length;
      orRefuse(() => this.parser.write(piece), refuseSyntax);
      if (this.held <= LIMITS.recordCharacters + PIECE) continue;
      // The parser has already added the item that it is in the middle of, so the last one waits.
      if (!this.wrapped || this.wrapped.length < 2) refuseLargeRecord();
      this.handOver(this.wrapped?.splice(0, this.wrapped.length - 1) ?? []);
    }
  }

  end() {
    if (this.depth > 0) fail('damaged', 'its JSON is cut off');
    orRefuse(() => this.parser.end(), refuseSyntax);
  }
}

/** A first line like this is the top of a larger document, not a broken record. */
const OPENS_DOCUMENT = /^\s*\[|[[{,:]\s*$/;

const STRINGS = /"[^"\\]*(?:\\.[^"\\]*)*"?/g;

/** Whether a line starts a record, and opens more brackets than it closes. */
function isUnfinished(line: string) {
  const bare = line.replace(STRINGS, '');
  return /^\s*[[{]/.test(line) && bare.split(/[[{]/).length > bare.split(/[\]}]/).length;
}

export const NO_RECORD = 'it ends in something that is not a record, such as an error';

function describeFault(badLine: string) {
  if (isUnfinished(badLine)) return 'its last record is cut off';
  return /^\s*\[?\s*\{\s*"/.test(badLine) ? undefined : NO_RECORD;
}

/**
 * Cuts a file's text into JSON values, whatever its layout. A value per line is the usual and the fast case, in which
 * a bad line costs only itself and arrives as `undefined`. Anything else goes to the streaming parser.
 */
export class ValueSplitter {
  private pending = '';
  private isFirstLine = true;
  /** What is wrong with the lines since the last record, unless they are only bad records. */
  private badEnding?: string;
  private streaming?: DocumentSplitter;

  constructor(
    private readonly wrapper: string,
    private readonly onValue: (value: unknown) => void,
  ) {}

  write(chunk: string) {
    if (this.streaming) return this.streaming.write(chunk);
    if (this.isFirstLine && /^\s*</.test(this.pending.slice(0, 1000) + chunk.slice(0, 1000))) fail('html');
    let start = 0;
    for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n', start)) {
      const line = this.pending + chunk.slice(start, end);
      if (!this.tookLine(line)) return this.streamFrom(line + chunk.slice(end));
      this.pending = '';
      start = end + 1;
    }
    this.pending += chunk.slice(start);
    if (this.pending.length > LIMITS.recordCharacters) this.streamFrom(this.pending);
  }

  /** Says why the file seems cut short, if it does. A server may compress half a file, so a sound checksum proves nothing. */
  end(): string | undefined {
    if (!this.streaming && !this.tookLine(this.pending)) this.streamFrom(this.pending);
    if (!this.streaming) return this.badEnding;
    this.streaming.end();
  }

  private tookLine(line: string): boolean {
    if (line.length > LIMITS.recordCharacters) return false;
    if (!line.trim()) return true;
    const value = tryJson(line);
    const mayOpenDocument = value === undefined && this.isFirstLine;
    if (mayOpenDocument && (OPENS_DOCUMENT.test(line) || line.includes(`"${this.wrapper}"`))) return false;
    this.isFirstLine = false;
    if (value === undefined) this.badEnding ??= describeFault(line);
    else if (this.badEnding && line.includes('"value"')) this.badEnding = undefined;
    this.onValue(value);
    return true;
  }

  private streamFrom(text: string) {
    this.pending = '';
    this.streaming = new DocumentSplitter(this.wrapper, this.onValue);
    this.streaming.write(text);
  }
}
