// What a page shows, or says that it has, that is no text to us.
import type { Gap } from './gaps';
import { windowOf } from './nodes';

/** A chart is not worth a warning. A terminal or a document that is drawn on a canvas fills most of the window. */
const LARGE_SHARE = 0.5;

/** What stands for the missing lines in CodeMirror, and the scroll bars of Ace and Monaco. */
const EDITOR_SIGNS = /\bcm-gap\b|\bace_scrollbar-v\b|\beditor-scrollable\b/;

export function gapOfDocument({ contentType }: Document): Gap | undefined {
  if (contentType.includes('pdf')) return 'pdf';
  if (/^(?:image|video|audio)\/(?!svg)/.test(contentType)) return 'picture';
}

/** A quick test. Whether it is a gap at the moment depends on its size and contents, which `gapOfElement` looks at. */
export const mayBeGap = (element: Element, name: string) =>
  name === 'div' || name === 'table'
    ? element.hasAttribute('aria-rowcount') || EDITOR_SIGNS.test(element.className)
    : name === 'canvas' || name === 'embed' || name === 'object';

function hasUndrawnRows(element: Element) {
  if (element.ariaRowCount) return Number(element.ariaRowCount) > element.querySelectorAll('tr, [role=row]').length;
  const lines = element.querySelector('.view-lines, .ace_scrollbar-inner');
  return !lines || lines.clientHeight > element.clientHeight;
}

export function gapOfElement(element: Element): Gap | undefined {
  const { localName, type, src, data } = element as HTMLEmbedElement & HTMLObjectElement;
  // One that holds a web page or a drawing is a frame, and is read as such.
  if (localName === 'embed' || localName === 'object') return /pdf/i.test(type || src || data) ? 'pdf' : undefined;
  if (localName !== 'canvas') return hasUndrawnRows(element) ? 'rows' : undefined;
  const { innerWidth, innerHeight } = windowOf(element);
  const isLarge = element.clientWidth * element.clientHeight > LARGE_SHARE * innerWidth * innerHeight;
  return isLarge && innerWidth > 0 ? 'picture' : undefined;
}
