import { Briefcase } from 'lucide-preact';
import { counted, joinParts } from '@/utils/base/wording';
import { listingsSince } from '@/utils/cases/standings';
import {
  answerKeysOf,
  type CaseValue,
  caseChanges,
  caseStore,
  caseValueStore,
  type KeptListing,
} from '@/utils/cases/store';
import { defangText } from '@/utils/indicators/defang';
import { type Assessed, isListed } from '@/utils/matching/candidates';
import type { Place } from '@/utils/platform/secrets/place';
import { answerStore } from '@/utils/providers/replies';
import { evidenceRoute } from '@/utils/worker/panel/route';
import { PublicationByline, publicationTitle } from '../sources/feed/publication-line';
import { Chip, LinkButton } from '../ui/buttons';
import { FailureNotice } from '../ui/notice';
import { Time } from '../ui/time';
import { useLoaded } from '../ui/use-loaded';
import { ShortList } from '../ui/virtual-list';
import { SampleTag } from '../values/tags';
import { Copyable } from '../values/value';
import { useGo } from '../workspace/navigation';
import { useWorkspace } from '../workspace/workspace';

async function load(caseId: string, value: Assessed) {
  const [owner, kept, answers] = await Promise.all([
    caseStore.get(caseId),
    caseValueStore.get([caseId, value.indicator.value]),
    answerStore.getMany(answerKeysOf(caseId, [value])),
  ]);
  const hasFirst = answers.some((answer) => answer?.changes !== undefined);
  return { owner, kept, hasFirst, since: kept ? (await listingsSince(kept, value)).length : 0 };
}

/** The page may be the attacker's own, so its address is never a link. */
const FoundIn = ({ place: { title, url } }: { place: Place }) => (
  <div>
    {title && <p>Found in {defangText(title)}</p>}
    {url && (
      <Copyable text={url}>
        <span class="mono soft">{defangText(url)}</span>
      </Copyable>
    )}
  </div>
);

const ListedThen = ({ listing: { source, malware, actor, publication, note } }: { listing: KeptListing }) => (
  <div>
    <p>
      Listed then in {joinParts(source.name, malware, actor?.name, publication && publicationTitle(publication))}{' '}
      <SampleTag sample={source.sample} />
    </p>
    {note && <p class="soft">{note}</p>}
    {publication && <PublicationByline publication={publication} />}
  </div>
);

/** Folded, so that the findings stay in sight, unless it is all that is left of the value's listings. */
function AsAdded({ kept: { foundIn, listings, unkeptListings = 0 }, isOpen }: { kept: CaseValue; isOpen: boolean }) {
  const summary = joinParts(
    foundIn.length > 0 && `Found in ${counted(foundIn.length, 'place')}`,
    listings.length + unkeptListings > 0 && `${counted(listings.length + unkeptListings, 'listing')} when added`,
  );
  if (!summary) return null;
  return (
    <details open={isOpen}>
      <summary>{summary}</summary>
      <div class="stack">
        {foundIn.length > 0 && (
          <ShortList label="Found in" items={foundIn} few={2}>
            {(place) => <FoundIn place={place} />}
          </ShortList>
        )}
        {listings.length > 0 && (
          <ShortList label="Listed then" items={listings} few={2}>
            {(listing) => <ListedThen listing={listing} />}
          </ShortList>
        )}
        {unkeptListings > 0 && (
          <p class="soft">{counted(unkeptListings, 'listing was', 'listings were')} only counted.</p>
        )}
      </div>
    </details>
  );
}

/** Says that a lookup shows a case's evidence, with where the value was found and what listed it then. */
export function KeptInCase({ caseId, value }: { caseId: string; value: Assessed }) {
  const go = useGo();
  const { asFirstKept = false } = useWorkspace().history.id;
  const { value: loaded, failure } = useLoaded(() => load(caseId, value), [caseId, value], [caseChanges]);
  if (!loaded) return <FailureNotice failure={failure} />;
  const { owner, kept, hasFirst, since } = loaded;
  if (!owner) return <p class="inset soft small">This case has been removed.</p>;
  const showing = (isFirst: boolean) => ({
    pressed: isFirst === asFirstKept,
    onClick: () => go(evidenceRoute(value.indicator.value, caseId, isFirst), true),
  });
  return (
    <fieldset class="kept-in-case inset stack small" aria-label="In the case">
      <p class="line">
        <Briefcase size={13} />
        <span class="grow one-line" title={owner.name}>
          <LinkButton onClick={() => go({ view: 'cases', caseId })}>{owner.name}</LinkButton>
        </span>
        {kept && (
          <span class="soft">
            Added <Time at={kept.addedAt} />
          </span>
        )}
      </p>
      {hasFirst && (
        <div class="line wrap">
          <Chip {...showing(false)}>Latest</Chip>
          <Chip {...showing(true)}>As first kept</Chip>
        </div>
      )}
      {kept && <AsAdded kept={kept} isOpen={!isListed(value) && kept.listings.length > 0} />}
      {since > 0 && (
        <p>
          <span class="tag known">Listed since</span> {counted(since, 'new listing')}, under "Feed and lists".
        </p>
      )}
    </fieldset>
  );
}
