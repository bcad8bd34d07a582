import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Place } from '@/utils/platform/secrets/place';
import { lookupRoute } from '@/utils/worker/panel/route';
import { FailureNotice, Notice } from '../ui/notice';
import { DecodedFrom } from '../values/decoded-texts';
import { NoSourcesNotice } from '../values/notices';
import { LeftOutLine } from '../values/selection/groups';
import { useGo } from '../workspace/navigation';
import { FingerprintResult } from './holders';
import { LookupBox } from './lookup-box';
import { LookupResult } from './lookup-result';
import { NothingToLookUp } from './nothing-to-look-up';
import { useQuery } from './use-lookup';

interface Props {
  text: string;
  since: number;
  place?: Place;
  /** Shown while there is no text. */
  children: ComponentChildren;
}

export function LookupView({ text, since, place, children }: Props) {
  const go = useGo();
  const { value: query, failure } = useQuery(text);
  const values = query?.values;
  const isMany = (values?.length ?? 0) > 1;
  const value = isMany ? undefined : values?.[0];
  useEffect(() => {
    if (isMany) go({ view: 'bulk', text, place }, true);
  }, [isMany, text, place, go]);

  return (
    <>
      <h1 class="unseen">Lookup</h1>
      <LookupBox text={text.slice(0, 2000)} onLookUp={(typed) => go(lookupRoute(typed))} />
      <FailureNotice failure={failure} />
      {values && !isMany && <DecodedFrom text={text} isOpen={!value} />}
      {/* Only the checklist can show what a text has besides the value that is looked up. */}
      {query && !isMany && (
        <LeftOutLine count={query.leftOut} isShown={false} onToggle={() => go({ view: 'bulk', text, place })} />
      )}
      {value?.grounds?.group === 'doubtful' && (
        <Notice tone="warning">This value is in doubt: {value.grounds.reason}.</Notice>
      )}
      {value && <LookupResult key={value.indicator.value} value={value} text={text} since={since} place={place} />}
      {text && values?.length === 0 && (
        <NothingToLookUp text={text}>
          {(fingerprint) => <FingerprintResult key={fingerprint.value} fingerprint={fingerprint} />}
        </NothingToLookUp>
      )}
      {!text && (
        <>
          <NoSourcesNotice />
          {children}
        </>
      )}
    </>
  );
}
