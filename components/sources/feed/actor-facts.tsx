import { joinParts } from '@/utils/base/wording';
import type { Actor } from '@/utils/sources/listing';
import { Facts } from '../../ui/section';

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
