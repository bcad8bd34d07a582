import { ExternalLink } from 'lucide-preact';
import { isWebAddress } from '@/utils/browser/site-access';
import { publicationKey } from '@/utils/feed/generation-writer';
import type { Publication } from '@/utils/service/feed-record';
import { LinkButton } from '../ui/buttons';
import { Time } from '../ui/time';
import { OutsideLink } from '../ui/value';
import { useGo } from '../ui/workspace';

export const titleOf = ({ title, publisher }: Publication) => title ?? publisher ?? 'Untitled report';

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

export function PublicationLine({ publication, sourceId }: { publication: Publication; sourceId: string }) {
  const go = useGo();
  return (
    <div>
      <LinkButton onClick={() => go({ view: 'feed', sourceId, query: { publication: publicationKey(publication) } })}>
        {titleOf(publication)}
      </LinkButton>
      <PublicationByline publication={publication} />
    </div>
  );
}
