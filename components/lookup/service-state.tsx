import { isHash } from '@/utils/indicators/indicator';
import { FailureNotice, Loading, Notice } from '../ui/notice';
import { Time } from '../ui/time';
import type { Lookup } from './use-lookup';

/** Why there is no result from the service, or no new one. */
export function ServiceState({ lookup: { subject, result, failure, isLoading, retry } }: { lookup: Lookup }) {
  if (isHash(subject)) return <p class="soft small">The service does not enrich hashes, so nothing was sent.</p>;
  if (isLoading) return <Loading>Asking the service…</Loading>;
  return (
    <>
      <FailureNotice failure={failure} onRetry={retry} />
      {failure && result && (
        <p class="soft small">
          This is the result that was fetched <Time at={result.at} />.
        </p>
      )}
      {result && !result.enrichment && (
        <Notice>
          {subject.type === 'domain'
            ? 'The service has no data on this name. That says nothing either way.'
            : 'The service has no data on this address, or has no address lookup at all. That says nothing either way.'}
        </Notice>
      )}
    </>
  );
}
