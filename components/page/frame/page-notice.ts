// A line in a corner of the page, for when the worker cannot be asked and so has no way to say anything itself.

import { element } from './card-view';

const ID = 'spoor-notice';

let wasShown = false;

/** It may be that of an earlier script, which a reload of the extension has ended. */
export const removePageNotice = () => document.getElementById(ID)?.remove();

/** Shows once, until a click or Escape. */
export function showPageNotice(text: string) {
  if (wasShown) return;
  wasShown = true;
  const notice = Object.assign(element('div', '', text), { id: ID, role: 'alert', onclick: removePageNotice });
  document.documentElement.append(notice);
}
