import { Brackets } from 'lucide-preact';
import { defang } from '@/utils/indicators/defang';
import { TYPE_LABELS } from '@/utils/indicators/indicator';
import type { Assessed } from '@/utils/matching/candidates';
import { CopyButton, LinkButton } from '../ui/buttons';
import { Time } from '../ui/time';
import { DecodedNote } from '../values/decoded-note';
import { ListedIn } from '../values/listed-in';
import { SampleTag, StatusTag } from '../values/tags';
import { VerdictPicker } from '../values/verdict-picker';
import { WrapperChain } from '../values/wrapper-chain';
import { useWorkspace } from '../workspace/workspace';
import { changesInBrief } from './differences';
import type { Lookup } from './use-lookup';

export function LookupHeader({
  value,
  lookup: { result, failure, refresh, isLoading },
  onChanges,
}: {
  value: Assessed;
  lookup: Lookup;
  /** Leads to what changed. */
  onChanges: () => void;
}) {
  const { hasSample } = useWorkspace();
  const { indicator, host, via } = value;
  // After a failure nothing was compared.
  const differences = isLoading || failure ? undefined : result?.differences;
  return (
    <div class="stack tight">
      <h2 class="subject">{defang(indicator)}</h2>
      <div class="line">
        <div class="line wrap grow">
          <StatusTag of={value} />
          <span class="tag">{TYPE_LABELS[indicator.type]}</span>
          {/* The panel and the popup already say so when a source is a sample. */}
          <SampleTag sample={result?.sample && !hasSample} />
        </div>
        <CopyButton text={() => indicator.value} />
        <CopyButton label="Copy defanged" icon={Brackets} text={() => defang(indicator)} />
      </div>
      <ListedIn hits={value.hits} />
      {result && (
        <p class="soft small">
          Fetched <Time at={result.at} /> ·{' '}
          <LinkButton disabled={isLoading} onClick={refresh}>
            Refresh
          </LinkButton>
          <span aria-live="polite">
            {differences && ' · '}
            {differences && (
              <LinkButton onClick={onChanges}>{changesInBrief({ differences, at: result.at })}</LinkButton>
            )}
          </span>
        </p>
      )}
      {host && result && (
        <p class="soft small">
          Only its host, <span class="mono">{defang(host)}</span>, was sent.
        </p>
      )}
      <DecodedNote of={value} />
      <WrapperChain via={via} />
      <VerdictPicker value={value} />
    </div>
  );
}
