// What a document calls a value: by the words before it, by its row or its column, or by the line over its list.

import { entryOf } from '../../base/maps';
import { wordsOf } from '../../base/wording';
import { TAKEN_OVER } from './harmless';
import { callsIndicator, type Label, markOf, roleOf } from './labels';
import { type Line, LONGEST_ROW } from './lines';

const LONGEST_LABEL = 40;
const MOST_REMEMBERED = 5000;

const HOST_LABEL =
  /(?:^| )(?:domains?|domaines?|dominios?|hosts?|hostnames?|fqdns?|qname|rrname|query|queries|question|dns|sni|sites?|(?:c2s?|c c)(?: servers?)?|server name)(?: names?)?$/;
/** A firewall says "allowed" of what it let through, and a scanner "clean" of what it does not know. */
const SAYS_BENIGN =
  /(?<!not |non.)(?:benign|legitimate)|false.positive|(?:allow|white).?list|known.good|harmless|not malicious/i;
/** `Domain: `, `"query":"`, `qname=` or `Name="QueryName">`. An `=` with spaces is code. */
const PREFIX = /(?:^|[^\p{L}\d_ -]|\s\s)\s*(\p{L}[\p{L}\d_ &()-]{0,40}?)(?:["']?\s*[:：]\s*|=|">)["'[]{0,2}$/u;
const HOST_WORD = /\b(?:domains?|fqdn|hostname|resolves?|nslookup) ["'“]?$/i;
/** As tcpdump and dnsmasq write it. */
const DNS_QUESTION = /(?:\b(?:A|AAAA|TXT|MX|CNAME)\?|\bquery\[\w+\]|\]: (?:forwarded|reply|cached)) $/;
/** Other DNS logs have the class and the type of the record after the name. */
const DNS_RECORD = /^\.?\s+(?:\d+\s+)?(?:IN\s+[A-Z]{1,5}|[A-Z]{1,5}\s+IN)\b/;

/** These two kinds of label count in a document, though not in an imported list. */
const NO_FILE_LABEL =
  /thumbprint|(?:tls|ssl|certificate) fingerprint|^(?:\w+ )?certificates?(?: sha\S*)?\W*$|^(?:rc4|aes|xor|blowfish|\w\wcryption) keys?\W*$/i;
const PROVIDER_LABEL =
  /^(?:asn?|autonomous system|isp|(?:hosting )?provider|name ?servers?|issuer|signer)(?: name| info\w*)?$/i;
/** A table of a program's sections has a hash for each. */
const SECTIONS_HEADER = /(?:raw|virtual) ?size.*entropy/i;

/** What the sentence before a list says of it. The first that fits decides. */
const LEAD_INS: [Label, RegExp][] = [
  ['no-file', /\b(?:following|this) (?:\S+ )?(?:keys?|thumbprints?)(?: \(.*\))?:$/i],
  [
    'bystander',
    /\b(?:targeted (?:host ?names|domains|(?:web)?sites|apps|applications)|(?:common|same) name ?servers):$/i,
  ],
  [
    'allowed',
    /(?<!\bof )\b(?:benign|legitimate|(?:white|allow) ?listed) (?:urls|domains|(?:web)?sites|addresses|ips)\b[^,]*:$/i,
  ],
  [
    'typed',
    /\b(?:following|these) (?:\S+ ){0,2}(?:urls?|domains?|hosts?|servers?|e-?mails?|c2s?|address(?:es)?)\b.*:$/i,
  ],
];

function classifyLeadIn(line: string) {
  const end = line.slice(-160).trimEnd();
  if (!end.endsWith(':')) return;
  const sentence = end.replace(/^.*\. /s, '');
  const label = LEAD_INS.find(([, words]) => words.test(sentence))?.[0];
  return label === 'allowed' && TAKEN_OVER.test(sentence) ? 'typed' : label;
}

/** A cell of a list that has no value, which does not end the list. */
const NO_VALUE = /^\s*(?:n\/a|[-–?]+|none|unknown|pending|tbd|null|[\w-]+\.[a-z]{2})$/i;
const DELIMITERS = ['\t', '|', ',', ';'];
const FILE_OR_PATH = /\\|\w\/\w+\/|\.(?:exe|dll|sys|bat|ps1|js|vbs|lnk|docx?|xlsx?|pdf|txt|tmp|dat|bin)\b/i;

/** A delimiter within quotes parts no cells. */
const splitCells = (line: string, delimiter: string) =>
  (delimiter === '\t' ? line : line.replace(/"[^"]*"/g, (cell) => cell.slice(1, -1).replaceAll(delimiter, ' ')))
    .split(delimiter)
    .map((cell) => cell.trim());

const countLabels = (labels: unknown[]) => labels.filter(Boolean).length;

/** Is given a document's lines in order, and remembers the header or the lead-in that labels the next values. */
export class Labeller {
  #overList?: Label;
  #header?: { delimiter: string; labels: (Label | undefined)[] };
  /** The last line was a row, so one with no cells may go on with its first. */
  #isInRow = false;
  readonly #remembered = new Map<string, Label | undefined>();

  #readLabel(name = ''): Label | undefined {
    if (name.length > LONGEST_LABEL) return /thumbprints?$/i.test(name) ? 'no-file' : undefined;
    if (this.#remembered.size > MOST_REMEMBERED) this.#remembered.clear();
    return entryOf(this.#remembered, name, () => {
      if (NO_FILE_LABEL.test(name)) return 'no-file';
      if (PROVIDER_LABEL.test(name)) return 'bystander';
      const role = roleOf(name);
      if (role === 'allowed' && !SAYS_BENIGN.test(name)) return;
      // `roleOf` reads these as an imported list means them, where "From" is the author of a post.
      if (/^(?:from|reply.to|return.path|servers?)\W*$/i.test(name)) return 'typed';
      const mayBeHost = !role || role === 'typed' || role === 'flow';
      return mayBeHost && HOST_LABEL.test(wordsOf(name)) ? 'host' : role;
    });
  }

  /** Takes a line of prose, which ends the list before it and may speak for the next. */
  readLeadIn(text: string) {
    this.#overList = classifyLeadIn(text);
  }

  /** The table may go on under a line between its rows, or another may start, whose hashes may well be files'. */
  leaveRow() {
    this.#isInRow = false;
    if (this.#header)
      this.#header.labels = this.#header.labels.map((label) => (label === 'no-file' ? undefined : label));
  }

  endTable() {
    this.#header = undefined;
  }

  /**
   * Takes a short line that has no value. A PDF's table comes as a line for each cell, so one that `followsCell` may
   * head only some other column, and is not believed if it speaks against the values below it.
   */
  read(text: string, followsCell: boolean) {
    const line = text.trimEnd();
    const delimiter = line.length < LONGEST_ROW ? DELIMITERS.find((each) => line.trim().includes(each)) : undefined;
    const label = delimiter ? undefined : (classifyLeadIn(line) ?? this.#readLabel(line));
    if (NO_VALUE.test(line)) return;
    this.#overList = !followsCell || line.endsWith(':') || callsIndicator(label) ? label : undefined;
    this.#isInRow = text.startsWith('\t') || Boolean(delimiter);
    if (delimiter) this.#readHeader(line, delimiter);
    else if (!this.#isInRow) this.leaveRow();
  }

  /** A row whose value is a file or a mutex has a label in it too, but fewer than its header has. */
  #readHeader(line: string, delimiter: string) {
    // Zeek has its header on the line `#fields`, among other comments.
    if (FILE_OR_PATH.test(line) || /^#(?!fields)[a-z]/.test(line)) return;
    const isOfSections = SECTIONS_HEADER.test(line);
    const labels = splitCells(line.replace(/^#fields\t/, ''), delimiter).map((cell) =>
      isOfSections ? 'no-file' : this.#readLabel(cell),
    );
    const last = this.#header?.labels ?? [];
    if (countLabels(labels) >= (last.length === labels.length ? countLabels(last) : 1))
      this.#header = { delimiter, labels };
  }

  #inTable(line: string, offset: number): Label | undefined {
    const isRow = line.trimEnd().includes('\t');
    const delimiter = isRow ? '\t' : this.#header?.delimiter;
    this.#isInRow ||= isRow;
    if (!delimiter || (delimiter === '\t' && !this.#isInRow) || line.length > LONGEST_ROW) return;
    const cells = splitCells(line.trimEnd(), delimiter);
    const labels = this.#header?.delimiter === delimiter ? this.#header.labels : [];
    if (delimiter === '\t' ? !line.includes('\t') : cells.length !== labels.length) return;
    if (cells.some((cell) => markOf(cell) === 'allowed' && SAYS_BENIGN.test(cell))) return 'allowed';
    const column = splitCells(line.slice(0, offset), delimiter).length - 1;
    const ofColumn = cells.length <= labels.length ? labels[column] : undefined;
    if (ofColumn && ofColumn !== 'main') return ofColumn;
    return this.#readLabel(cells[labels.indexOf('type')] ?? cells[column - 1]) ?? ofColumn;
  }

  /** For the value between two offsets of a line. */
  labelAt({ text }: Line, start: number, end: number, isEntry: boolean): Label | undefined {
    const before = text.slice(Math.max(0, start - LONGEST_LABEL - 8), start);
    if (DNS_RECORD.test(text.slice(end, end + 24)) || DNS_QUESTION.test(before)) return 'host';
    const prefix = /[:=：>]/.test(before.slice(-6)) ? PREFIX.exec(before)?.[1] : undefined;
    const ofPrefix = prefix && this.#readLabel(prefix);
    if (ofPrefix) return ofPrefix;
    if (HOST_WORD.test(before)) return 'host';
    return this.#inTable(text, start) ?? (isEntry && !prefix ? this.#overList : undefined);
  }
}
