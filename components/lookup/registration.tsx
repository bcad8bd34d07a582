// What the registry says: a section of a lookup, and its short form in the popup.

import { isoDay } from '@/utils/base/time';
import { describeUnread } from '@/utils/formats/unread';
import { defangText } from '@/utils/indicators/defang';
import { caveatOn, whyNoRecord } from '@/utils/providers/rdap/describe';
import type { Registration, RegistrationRecord } from '@/utils/providers/rdap/registration';
import { Button, LinkButton } from '../ui/buttons';
import { FailureNotice, Loading } from '../ui/notice';
import { type Fact, Facts, Section } from '../ui/section';
import { Time } from '../ui/time';
import { SampleTag } from '../values/tags';
import { Copyable, Value } from '../values/value';
import { RegistrationOffer } from './registration-offer';
import type { Lookup } from './use-lookup';

const NOT_GIVEN = <span class="soft">Not given</span>;

const words = (text?: string) => text && <Copyable text={text}>{defangText(text)}</Copyable>;

const values = (texts: string[]) => texts.length > 0 && texts.map((text) => <Value key={text} text={text} />);

const date = (at?: number) =>
  at && (
    <Copyable text={isoDay(at)}>
      <Time at={at} /> <span class="soft">{isoDay(at)}</span>
    </Copyable>
  );

/** The facts that the popup has room for, and then the rest. */
function factsOf({ kind, relation }: Registration, record: RegistrationRecord): [main: Fact[], rest: Fact[]] {
  // What could not be read may well have been given.
  const lacking = record.unreadFields ? <span class="soft">Not given, or not readable</span> : NOT_GIVEN;
  const abuse: Fact = ['Abuse contact', values(record.abuseContacts) || lacking];
  const registered = date(record.registeredAt);
  if (kind !== 'domain') {
    const main: Fact[] = [
      ['Network', words(record.network) || lacking],
      ['Range', words(record.range) || lacking],
      ['Country', words(record.country) || lacking],
    ];
    return [main, [['Holder', words(record.holder)], ['Allocated', registered], abuse]];
  }
  const main: Fact[] = [
    [relation === 'itself' ? 'Registered' : 'Parent registered', registered || lacking],
    ['Registered again', date(record.reregisteredAt)],
    ['Registrar', words(record.registrar) || lacking],
  ];
  const rest: Fact[] = [
    ['Changed', date(record.changedAt)],
    ['Expires', date(record.expiresAt)],
    ['Name servers', values(record.nameServers) || lacking],
    ['Status', words(record.statuses.join(', ')) || lacking],
    abuse,
  ];
  // A shared host's age, alone in a summary, would be taken for its tenant's.
  return relation === 'shared-host' ? [[], [...main, ...rest]] : [main, rest];
}

function RecordFacts({ registration, isBrief }: { registration: Registration; isBrief?: boolean }) {
  const record = registration.answer?.record;
  if (!record) return registration.outcome === 'failed' ? null : <p class="soft">{whyNoRecord(registration)}</p>;
  const [main, rest] = factsOf(registration, record);
  const caveat = caveatOn(registration);
  return (
    <>
      {caveat && <p class="small">{caveat}</p>}
      <Facts facts={isBrief ? main : [...main, ...rest]} />
      {record.unreadFields && <p class="soft small">{describeUnread(record.unreadFields)}.</p>}
    </>
  );
}

export function RegistrationSection({ lookup, isBrief }: { lookup: Lookup; isBrief?: boolean }) {
  const { registration, question, isLoading, askNow } = lookup.registry;
  // The lookup already says why nothing is sent.
  if (!question || lookup.failure?.kind === 'withheld') return null;
  if (!registration) return <RegistrationOffer host={lookup.subject} question={question} onTurnedOn={askNow} />;
  const { outcome, answer, failure } = registration;
  return (
    <Section title="Registration" id="registration" aside={answer?.sample && <SampleTag sample />}>
      {isLoading && <Loading>Asking the registry…</Loading>}
      {!isLoading && outcome === 'failed' && <FailureNotice failure={failure} onRetry={askNow} />}
      {(answer || !isLoading) && <RecordFacts registration={registration} isBrief={isBrief} />}
      {!isLoading && !answer && !failure && (
        <div>
          <Button onClick={askNow}>Ask the registry</Button>
        </div>
      )}
      {answer && (
        <p class="soft small">
          From {defangText(answer.server)}, <Time at={answer.at} />
          {/* With a result from the service, the Refresh at the top asks both. */}
          {!lookup.result && (
            <>
              {' · '}
              <LinkButton disabled={isLoading} onClick={askNow}>
                Refresh
              </LinkButton>
            </>
          )}
        </p>
      )}
    </Section>
  );
}
