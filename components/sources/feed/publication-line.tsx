import { ExternalLink } from 'lucide-preact';
import { isWebAddress } from '@/utils/base/uri';
import { type Publication, publicationKey } from '@/utils/sources/listing';
import { LinkButton, OutsideLink } from '../../ui/buttons';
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
