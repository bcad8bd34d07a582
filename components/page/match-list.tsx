import { joinParts } from '@/utils/base/wording';
import { whoSaidWhat } from '@/utils/formats/verdict';
import { firstMatches } from '@/utils/page/first-matches';
import type { TabState } from '@/utils/page/tab-state';
import { sourceNames } from '../values/listed-in';
import { Value } from '../values/value';
import { useMatching } from '../workspace/use-matching';

const FEW = 3;

/** The popup's first few matches. */
export function MatchList({ tabId, state }: { tabId: number; state: TabState }) {
  const matches = useMatching((matcher) => firstMatches(matcher, tabId, state.frameIds, FEW), [tabId, state]).value;
  if (!matches?.length) return null;
  return (
    <ul class="stack tight" aria-label="First matches">
      {matches.map(({ indicator, hits, verdict }) => {
        const names = sourceNames(hits);
        const byYou = verdict?.kind === 'malicious' && whoSaidWhat(verdict);
        return (
          <li key={indicator.value} class="line first-match">
            <Value text={indicator.value} pivotsOnHash />
            <span class="soft small clip" title={joinParts(byYou, names && `Listed in ${names}`)}>
              {joinParts(byYou, names)}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
