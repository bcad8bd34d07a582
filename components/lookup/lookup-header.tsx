// The top of a lookup, in the panel and in the popup.

import { Brackets } from 'lucide-preact';
import { defang } from '@/utils/indicators/defang';
import { isHash, isRange, TYPE_LABELS } from '@/utils/indicators/indicator';
import type { Assessed } from '@/utils/matching/candidates';
import { whyMuted } from '@/utils/matching/muting';
import { hasEvidence } from '@/utils/providers/sections/enrichment';
import { Button, CopyButton, LinkButton } from '../ui/buttons';
import { FailureNotice, Loading, Notice } from '../ui/notice';
import { Time } from '../ui/time';
import { DecodedNote } from '../values/decoded-texts';
import { Defanged } from '../values/defanged';
import { ListedIn } from '../values/listing-line';
import { Coverage, KeyHint } from '../values/notices';
import { SampleTag, StatusTag } from '../values/tags';
import { WrapperChain } from '../values/value';
import { VerdictPicker } from '../values/verdict-picker';
import { useWorkspace } from '../workspace/workspace';
import { Answers } from './answers';
import { changesInBrief } from './differences';
import type { Lookup } from './use-lookup';

export function LookupHeader({
  value,
  lookup,
  onChanges,
}: {
  value: Assessed;
  lookup: Lookup;
  /** Leads to what changed. */
  onChanges: () => void;
}) {
  const { hasSample } = useWorkspace();
  const { indicator, host, via, muting, verdict } = value;
  const { asked, refresh, isLoading } = lookup;
  const results = asked.flatMap(({ answer }) => answer ?? []);
  const changes = changesInBrief(asked);
  return (
    <div class="stack tight">
      <h2 class="subject" title={defang(indicator)}>
        <Defanged text={defang(indicator)} />
      </h2>
      <div class="line">
        <div class="line wrap grow">
          <StatusTag of={value} />
          <span class="tag">{TYPE_LABELS[indicator.type]}</span>
          {/* The panel and the popup already say so when a source is a sample. */}
          <SampleTag
            sample={[...results, ...value.hits.map(({ source }) => source)].some(({ sample }) => sample) && !hasSample}
          />
        </div>
        <CopyButton text={() => indicator.value} />
        <CopyButton label="Copy defanged" icon={Brackets} text={() => defang(indicator)} />
      </div>
      <ListedIn hits={value.hits} />
      {muting && verdict?.kind !== 'benign' && (
        <p class="soft small">{whyMuted(muting)}, so it is not highlighted or counted.</p>
      )}
      {value.hits.length === 0 && <Coverage isOnList={Boolean(muting?.listName)} />}
      <DecodedNote of={value} />
      <WrapperChain via={via} />
      <Answers lookup={lookup} />
      {results.length > 0 && (
        <p class="soft small">
          Fetched <Time at={Math.min(...results.map(({ at }) => at))} /> ·{' '}
          <LinkButton disabled={isLoading && Boolean(lookup.question)} onClick={refresh}>
            Refresh
          </LinkButton>
          <span aria-live="polite">
            {changes && ' · '}
            {changes && <LinkButton onClick={onChanges}>{changes}</LinkButton>}
          </span>
        </p>
      )}
      {host && results.length > 0 && !asked.some(({ isExact }) => isExact) && (
        <p class="soft small">
          Only its host,{' '}
          <span class="mono">
            <Defanged text={defang(host)} />
          </span>
          , was sent.
        </p>
      )}
      <VerdictPicker value={value} />
    </div>
  );
}

/** Why there is no result from the service, or no new one. */
export function ServiceState({
  lookup: { subject, result, failure, lines, isLoading, isKeyless, retry, refresh, cancel },
}: {
  lookup: Lookup;
}) {
  const { history, policy } = useWorkspace();
  const hasOthers = lines.some(({ provider }) => provider.account);
  const isInCase = Boolean(history.id.caseId);
  if (isHash(subject)) return null;
  if (isRange(subject)) return <p class="soft small">No provider enriches ranges, so nothing was sent.</p>;
  const showsKept = isInCase && result && !failure;
  if (isKeyless && !showsKept && failure?.kind !== 'withheld')
    return hasOthers ? null : <KeyHint adds="what the service has seen of this host" />;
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
      {result && !hasOthers && !hasEvidence(subject, result.enrichment) && !result.enrichment?.unread && (
        <Notice>
          The service has no data on this {subject.type === 'domain' ? 'name' : 'address'}
          {subject.type !== 'domain' && !result.enrichment && ', or has no address lookup at all'}. That says nothing
          either way.
        </Notice>
      )}
    </>
  );
}
