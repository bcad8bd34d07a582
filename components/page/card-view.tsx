// The hover card's contents. This loads into every page, so it imports no other component.
import { Fragment } from 'preact';
import { useState } from 'preact/hooks';
import type { Card } from '@/utils/page/card';

/** Pages served over plain HTTP have no `navigator.clipboard`. */
async function copy(text: string) {
  if (isSecureContext && window === window.top) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener('copy', fill, { capture: true, once: true });
  document.execCommand('copy');
}

export function CardView({ card, onEnrich }: { card: Card; onEnrich: () => void }) {
  const [copied, setCopied] = useState('');
  const button = (label: string, act: () => void) => (
    <button type="button" onClick={(event) => event.isTrusted && act()}>
      {copied === label ? 'Copied' : label}
    </button>
  );
  const copyButton = (label: string, text: string) => button(label, () => copy(text).then(() => setCopied(label)));
  return (
    <div role="dialog" aria-label="Spoor: known indicator">
      <header>
        <b class="known">Known</b>
        <b>{card.type}</b>
        {card.sample && <b class="sample">Sample data</b>}
        <span>Spoor</span>
      </header>
      <code>{card.defanged}</code>
      <dl>
        {card.rows.map(([label, text]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </Fragment>
        ))}
      </dl>
      <footer>
        {button('Enrich', onEnrich)}
        {copyButton('Copy', card.value)}
        {card.defanged !== card.value && copyButton('Copy defanged', card.defanged)}
      </footer>
    </div>
  );
}
