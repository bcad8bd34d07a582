import { coverageOf } from '@/utils/feed/coverage';
import { listedAs, reportOf, type Sighting, whyMatched } from '@/utils/feed/sightings';
import type { Assessed } from '@/utils/page/verdicts';
import { counted, dotted } from '@/utils/wording';
import { ActorFacts } from '../feed/actor-facts';
import { PublicationLine } from '../feed/publication-line';
import { LinkButton } from '../ui/buttons';
import { Facts, Section } from '../ui/section';
import { ShortList } from '../ui/virtual-list';
import { useGo, useWorkspace } from '../ui/workspace';

function SightingRow({ sighting }: { sighting: Sighting }) {
  const go = useGo();
  const { publication, source, malware, actor, note, label } = sighting;
  const showActor = () => go({ view: 'feed', sourceId: source.id, query: { actor: actor?.name } });
  return (
    <div class="row stack tight">
      {publication && <PublicationLine publication={publication} sourceId={source.id} />}
      <p class="small">{note ?? publication?.description}</p>
      <Facts
        facts={[
          ['Your list', source.kind === 'list' && dotted(source.name, source.private && 'private')],
          ['Malware', malware],
          ['Actor', actor && <LinkButton onClick={showActor}>{actor.name}</LinkButton>],
          ['Match', dotted(whyMatched(sighting), label)],
        ]}
      />
      {actor && (
        <details class="small">
          <summary>About {actor.name}</summary>
          <div class="inset">
            <ActorFacts actor={actor} />
          </div>
        </details>
      )}
    </div>
  );
}

export function Listings({ value, sightings }: { value: Assessed; sightings: Sighting[] }) {
  const { feed } = useWorkspace();
  const reports = new Set(listedAs(sightings).map(reportOf)).size;
  return (
    <Section title="Feed and lists" id="listings" aside={reports > 0 && counted(reports, 'source')}>
      {value.muting && <p class="soft">{value.muting.why}, so it is muted: not highlighted and not counted.</p>}
      {!listedAs(sightings).some(({ source }) => source.kind === 'feed') && <p class="soft">{coverageOf(feed)}</p>}
      <ShortList label="Listings" items={sightings} few={3} rowHeight={140}>
        {(sighting) => <SightingRow sighting={sighting} />}
      </ShortList>
    </Section>
  );
}
