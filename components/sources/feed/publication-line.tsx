// The report and the actor behind a listing.

import { ExternalLink } from 'lucide-preact';
import { isWebAddress } from '@/utils/base/uri';
import { joinParts } from '@/utils/base/wording';
import { type Actor, type Publication, publicationKey } from '@/utils/sources/listing';
import { LinkButton, OutsideLink } from '../../ui/buttons';
import { Facts } from '../../ui/section';
import { Time } from '../../ui/time';
import { useGo } from '../../workspace/navigation';

export const publicationTitle = ({ title, publisher }: Publication) => title ?? publisher ?? 'Untitled report';

export function PublicationByline({ publication: { publisher, url, date } }: { publication: Publication }) {
  const isLink = isWebAddress(url);
  return (
    <p class="soft small">
      <OutsideLink href={url}>
        {publisher ?? (isLink && 'Read the report')} {isLink && <ExternalLink size={11} />}
      </OutsideLink>
      {date && (publisher || isLink) && ' · '}
      {date && <Time at={date} />}
    </p>
  );
}

export function PublicationLine({ publication, sourceId }: { publication: Publication; sourceId?: string }) {
  const go = useGo();
  return (
    <div>
      <LinkButton onClick={() => go({ view: 'feed', sourceId, query: { publication: publicationKey(publication) } })}>
        {publicationTitle(publication)}
      </LinkButton>
      <PublicationByline publication={publication} />
    </div>
  );
}

export function ActorFacts({ actor }: { actor: Actor }) {
  return (
    <div class="stack">
      {actor.description && <p class="small">{actor.description}</p>}
      <Facts
        facts={[
          ['Also called', actor.synonyms?.join(', ')],
          ['Origin', actor.origin],
          ['Country', joinParts(actor.country, actor.countryCode)],
          ['Sponsor', actor.sponsor],
          ['Victims', actor.victims?.join(', ')],
          ['Sectors', actor.sectors?.join(', ')],
          ['Motives', actor.motives?.join(', ')],
          ['Ransomware', actor.ransomware !== undefined && (actor.ransomware ? 'Yes' : 'No')],
          ['ID', actor.id],
          ['UUID', actor.uuid && <span class="mono">{actor.uuid}</span>],
        ]}
      />
      <p class="soft small">An actor is named by a report. That is not proof.</p>
    </div>
  );
}
