import { Fragment } from 'preact';
import { useMemo } from 'preact/hooks';
import { isRecent, MINUTE } from '@/utils/base/time';
import { counted, formatCount, joinParts } from '@/utils/base/wording';
import { type BulkTarget, MOST_BULK_HOSTS } from '@/utils/cases/bulk/job';
import { type Planned, type PlannedValue, plannedValues, planRun } from '@/utils/cases/bulk/plan';
import { freshSince } from '@/utils/evidence/lookups/freshness';
import { itemsOf } from '@/utils/export/dossier';
import { defang } from '@/utils/indicators/defang';
import { isHash, TYPE_LABELS } from '@/utils/indicators/indicator';
import { isLeftOut } from '@/utils/matching/query';
import type { Place } from '@/utils/platform/secrets/place';
import type { Ticks } from '@/utils/worker/panel/route';
import { Button } from '../../ui/buttons';
import { Checkbox } from '../../ui/fields';
import { FailureNotice, Notice } from '../../ui/notice';
import { useNow } from '../../ui/time';
import { useAction } from '../../ui/use-loaded';
import { useRemembered } from '../../ui/view-memory';
import { VirtualList } from '../../ui/virtual-list';
import { DecodedNote } from '../../values/decoded-note';
import { ListingLine } from '../../values/listing-line';
import { LeftOutLine, useGroups } from '../../values/selection/groups';
import type { Tick } from '../../values/selection/selection';
import { SelectionBar } from '../../values/selection/selection-bar';
import { TickRow } from '../../values/selection/tick-row';
import { useTicks } from '../../values/selection/use-ticks';
import { RowVerdict } from '../../values/selection/verdict-menu';
import { SentenceLine } from '../../values/sentence-line';
import { StatusTag } from '../../values/tags';
import { useSettings, useWorkspace } from '../../workspace/workspace';

const isCached = ({ fetchedAt }: Planned) => fetchedAt !== undefined && isRecent(fetchedAt, freshSince());

function ChecklistRow({ value, tick }: { value: PlannedValue; tick: Tick }) {
  const { indicator, line } = value;
  const withholding = !isHash(indicator) && line.obstacle;
  return (
    <div class="row">
      {/* The obstacle says why more exactly. */}
      <TickRow indicator={indicator} tick={withholding ? { ...tick, reason: undefined } : tick}>
        <div class="line">
          <span class="mono grow clip" title={defang(indicator)}>
            {defang(indicator)}
          </span>
          <RowVerdict row={value} />
        </div>
        <div class="line soft small" title={line.obstacle}>
          <StatusTag of={value} />
          {withholding ? (
            <span>{withholding}</span>
          ) : (
            <ListingLine assessment={value} lead={joinParts(TYPE_LABELS[indicator.type], isCached(line) && 'cached')} />
          )}
        </div>
        <SentenceLine grounds={value.grounds} />
        <DecodedNote of={value} />
      </TickRow>
    </div>
  );
}

interface Props {
  lines: Planned[];
  ticks?: Ticks;
  /** The page that the values are from. */
  place?: Place;
  onTicks: (ticks: Ticks) => void;
  onStart: (targets: BulkTarget[]) => Promise<void>;
}

export function Checklist({ lines, ticks: kept, place, onTicks, onStart }: Props) {
  // A cached result grows too old while the checklist is open.
  useNow(MINUTE);
  const { rdap } = useSettings();
  const { hasKey, hasSources } = useWorkspace();
  const { run: start, failure } = useAction();
  const [hasMutedHosts, setMutedHosts] = useRemembered('enrich muted hosts', false);
  const all = useMemo(() => plannedValues(lines), [lines]);
  const likely = useMemo(() => all.filter((value) => !isLeftOut(value)), [all]);
  // A text with fewer values is looked up at once, and comes here only for those that were left out.
  const [choice, setShowsLeftOut] = useRemembered<boolean | undefined>('left out of the checklist', undefined);
  const showsLeftOut = choice ?? likely.length <= 1;
  const { rows: values, headingOver } = useGroups(showsLeftOut ? all : likely);
  const ticks = useTicks('checklist', values, { kept: [kept, onTicks] });
  const { hosts, mutedHosts, unsent } = planRun(ticks.ticked, hasMutedHosts);
  const calls = hosts.filter(({ line }) => !isCached(line)).length;
  const whoIsAsked = joinParts(hasKey && `Spends ${counted(calls, 'call')}`, rdap && 'Asks the registries');
  const known = values.filter(({ status }) => status === 'known').length;
  const enrich = (
    <Button
      primary
      disabled={!whoIsAsked || !hosts.length || hosts.length > MOST_BULK_HOSTS}
      onClick={() => start(() => onStart(hosts.map(({ target }) => target)))}
    >
      Enrich {formatCount(hosts.length)}
    </Button>
  );
  return (
    <div class="tick-list">
      <div class="line wrap top">
        <h2 class="spread">
          {counted(likely.length, 'indicator')}
          {hasSources && `, ${formatCount(known)} known`}
        </h2>
        <p class="soft small">
          {whoIsAsked ? joinParts(whoIsAsked, unsent > 0 && `${formatCount(unsent)} not sent`) : 'Needs a key or RDAP'}
        </p>
      </div>
      {mutedHosts > 0 && (
        <Checkbox value={hasMutedHosts} onChange={setMutedHosts}>
          <span class="small">Also enrich {counted(mutedHosts, 'muted host')} of ticked values</span>
        </Checkbox>
      )}
      <SelectionBar
        selection={ticks}
        place={place}
        enrich={enrich}
        contents={async () => ({ title: 'Indicators', items: await itemsOf(ticks.ticked) })}
      />
      <FailureNotice failure={failure} />
      {hosts.length > MOST_BULK_HOSTS && (
        <Notice tone="warning">One run enriches at most {MOST_BULK_HOSTS} hosts. Untick some.</Notice>
      )}
      <VirtualList
        label="Checklist"
        count={values.length}
        rowHeight={55}
        fill
        footer={<LeftOutLine count={all.length - likely.length} isShown={showsLeftOut} onToggle={setShowsLeftOut} />}
      >
        {(index) => {
          const value = values[index] as PlannedValue;
          return (
            <Fragment key={value.indicator.value}>
              {headingOver(value)}
              <ChecklistRow value={value} tick={ticks.tickOf(value)} />
            </Fragment>
          );
        }}
      </VirtualList>
    </div>
  );
}
