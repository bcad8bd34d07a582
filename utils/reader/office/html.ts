// HTML as readable text. The parser builds no DOM, so nothing can load or run. Tooltips and `data-` attributes are not
// read. Style sheets are not applied, so two values that only a style keeps apart are read as one word.

import { Parser } from 'htmlparser2';
import { fail } from '../../base/failure';
import { MARKUP_NESTING } from '../../formats/file';
import { canonicalHost } from '../../indicators/canonical';
import { decodeBytes } from '../../indicators/encodings';
import type { Part, PartLink, Span, TargetKind } from '../part';
import { type Gap, TextWriter } from './text-writer';

export const IN_SCRIPTS = "in the page's scripts and comments";

interface Target {
  kind: TargetKind;
  target: string;
}

const KINDS = new Map<string, TargetKind>([
  ['img', 'image'],
  ['image', 'image'],
  ['script', 'script'],
  ['iframe', 'frame'],
  ['frame', 'frame'],
  ['embed', 'frame'],
  ['object', 'frame'],
  ['link', 'resource'],
  ['use', 'resource'],
]);

const REFRESH = /^[\s\d.]*[;,\s](?:\s*url\s*=)?\s*['"]?([^'"]+)/i;
const IN_STYLE = /(?:url\(\s*['"]?|@import\s*['"])([^'"()\s]+)/gi;

const targetsInStyle = (css: string): Target[] =>
  [...css.matchAll(IN_STYLE)].map(([, target = '']) => ({ kind: 'resource', target }));

/** The addresses that an element leads to, or would load. */
function findTargets(name: string, attributes: Record<string, string | undefined>): Target[] {
  const { href = attributes['xlink:href'], src, srcset, data, action, formaction, background, poster } = attributes;
  const kind = KINDS.get(name);
  const isRefresh = attributes['http-equiv']?.toLowerCase() === 'refresh';
  const found: [TargetKind, string | undefined][] = [
    [kind ?? 'link', name === 'base' ? undefined : href],
    [kind ?? 'resource', src ?? (name === 'object' ? data : undefined)],
    ['image', background ?? poster ?? srcset?.trim().split(/,?\s/, 1)[0]],
    ['form', action ?? formaction],
    ['refresh', isRefresh ? REFRESH.exec(attributes.content ?? '')?.[1] : undefined],
  ];
  return [
    ...found.flatMap(([kind, target]) => (target ? { kind, target } : [])),
    ...targetsInStyle(attributes.style ?? ''),
  ];
}

/** Stands in for the page's own address, which a file does not have. */
const NOWHERE = 'https://nowhere.invalid/';

/** A message has no address of its own, so a mail program takes what is before the first slash for a host. */
function withScheme(found: Target): Target {
  const [, host] = /^\s*([\w.-]+\.[\w-]+)(?::\d+)?(?:[/?#]|\s*$)/.exec(found.target) ?? [];
  return host && canonicalHost(host) ? { ...found, target: `http://${found.target.trim()}` } : found;
}

/** Where a browser would go. Nothing, for a place within the page or its site, and for a picture that it carries. */
function resolveTarget({ kind, target }: Target, base = NOWHERE): string | undefined {
  // Windows opens `\\host\share` as a share, and a mail program takes `www.` for the start of a host.
  const written = target
    .trim()
    .replace(/^(?=\\\\)/, 'file:')
    .replace(/^(?=www\.[^/]+\.)/i, base === NOWHERE ? 'http://' : '');
  if (written.startsWith('#') || (kind !== 'link' && /^(?:cid:|data:(?:image|font)\/)/i.test(written))) return;
  // An ordinary address is kept as it is written, so that a look-alike name is not turned into punycode.
  if (/^https?:\/\/[^\s\\/][^\s\\]*$/i.test(written)) return written;
  const address = (URL.parse(written) ?? URL.parse(written, URL.parse(base, NOWHERE) ?? NOWHERE))?.href;
  return address?.startsWith(NOWHERE) ? undefined : address;
}

/** Only the kind `link` covers text. */
type HtmlLink = PartLink & Target;

export interface HtmlPart extends Part {
  links: HtmlLink[];
  /** The source of its scripts, event handlers and comments, which is no part of `text`. */
  code: string;
  /** Those that it carries within itself, in Base64. */
  pictures: string[];
  /** The blocks of its text that are surely not displayed. */
  unseen: Span[];
}

export const pictureOf = (base64: string) => new Blob([decodeBytes(base64.replace(/[^\w+/-]/g, ''))]);

const parting = (gap: Gap, names: string) => names.split(' ').map((name) => [name, gap] as const);

const GAPS = new Map([
  ...parting('\n\n', 'p h1 h2 h3 h4 h5 h6 title pre blockquote table ul ol dl hr figure article section'),
  ...parting('\n', 'br div caption figcaption header footer main nav aside address center form fieldset'),
  ...parting('\n', 'legend details summary dialog option textarea noscript template iframe body xmp text'),
  ...parting('\t\n', 'tr li dt dd'),
  ...parting('\t', 'td th'),
  ...parting(' ', 'button input select label sup rt'),
]);

/** Every relative link repeats the base. */
const LONGEST_BASE = 2000;
const KEEPS_WHITE_SPACE = ['pre', 'textarea', 'xmp'];
const HIDING_STYLE = /display\s*:\s*none|font-size\s*:\s*0(?![.\d])/i;
const NOT_DISPLAYED = /(?:^|;)\s*display\s*:\s*none(?!.*display)/is;
/** Only such a rule in a style sheet outweighs an element's own style. */
const MAY_DISPLAY = /display\s*:(?!\s*none)[^;}"]{0,40}!\s*important/i;
const CONDITIONAL_COMMENT = /^\[if [^\]]*\]>/i;

interface Element {
  name: string;
  keepsWhiteSpace?: boolean;
  /** It is hidden within a line, perhaps in the middle of a value. */
  isAside?: boolean;
  /** For a block that is not displayed, where its text starts. */
  unseenFrom?: number;
  /** For a script or a style sheet. */
  source?: string;
  endLink?: () => void;
  /** Of the cell that it is in, and for a row, how many cells it has had. */
  column: number;
  cells?: number;
}

class HtmlReader {
  readonly writer = new TextWriter<HtmlLink>();
  readonly code: string[] = [];
  readonly pictures: string[] = [];
  readonly unseen: Span[] = [];
  readonly #open: Element[] = [];
  #base?: string;
  #isInComment = false;
  /** Hidden words follow their line, so that the rest of it reads as it would on the screen. */
  #aside = '';

  constructor(private readonly isMail: boolean) {}

  read(html: string) {
    const parser = new Parser({
      onopentag: (name, attributes) => this.#enter(name, attributes),
      ontext: (text) => this.#text(text),
      onclosetag: (name) => this.#leave(name),
      oncomment: (comment) => this.#comment(comment),
    });
    parser.end(html);
    this.#part('\n');
  }

  #part(gap: Gap = '') {
    this.writer.gap(gap);
    if (!gap.includes('\n') || !this.#aside) return;
    this.writer.write(this.#aside.replace(/\s+/g, ' ').trim());
    this.writer.gap(gap);
    this.#aside = '';
  }

  #link(found: Target, element?: Element) {
    const picture = /^\s*data:image\/(?!svg)[\w.-]+;base64,(.+)/is.exec(found.target)?.[1];
    if (picture) this.pictures.push(picture);
    const target = resolveTarget(this.isMail && !this.#base ? withScheme(found) : found, this.#base);
    if (!target) return;
    if (element?.name === 'a' && found.kind === 'link') element.endLink = this.writer.link({ ...found, target });
    else this.writer.mark({ ...found, target });
  }

  #enter(name: string, attributes: Record<string, string>) {
    if (this.#open.length === MARKUP_NESTING) fail('too-deep', 'The HTML', MARKUP_NESTING);
    const [parent, gap] = [this.#open.at(-1), GAPS.get(name)];
    const isHidden = 'hidden' in attributes || HIDING_STYLE.test(attributes.style ?? '');
    const element: Element = {
      name,
      column: parent?.column ?? 0,
      keepsWhiteSpace: parent?.keepsWhiteSpace || KEEPS_WHITE_SPACE.includes(name),
      isAside: !gap && name !== 'a' && (parent?.isAside || isHidden),
      unseenFrom: gap && NOT_DISPLAYED.test(attributes.style ?? '') ? this.writer.text.length : undefined,
      source: name === 'script' || name === 'style' ? '' : undefined,
    };
    if (!this.isMail && parent && (name === 'td' || name === 'th')) {
      element.column = parent.cells ?? 0;
      parent.cells = element.column + 1;
    }
    this.#open.push(element);
    this.writer.column = element.column;
    // A second line break in a row leaves a blank line.
    this.#part(name === 'br' && this.writer.isAtLineStart ? '\n\n' : gap);
    if (name === 'base') this.#base ??= attributes.href?.slice(0, LONGEST_BASE);
    // As in a browser, a link ends at the next anchor, even if that one leads nowhere.
    if (name === 'a') this.#open.findLast((open) => open.name === 'a' && open !== element)?.endLink?.();
    for (const target of findTargets(name, attributes)) this.#link(target, element);
    if (name === 'input') this.writer.write(attributes.value ?? '');
    for (const [key, value] of Object.entries(attributes)) if (/^(?:on|srcdoc$)/.test(key)) this.code.push(value);
  }

  #text(text: string) {
    const element = this.#open.at(-1);
    if (element?.source !== undefined) element.source += text;
    else if (element?.isAside) this.#aside += text;
    else if (element?.keepsWhiteSpace) this.writer.write(text.replace(/\r\n?/g, '\n'));
    else {
      if (/^\s/.test(text)) this.writer.gap(' ');
      this.writer.write(text.trim().replace(/\s+/g, ' '));
      if (/\s$/.test(text)) this.writer.gap(' ');
    }
  }

  #leave(name: string) {
    // A tag that the file cuts short is closed without having been opened.
    if (this.#open.at(-1)?.name !== name) return;
    const element = this.#open.pop();
    this.writer.column = this.#open.at(-1)?.column ?? 0;
    element?.endLink?.();
    if (element?.unseenFrom !== undefined)
      this.unseen.push({ start: element.unseenFrom, end: this.writer.text.length });
    if (name === 'script') this.code.push(element?.source ?? '');
    if (name === 'style') for (const target of targetsInStyle(element?.source ?? '')) this.#link(target);
    if (element?.isAside && !this.#open.at(-1)?.isAside) this.#aside += ' ';
    this.#part(GAPS.get(name));
  }

  /** Outlook shows what a conditional comment holds, so its links count. */
  #comment(comment: string) {
    if (this.#isInComment || !CONDITIONAL_COMMENT.test(comment)) return void this.code.push(comment);
    const inner = new HtmlReader(this.isMail);
    inner.#isInComment = true;
    inner.read(comment.replace(CONDITIONAL_COMMENT, ''));
    for (const { kind, target } of inner.writer.links) this.writer.mark({ kind, target });
    this.code.push(inner.writer.text, inner.code.join('\n'));
  }
}

/** Hidden text is kept. Blocks and cells are apart, and inline elements are joined. A mail's tables are its layout, so it keeps no columns. */
export function readHtml(html: string, { isMail = false } = {}): HtmlPart {
  const reader = new HtmlReader(isMail);
  reader.read(html);
  const code = reader.code.map((source) => source.trim()).filter(Boolean);
  const { writer, pictures, unseen } = reader;
  return {
    text: writer.text,
    links: writer.links,
    code: code.join('\n'),
    pictures,
    unseen: MAY_DISPLAY.test(html) ? [] : unseen,
  };
}
