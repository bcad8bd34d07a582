// The hover card's contents. This loads into a page, so it is plain DOM and imports no other component.
//
// `window.find` searches closed shadow roots, so a page could read the card word by word. It passes over inert text.
// So does a screen reader, which is given the same words in attributes.
import type { Card } from '@/utils/page/card';

const FEEDBACK_SHOWS = 1500;

/** With its namespace, so that it is HTML in an XML document too. */
export function element(tag: string, className = '', ...children: (Node | string)[]): HTMLElement {
  const made = document.createElementNS('http://www.w3.org/1999/xhtml', tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const unfindable = (made: HTMLElement) => Object.assign(made, { inert: true });

/** The brackets around a defanged dot, colon or at-sign recede. */
const withFaintBrackets = (defanged: string) =>
  defanged
    .split(/(\[(?=[.:@]\])|(?<=\[[.:@])\])/)
    .map((piece, at) => (at % 2 ? element('span', 'fang', piece) : piece));

function label(button: HTMLElement, text: string) {
  button.replaceChildren(unfindable(element('span', '', text)));
  button.ariaLabel = text;
}

function copyByCommand(text: string): boolean {
  let isFilled = false;
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopImmediatePropagation();
    isFilled = true;
  };
  window.addEventListener('copy', fill, true);
  const isCopied = document.execCommand('copy');
  window.removeEventListener('copy', fill, true);
  return isCopied && isFilled;
}

/** Gives whether it worked. A page over plain HTTP has no `navigator.clipboard`, and a page's policy can forbid it. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The command throws in a document that is not HTML.
    return !(document instanceof XMLDocument) && copyByCommand(text);
  }
}

export interface CardActions {
  onEnrich(): void;
  /** Opens the link with this number, or else all of them. */
  onOpen(link?: number): void;
}

/** The buttons have no listeners, since their events are kept from the page and so never reach them. */
export function cardView(
  { title, tags, value, defanged, answers, rows, links }: Card,
  { onEnrich, onOpen }: CardActions,
) {
  const actions = new Map<Element, () => void>();

  function button(text: string, act: (button: HTMLElement) => void) {
    const made = element('button');
    label(made, text);
    actions.set(made, () => act(made));
    return made;
  }

  const copyButton = (text: string, copied: string) =>
    button(text, async (made) => {
      label(made, (await copy(copied)) ? 'Copied' : 'Not copied');
      setTimeout(() => label(made, text), FEEDBACK_SHOWS);
    });

  const footer = element('footer', '', button('Enrich', onEnrich), copyButton('Copy', value));
  if (defanged !== value) footer.append(copyButton('Copy defanged', defanged));

  const lead = links.length ? 'Open in' : 'This value is not opened in other tools.';
  const openIn = element('nav', '', unfindable(element('span', '', lead)));
  openIn.ariaLabel = lead;
  openIn.append(...links.map((name, at) => button(name, () => onOpen(at))));
  if (links.length > 1) openIn.append(button('Open all', () => onOpen()));

  const top = element(
    'div',
    '',
    element('header', '', ...tags.map(([text, tone]) => element('b', tone, text)), element('span', '', 'Spoor')),
    element('code', '', ...withFaintBrackets(defanged)),
  );
  const lines = answers?.lines ?? [];
  // The list itself scrolls, which nothing inert does.
  const said = element(
    'ul',
    answers?.hasFixedRoom ? 'fixed' : '',
    ...lines.map(([name, text, isTelling]) =>
      unfindable(element('li', isTelling ? 'telling' : '', element('strong', '', `${name}: `), text)),
    ),
  );
  const facts = element(
    'dl',
    '',
    ...rows.flatMap(([name, text]) => [element('dt', '', name), element('dd', '', text)]),
  );
  const view = Object.assign(element('div', '', unfindable(top), said, unfindable(facts), footer, openIn), {
    role: 'dialog',
    ariaLabel: title,
    ariaDescription: [
      ...tags.map(([text]) => text),
      ...[...lines, ...rows].map(([name, text]) => `${name}: ${text}`),
    ].join('. '),
  });
  return { view, actions };
}
