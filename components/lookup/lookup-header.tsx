import { Brackets, Pin } from 'lucide-preact';
import { defang } from '@/utils/indicators/defang';
import { TYPE_LABELS } from '@/utils/indicators/indicator';
import { annotate, type Entry } from '@/utils/lookups/history';
import { ask } from '@/utils/messages';
import type { Assessed } from '@/utils/page/verdicts';
import { CopyButton, IconButton, LinkButton } from '../ui/buttons';
import { SampleTag, StatusTag } from '../ui/tags';
import { Time } from '../ui/time';
import { useLoaded } from '../ui/use-loaded';
import { OutsideLink } from '../ui/value';
import { useWorkspace } from '../ui/workspace';
import type { Lookup } from './use-lookup';
import { WrapperChain } from './wrapper-chain';

export const PinButton = ({ entry }: { entry: Entry }) => (
  <IconButton
    icon={Pin}
    label="Pin"
    aria-pressed={entry.pinned}
    onClick={() => annotate(entry, ({ pinned }) => ({ pinned: !pinned }))}
  />
);

export function LookupHeader({
  value,
  lookup: { result, refresh, isLoading },
  entry,
}: {
  value: Assessed;
  lookup: Lookup;
  entry?: Entry;
}) {
  const { feed } = useWorkspace();
  const { indicator, host, status, via } = value;
  return (
    <div class="stack tight">
      <h2 class="subject">{defang(indicator)}</h2>
      <div class="line">
        <div class="line wrap grow">
          <StatusTag status={status} />
          <span class="tag">{TYPE_LABELS[indicator.type]}</span>
          {/* The panel and the popup already say so when the feed is a sample. */}
          <SampleTag sample={result?.sample && !feed?.sample} />
        </div>
        <CopyButton text={() => indicator.value} />
        <CopyButton label="Copy defanged" icon={Brackets} text={() => defang(indicator)} />
        {entry && <PinButton entry={entry} />}
      </div>
      {result && (
        <p class="soft small">
          Fetched <Time at={result.at} /> ·{' '}
          <LinkButton disabled={isLoading} onClick={refresh}>
            Refresh
          </LinkButton>
        </p>
      )}
      {host && result && (
        <p class="soft small">
          Only its host, <span class="mono">{defang(host)}</span>, was sent.
        </p>
      )}
      <WrapperChain via={via} />
    </div>
  );
}

export function OpenIn({ value: { indicator } }: { value: Assessed }) {
  const links = useLoaded(() => ask('links', indicator), [useWorkspace()]).value ?? [];
  if (!links.length) return null;
  return (
    <nav class="line wrap" aria-label="Open in">
      <span class="soft small">Open in</span>
      {links.map(({ name, href }) => (
        <OutsideLink key={href} href={href} chip>
          {name}
        </OutsideLink>
      ))}
    </nav>
  );
}
