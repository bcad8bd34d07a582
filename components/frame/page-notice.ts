// A line in a corner of the page, for when the worker cannot be asked and so has no way to say anything itself.

import { element } from './card-view';

const STYLE =
  'inset:auto 12px 12px auto;max-width:320px;padding:10px 12px;border:1px solid #7a4d00;border-radius:6px;' +
  'background:#fdf3dc;color:#18212a;font:13px/1.45 system-ui;cursor:pointer';

let isShown = false;

/** Shows once. It goes on a click, or when `signal` aborts. */
export function showPageNotice(text: string, signal: AbortSignal) {
  if (isShown) return;
  isShown = true;
  const host = element('div');
  const notice = Object.assign(element('div', '', text), { popover: 'manual', role: 'alert', style: STYLE });
  host.attachShadow({ mode: 'closed' }).append(notice);
  document.documentElement.append(host);
  notice.showPopover();
  notice.addEventListener('click', () => host.remove());
  signal.addEventListener('abort', () => host.remove());
}
