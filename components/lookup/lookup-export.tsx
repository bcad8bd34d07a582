import { failure } from '@/utils/base/failure';
import { capitalised } from '@/utils/base/wording';
import { lookupItems } from '@/utils/export/contents';
import type { Assessed } from '@/utils/matching/candidates';
import type { Asked } from '@/utils/providers/answer';
import { countChanges } from '@/utils/providers/sections/differences';
import { PROVIDERS } from '@/utils/providers/table';
import { ask } from '@/utils/worker/messages/to-worker';
import { ExportMenu } from '../values/export/export-menu';
import { useWorkspace } from '../workspace/workspace';
import { type Holders, holderContents } from './holders';
import type { Compared } from './overlaps';
import type { Answering, Lookup } from './use-lookup';

interface Props {
  value: Assessed;
  lookup: Lookup;
  compared: Compared;
  /** The stored lookups that have the value, if it is a hash. */
  holders: Holders;
}

/** An export does not wait for a slow provider, which would hold back the leading one's result. */
function askedNow({ provider, question, result: answer, failure: problem, isLoading, isOff }: Answering): Asked[] {
  if (provider !== PROVIDERS[0] && (!question || (isOff && !answer))) return [];
  const late = isLoading && !answer && failure('provider', `${capitalised(provider.who)} had not answered yet.`);
  return [{ provider: provider.id, answer, failure: late || (problem?.kind === 'no-key' ? undefined : problem) }];
}

export function LookupExport({ value, lookup, compared, holders }: Props) {
  const { history } = useWorkspace();
  const { subject, result, enrichment, parts } = lookup;
  const { findings, overlaps, standings, isComparing } = compared;

  async function ownContents() {
    const asked = { provider: lookup.provider.id, subject, history: history.id };
    const raw = result?.enrichment && JSON.parse((await ask('rawReply', asked)) ?? 'null');
    const items = await lookupItems(value, parts ?? [], lookup.answers.flatMap(askedNow));
    const hasSampleListing = items.some(({ listings }) => listings.some(({ source }) => source.sample));
    return {
      title: value.indicator.value,
      items,
      sample: hasSampleListing || lookup.answers.some((each) => each.result?.sample) || result?.sample,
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
