// Walks through one XML part of an Office file. No entity that the file declares is expanded.

import { Parser } from 'saxen';
import { fail } from '../base/failure';
import { MARKUP_NESTING } from './file';

export type Attributes = Record<string, string | undefined>;

/** Names come without their prefix, and texts come decoded. */
export interface Visitor {
  open?(name: string, attributes: Attributes, inside: string): void;
  /** `inside` is the element that holds the text. */
  text?(text: string, inside: string): void;
  close?(name: string): void;
}

const ROOT = /<(?:[\w.-]+:)?([\w.-]+)/;

/** A part is told by its root element, since each program names its files differently. */
export const findRootName = (xml: string) => ROOT.exec(xml)?.[1] ?? '';

/** The links of `sheets/a.xml` are in `sheets/_rels/a.xml.rels`. */
export const findOwningPart = (name: string) => name.replace(/_rels\/([^/]+)\.rels$/, '$1');

/** A file chooses its own prefixes, so `r:id` is asked for as `id`. */
const unprefixed = (name: string) => name.slice(name.indexOf(':') + 1);

export function walkPart(xml: string, visitor: Visitor) {
  const open: string[] = [];
  const parser = new Parser();
  parser.on('openTag', (written, attributes, decode) => {
    const name = unprefixed(written);
    const raw = attributes() || {};
    const decoded: Attributes = {};
    for (const key in raw) if (!key.startsWith('xmlns')) decoded[unprefixed(key)] = decode(raw[key] ?? '');
    if (open.length === MARKUP_NESTING) fail('too-deep', 'The XML in this file', MARKUP_NESTING);
    visitor.open?.(name, decoded, open.at(-1) ?? '');
    open.push(name);
  });
  parser.on('text', (text, decode) => visitor.text?.(decode(text), open.at(-1) ?? ''));
  parser.on('cdata', (text) => visitor.text?.(text, open.at(-1) ?? ''));
  parser.on('closeTag', () => {
    const name = open.pop() ?? '';
    visitor.close?.(name);
  });
  parser.on('error', () => fail('damaged', 'its XML cannot be read'));
  parser.parse(xml.trim());
}

export interface Relationship {
  id: string;
  /** The end of its type's address, such as `hyperlink`. */
  type: string;
  target: string;
  isExternal: boolean;
}

export function relationshipsIn(xml: string): Relationship[] {
  const all: Relationship[] = [];
  walkPart(xml, {
    open(_name, { Id: id = '', Type: address = '', Target: target, TargetMode: mode }) {
      const type = address.slice(address.lastIndexOf('/') + 1);
      if (target) all.push({ id, type, target, isExternal: mode === 'External' || type === 'hyperlink' });
    },
  });
  return all;
}

/** Office stores what follows a link's `#` apart from the rest. */
export const withFragment = (target: string, fragment?: string) => (fragment ? `${target}#${fragment}` : target);
