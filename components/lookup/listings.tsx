import { counted, joinParts } from '@/utils/base/wording';
import type { Assessed } from '@/utils/matching/candidates';
import { listedAs, type MatchedListing, whyMatched } from '@/utils/matching/matched-listings';
import { ActorFacts, PublicationLine } from '../sources/feed/publication-line';
import { LinkButton } from '../ui/buttons';
import { Section } from '../ui/section';
import { useRemembered } from '../ui/view-memory';
import { ShortList } from '../ui/virtual-list';
import { Defanged } from '../values/defanged';
import { Coverage } from '../values/notices';
import { useGo } from '../workspace/navigation';

function ListingRow({ listing, value }: { listing: MatchedListing; value: Assessed }) {
  const go = useGo();
  const { publication, source, malware, actor, note, label } = listing;
  const [isAboutOpen, setAboutOpen] = useRemembered('about', false);
  const showActor = () => go({ view: 'feed', sourceId: source.id, query: { actor: actor?.name } });
  return (
    <div class="row stack tight">
      {publication && <PublicationLine publication={publication} sourceId={source.id} />}
      <p class="small">{note ?? publication?.description}</p>
      <p class="soft small">
        {joinParts(source.name, source.kind === 'list' && source.private && 'private', malware)}
        {actor && ' · '}
        {actor && <LinkButton onClick={showActor}>{actor.name}</LinkButton>}
        {' · '}
        <Defanged text={joinParts(whyMatched(listing, value.indicator), label)} />
      </p>
      {actor && (
        <details class="small" open={isAboutOpen} onToggle={(event) => setAboutOpen(event.currentTarget.open)}>
          <summary>About {actor.name}</summary>
          <div class="inset">
            <ActorFacts actor={actor} />
          </div>
        </details>
      )}
    </div>
  );
}

export function Listings({ value, listings }: { value: Assessed; listings: MatchedListing[] }) {
  if (listings.length === 0) return null;
  const count = listedAs(listings).length;
  return (
    <Section title="Feed and lists" id="listings" aside={count > 0 && counted(count, 'listing')}>
      {!listedAs(listings).some(({ source }) => source.kind === 'feed') && <Coverage isOnList />}
      <ShortList label="Listings" items={listings} few={1} rowHeight={110}>
        {(listing) => <ListingRow listing={listing} value={value} />}
      </ShortList>
    </Section>
  );
}
