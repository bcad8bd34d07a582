import { ScanSearch, SearchX } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { lookupRoute } from '@/utils/route';
import { NoSourcesNotice } from '../feed/feed-status';
import { Empty, FailureNotice } from '../ui/notice';
import { useGo } from '../ui/workspace';
import { LookupBox } from './lookup-box';
import { LookupResult } from './lookup-result';
import { useQuery } from './use-lookup';

export const NothingToLookUp = () => (
  <Empty icon={SearchX} title="No indicator in that text">
    Spoor looks up domains, IP addresses, URLs, e-mail addresses and hashes, defanged or not.
  </Empty>
);

export function LookupView({ text, since }: { text: string; since: number }) {
  const go = useGo();
  const { value: values, failure } = useQuery(text);
  const isMany = (values?.length ?? 0) > 1;
  const value = isMany ? undefined : values?.[0];
  useEffect(() => {
    if (isMany) go({ view: 'bulk', text }, true);
  }, [isMany, text, go]);

  return (
    <>
      <h1 class="unseen">Lookup</h1>
      <LookupBox text={text.slice(0, 2000)} onLookUp={(typed) => go(lookupRoute(typed))} />
      <FailureNotice failure={failure} />
      {value && <LookupResult key={value.indicator.value} value={value} since={since} />}
      {text && values?.length === 0 && <NothingToLookUp />}
      {!text && (
        <>
          <NoSourcesNotice />
          <Empty icon={ScanSearch} title="Look something up">
            Type or paste a value above, or right-click one on any page and choose "Enrich with Spoor".
          </Empty>
        </>
      )}
    </>
  );
}
