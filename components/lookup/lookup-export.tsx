import { failure as failureOf } from '@/utils/base/failure';
import { lookupItems } from '@/utils/export/contents';
import { lookupStateOf } from '@/utils/export/lookup-state';
import type { Assessed } from '@/utils/matching/candidates';
import type { Registration } from '@/utils/providers/rdap/registration';
import { countChanges } from '@/utils/providers/sections/differences';
import { ask } from '@/utils/worker/messages/to-worker';
import { ExportMenu } from '../values/export/export-menu';
import { useWorkspace } from '../workspace/workspace';
import { type Holders, holderContents } from './use-holders';
import type { Lookup } from './use-lookup';
import type { Compared } from './use-overlaps';

interface Props {
  value: Assessed;
  lookup: Lookup;
  compared: Compared;
  /** The stored lookups that have the value, if it is a hash. */
  holders: Holders;
}

/** An export does not wait for a slow registry, which would hold back the service's result. */
function registrationNow({ registration, isLoading }: Lookup['registry']): Registration | undefined {
  if (!registration || registration.answer || !isLoading) return registration;
  return { ...registration, outcome: 'failed', failure: failureOf('rdap', 'The registry had not answered yet.') };
}

export function LookupExport({ value, lookup, compared, holders }: Props) {
  const { history } = useWorkspace();
  const { subject, result, failure, parts } = lookup;
  const { findings, overlaps, standings, isComparing } = compared;
  const enrichment = result?.enrichment;

  async function ownContents() {
    const raw = enrichment && JSON.parse((await ask('rawReply', { host: subject, history: history.id })) ?? 'null');
    const items = await lookupItems(
      value,
      parts ?? [],
      lookupStateOf(subject, result, failure?.kind === 'no-key' ? undefined : failure),
    );
    const registration = registrationNow(lookup.registry);
    const hasSampleListing = items.some(({ listings }) => listings.some(({ source }) => source.sample));
    return {
      title: value.indicator.value,
      items: items.map((item) => (item.indicator.value === subject.value ? { ...item, registration } : item)),
      sample: hasSampleListing || registration?.answer?.sample || result?.sample,
      subject,
      findings,
      overlaps,
      standings,
      enrichment,
      changes: countChanges(result?.differences?.sections ?? []),
      raw,
    };
  }

  async function gather() {
    const own = await ownContents();
    if (holders.overlaps.length === 0) return own;
    // A subject would be taken for one of the hosts that share the hash.
    const { items, sample, ...shared } = await holderContents(holders, holders.rows);
    return { ...own, ...shared, subject: undefined, items: [...own.items, ...items], sample: own.sample || sample };
  }

  const isWaiting = lookup.isLoading || !parts || isComparing || holders.isSearching;
  return <ExportMenu gather={gather} isLookup disabled={isWaiting} />;
}
