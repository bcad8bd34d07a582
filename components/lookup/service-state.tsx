import { isHash, isRange } from '@/utils/indicators/indicator';
import { hasEvidence } from '@/utils/providers/sections/emptiness';
import { Button, LinkButton } from '../ui/buttons';
import { FailureNotice, Loading, Notice } from '../ui/notice';
import { Time } from '../ui/time';
import { KeyHint } from '../values/key-hint';
import { useWorkspace } from '../workspace/workspace';
import type { Lookup } from './use-lookup';

/** Why there is no result from the service, or no new one. */
export function ServiceState({
  lookup: { subject, result, failure, isLoading, isKeyless, retry, refresh, cancel },
}: {
  lookup: Lookup;
}) {
  const { history, policy } = useWorkspace();
  const isInCase = Boolean(history.id.caseId);
  if (isHash(subject)) return <p class="soft small">The service does not enrich hashes, so nothing was sent.</p>;
  if (isRange(subject)) return <p class="soft small">The service does not enrich ranges, so nothing was sent.</p>;
  const showsKept = isInCase && result && !failure;
  if (isKeyless && !showsKept && failure?.kind !== 'withheld')
    return <KeyHint adds="what the service has seen of this host" />;
  if (isLoading)
    return (
      <Loading>
        {policy.isUnknown ? 'Waiting to ask the service…' : 'Asking the service…'}{' '}
        <LinkButton onClick={cancel}>Cancel</LinkButton>
      </Loading>
    );
  if (failure?.kind === 'cancelled') {
    return (
      <Notice>
        <p>You cancelled this lookup.{result && ' This is the earlier result.'}</p>
        {!result && <Button onClick={refresh}>Ask the service</Button>}
      </Notice>
    );
  }
  if (!result && !failure) {
    return (
      <Notice>
        <p>{isInCase ? 'The case keeps no result for this yet.' : 'No result is stored for this.'}</p>
        <Button onClick={refresh}>Ask the service</Button>
      </Notice>
    );
  }
  return (
    <>
      <FailureNotice failure={failure} onRetry={retry} />
      {failure && result && (
        <p class="soft small">
          This is the result that was fetched <Time at={result.at} />.
        </p>
      )}
      {result && !hasEvidence(subject, result.enrichment) && !result.enrichment?.unread && (
        <Notice>
          The service has no data on this {subject.type === 'domain' ? 'name' : 'address'}
          {subject.type !== 'domain' && !result.enrichment && ', or has no address lookup at all'}. That says nothing
          either way.
        </Notice>
      )}
    </>
  );
}
