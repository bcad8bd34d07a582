// The addresses that an HTML element leads to, or would load.

export type TargetKind = 'link' | 'image' | 'form' | 'frame' | 'script' | 'refresh' | 'resource';

export interface Target {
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

export const targetsInStyle = (css: string): Target[] =>
  [...css.matchAll(IN_STYLE)].map(([, target = '']) => ({ kind: 'resource', target }));

export function findTargets(name: string, attributes: Record<string, string | undefined>): Target[] {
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

/** Where a browser would go. Nothing, for a place within the page or its site, and for a picture that it carries. */
export function resolveTarget({ kind, target }: Target, base = NOWHERE): string | undefined {
  // Windows opens `\\host\share` as a share, and a mail program takes `www.` for the start of a host.
  const written = target
    .trim()
    .replace(/^(?=\\\\)/, 'file:')
    .replace(/^(?=www\.[^/]+\.)/i, base === NOWHERE ? 'http://' : '');
  if (written.startsWith('#') || (kind !== 'link' && /^(?:cid:|data:(?:image|font)\/)/i.test(written))) return;
  // An ordinary address is kept as it is written, so that a look-alike name is not turned into punycode.
  if (/^https?:\/\/[^\s\\/][^\s\\]*$/i.test(written)) return written;
  const from = URL.canParse(base, NOWHERE) ? new URL(base, NOWHERE) : NOWHERE;
  const against = URL.canParse(written) ? undefined : from;
  const address = URL.canParse(written, against) ? new URL(written, against).href : undefined;
  return address?.startsWith(NOWHERE) ? undefined : address;
}
