import { counted } from '@/utils/base/wording';
import type { Sheet } from '@/utils/reader/mail/sheet';
import { Section } from '../../ui/section';
import { Time } from '../../ui/time';
import { MailText } from './mail-text';

export function Relays({ relays, relayCount }: Pick<Sheet, 'relays' | 'relayCount'>) {
  if (relayCount === 0) return null;
  const earlier = relayCount - relays.length;
  const hasClaims = relays.some(({ side }) => side === 'sending');
  return (
    <Section
      title="Relays"
      aside={hasClaims ? 'First to last. A sender can forge those before the handover.' : 'First to last'}
    >
      {earlier > 0 && <p class="soft small">{counted(earlier, 'earlier relay')} can be seen under All headers.</p>}
      <ol class="mail-relays">
        {relays.map(({ from, fromPart, by, byPart, protocol, at, side }) => (
          <li key={byPart} class={side}>
            <div class="grow">
              {from && (
                <p>
                  <span class="soft">from </span>
                  <MailText of={fromPart} class="mono" />{' '}
                  {side === 'handover' && (
                    <span class="tag accent" title="Here the message came in from outside, as far as the headers tell.">
                      Handover
                    </span>
                  )}
                </p>
              )}
              <p>
                <span class="soft">by </span>
                <MailText of={byPart} class="mono" otherwise={by ? undefined : 'an unnamed server'} />
                {protocol && <span class="soft"> with {protocol}</span>}
              </p>
            </div>
            <span class="soft">{at && <Time at={at} exact />}</span>
          </li>
        ))}
      </ol>
    </Section>
  );
}
