import { useMemo } from 'preact/hooks';
import { counted, formatCount } from '@/utils/base/wording';
import { DECODED, type Decoding, readEncoded } from '@/utils/indicators/decoded';
import { defangText } from '@/utils/indicators/defang';
import { CopyButton } from '../ui/buttons';
import { Notice } from '../ui/notice';
import './references.css';
import { CornerDownRight } from 'lucide-preact';

const MOST_SHOWN = 20;
const LONGEST_SHOWN = 20_000;

/** What the Base64 in a document holds, layer by layer, and whether any was beyond us. */
export function DecodedTexts({ decodings, isOpen }: { decodings: Decoding[]; isOpen?: boolean }) {
  const texts = [...new Set(decodings.map(({ text }) => text))].filter(Boolean);
  return (
    <>
      {decodings.some(({ hasUnreadLayer }) => hasUnreadLayer) && (
        <Notice tone="warning">
          An encoded layer was left unread, because it is compressed, scrambled or more than three deep. It may hold
          more indicators.
        </Notice>
      )}
      {texts.length > 0 && (
        <details class="references decoded small" open={isOpen}>
          <summary>{counted(texts.length, 'decoded text')}</summary>
          <div>
            {texts.slice(0, MOST_SHOWN).map((text) => (
              <div key={text} class="line top">
                <pre class="mono grow">
                  {defangText(text.slice(0, LONGEST_SHOWN))}
                  {text.length > LONGEST_SHOWN && '…'}
                </pre>
                <CopyButton label="Copy the decoded text" text={() => text} />
              </div>
            ))}
            {texts.length > MOST_SHOWN && <p class="soft">and {formatCount(texts.length - MOST_SHOWN)} more</p>}
          </div>
        </details>
      )}
    </>
  );
}

/** The same for a text that the user gave. */
export function DecodedFrom({ text, isOpen }: { text: string; isOpen?: boolean }) {
  const decodings = useMemo(() => readEncoded(text).decodings, [text]);
  return <DecodedTexts decodings={decodings} isOpen={isOpen} />;
}

/** Says why a value is nowhere to be seen in the text that it came from. */
export function DecodedNote({ of: { isDecoded } }: { of: { isDecoded?: boolean } }) {
  if (!isDecoded) return null;
  return (
    <p class="line small soft">
      <CornerDownRight size={11} />
      {DECODED}
    </p>
  );
}
