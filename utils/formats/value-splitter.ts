import { fail } from '../base/failure';
import { tryJson } from '../base/json';
import { DocumentSplitter } from './document-splitter';
import { LIMITS } from './limits';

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
    if (this.streaming) this.streaming.end();
    return this.streaming ? undefined : this.badEnding;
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
