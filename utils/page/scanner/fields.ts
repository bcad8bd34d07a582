// Fields and editors.
import { beingTypedIn, focusedIn, windowOf } from './nodes';

export type Field = HTMLTextAreaElement | HTMLInputElement;

/** A control whose text is its `value`. Never a password. */
export const isField = (node: Node, name = (node as Element).localName): node is Field =>
  name === 'textarea' || (name === 'input' && /^(?:text|search|url|email)$/.test((node as HTMLInputElement).type));

/** Ace and Monaco keep a transparent or tiny field for the keyboard, with a copy of some of their text. */
function isKeyboardField(field: HTMLElement) {
  const { opacity, width } = windowOf(field).getComputedStyle(field);
  return opacity === '0' || (width.endsWith('px') && Number.parseFloat(width) <= 2);
}

export const isReadField = (element: Element, name: string): element is Field =>
  isField(element, name) && !beingTypedIn.has(element) && !isKeyboardField(element);

/** The editable region or text area that has the focus, unless it only shows text. */
export function editorInUse(document: Document): Element | undefined {
  const focused = focusedIn(document) as HTMLElement | null;
  if (!focused || focused.ariaReadOnly === 'true' || isKeyboardField(focused)) return;
  return focused.isContentEditable || focused.localName === 'textarea' ? focused : undefined;
}

export function selectedText(document: Document): string {
  const field = focusedIn(document);
  const inField = field && isField(field) && field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
  return inField || String(document.getSelection() ?? '');
}

/** Focusing the field is what scrolls it to the selection. */
export function selectInField(field: Field, { startOffset, endOffset }: StaticRangeInit) {
  // A field for an e-mail address has no selection.
  if (field.selectionStart === null) return;
  field.setSelectionRange(startOffset, startOffset);
  field.focus();
  field.setSelectionRange(startOffset, endOffset);
}
