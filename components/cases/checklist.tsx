import { useEffect, useMemo } from 'preact/hooks';
import { MINUTE } from '@/utils/base/time';
import { counted, formatCount, joinParts } from '@/utils/base/wording';
import type { Row } from '@/utils/cases/rows';
import type { RunRequest } from '@/utils/cases/runs/queue';
import { nounFor, RUN_LIMITS } from '@/utils/cases/runs/run';
import { itemsOf } from '@/utils/export/dossier';
import { subjectOf } from '@/utils/indicators/canonical';
import { defang } from '@/utils/indicators/defang';
import { isLeftOut } from '@/utils/matching/query';
import type { Place } from '@/utils/platform/secrets/place';
import { withholder } from '@/utils/platform/settings/never-send';
import { isFresh } from '@/utils/providers/answer';
import type { Ticks } from '@/utils/worker/panel/route';
import { Button } from '../ui/buttons';
import { FailureNotice, Notice } from '../ui/notice';
import { useNow } from '../ui/time';
import { useAction } from '../ui/use-loaded';
import { useRemembered } from '../ui/view-memory';
import { Defanged } from '../values/defanged';
import { LeftOutLine, useGroups } from '../values/selection/groups';
import { type RowProps, RowTable } from '../values/selection/rows';
import { SelectionBar } from '../values/selection/selection-bar';
import { useTicks } from '../values/selection/ticks';
import { StatusTag } from '../values/tags';
import { useSettings, useWorkspace } from '../workspace/workspace';
import { NOBODY_TO_ASK, usePlan } from './run-controls';
import { describeOwnCosts, OutsideCosts } from './run-costs';

interface Props {
  rows: Row[];
  ticks?: Ticks;
  /** The page that the values are from. */
  place?: Place;
  onTicks: (ticks: Ticks) => void;
  /** Gets the ticked rows whenever new rows show. */
  onShown: (ticked: Row[]) => void;
  onStart: (request: RunRequest) => Promise<void>;
}

export function Checklist({ rows: all, ticks: kept, place, onTicks, onShown, onStart }: Props) {
  // A cached answer grows too old while the checklist is open.
  useNow(MINUTE);
  const { neverSend } = useSettings();
  const { ready, hasSources } = useWorkspace();
  const { run: start, failure } = useAction();
  const likely = useMemo(() => all.filter((row) => !isLeftOut(row)), [all]);
  // A text with fewer values is looked up at once, and comes here only for those that were left out.
  const [choice, setShowsLeftOut] = useRemembered<boolean | undefined>('left out of the checklist', undefined);
  const showsLeftOut = choice ?? likely.length <= 1;
  const { rows, headingOver } = useGroups(showsLeftOut ? all : likely);
  const ticks = useTicks('checklist', rows, { kept: [kept, onTicks] });
  useEffect(() => onShown(ticks.ticked), [all]);
  const { tasks, lookups, costs, unsent, mutedChoice } = usePlan(ticks.ticked, 'fresh');
  const known = rows.filter(({ status }) => status === 'known').length;
  const spending = lookups ? `Spends ${describeOwnCosts(costs, true)}` : 'Nothing to enrich';
  const isTooMany = lookups > RUN_LIMITS.lookups;
  const values = () => ticks.ticked.map(({ indicator, isDecoded }) => ({ indicator, isDecoded }));
  const enrich = (
    <Button primary disabled={!lookups || isTooMany} onClick={() => start(() => onStart({ tasks, values: values() }))}>
      Enrich {formatCount(lookups)}
    </Button>
  );
  const withheld = useMemo(() => withholder({ neverSend }), [neverSend]);

  /** What is stored only says whether a call is saved. A click looks nothing up, as nothing is sent from here. */
  function propsFor({ answers = [], ...row }: Row): Partial<RowProps> {
    const obstacle = answers.length > 0 && withheld(subjectOf(row));
    const tick = ticks.tickOf(row);
    return {
      row,
      value: (
        <div class="mono two-lines">
          <Defanged text={defang(row.indicator)} />
        </div>
      ),
      detail: answers.some(({ answer }) => isFresh(answer)) ? 'cached' : undefined,
      // The obstacle says why more exactly.
      ...(obstacle && {
        tick: { ...tick, reason: undefined },
        children: (
          <p class="soft small standing">
            <StatusTag of={row} />
            {obstacle}
          </p>
        ),
      }),
    };
  }

  return (
    <div class="tick-list">
      <div class="line wrap top">
        <h2 class="spread">
          {counted(likely.length, 'indicator')}
          {hasSources && `, ${formatCount(known)} listed`}
        </h2>
        <p class="soft small">
          {ready.length > 0 ? joinParts(spending, unsent > 0 && `${formatCount(unsent)} not sent`) : NOBODY_TO_ASK}
        </p>
      </div>
      <OutsideCosts costs={costs} />
      {mutedChoice}
      <SelectionBar
        selection={ticks}
        place={place}
        enrich={enrich}
        contents={async () => ({
          title: 'Indicators',
          items: await itemsOf(ticks.ticked.map(({ answers, ...row }) => row)),
        })}
      />
      <FailureNotice failure={failure} />
      {isTooMany && (
        <Notice tone="warning">
          One run enriches at most {RUN_LIMITS.lookups} {nounFor(tasks)}s. Untick some.
        </Notice>
      )}
      <RowTable
        label="Checklist"
        {...{ rows, ticks, headingOver, propsFor }}
        fill
        footer={<LeftOutLine count={all.length - likely.length} isShown={showsLeftOut} onToggle={setShowsLeftOut} />}
      />
    </div>
  );
}
