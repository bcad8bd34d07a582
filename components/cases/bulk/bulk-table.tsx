import { ArrowDown, ArrowUp } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { type BulkJob, bulkPlaceOf } from '@/utils/cases/bulk/job';
import { type SortKey, sortResults, valuesInOrder } from '@/utils/cases/bulk/order';
import { type HostResult, type ResultValue, TELLING_SECTIONS } from '@/utils/cases/bulk/results';
import { bulkContents } from '@/utils/export/bulk';
import { SECTION_LABELS } from '@/utils/providers/sections/enrichment';
import { IconButton } from '../../ui/buttons';
import { type Choice, Select } from '../../ui/fields';
import { useLoaded } from '../../ui/use-loaded';
import { useRemembered } from '../../ui/view-memory';
import { VirtualList } from '../../ui/virtual-list';
import { SelectionBar } from '../../values/selection/selection-bar';
import { useTicks } from '../../values/selection/use-ticks';
import { useWorkspace } from '../../workspace/workspace';
import { ResultRow } from './result-row';

const ORDERS: Choice<SortKey>[] = [
  ['status', 'Status'],
  ['host', 'Host'],
  ...TELLING_SECTIONS.map((section) => [section, SECTION_LABELS[section]] as const),
  ['lastSeen', 'Last seen'],
];

const BY_AGE: Choice<SortKey> = ['registered', 'Newest domain'];

export function BulkTable({ job, results, sample }: { job: BulkJob; results: HostResult[]; sample: boolean }) {
  const [{ key, isReversed }, setOrder] = useRemembered('bulk order', { key: 'status' as SortKey, isReversed: false });
  const placeItem = bulkPlaceOf(useWorkspace().history);
  const { value: place } = useLoaded(placeItem.get, [placeItem.key], [placeItem]);
  const sorted = useMemo(() => sortResults(results, key, isReversed), [results, key, isReversed]);
  const rows = useMemo(() => sorted.flatMap((result) => [result.host, ...valuesInOrder(result)]), [sorted]);
  // Ticking such a host unasked would widen a verdict, a case or a blocklist from one URL to all that is on the host.
  const implied = new Set(results.flatMap(({ host, isImplied }) => (isImplied ? host.indicator.value : [])));
  const reasonFor = ({ indicator }: ResultValue) => (implied.has(indicator.value) ? 'not given itself' : undefined);
  const ticks = useTicks(`run ${job.since}`, rows, { reasonFor });

  async function contents() {
    const ticked = new Set(ticks.ticked);
    return { ...(await bulkContents(results, (value) => ticked.has(value))), sample };
  }

  return (
    <div class="stack results">
      <div class="line small sort">
        <Select
          label="Sort by"
          value={key}
          choices={results.some(({ registration }) => registration) ? [...ORDERS, BY_AGE] : ORDERS}
          onChange={(chosen) => setOrder({ key: chosen, isReversed: false })}
        />
        <IconButton
          icon={isReversed ? ArrowUp : ArrowDown}
          label="Reverse the order"
          aria-pressed={isReversed}
          onClick={() => setOrder({ key, isReversed: !isReversed })}
        />
      </div>
      <SelectionBar selection={ticks} place={place} contents={contents} />
      <VirtualList label="Results" count={sorted.length} rowHeight={55}>
        {(index) => {
          const result = sorted[index] as HostResult;
          return <ResultRow key={result.host.indicator.value} result={result} sortKey={key} tickOf={ticks.tickOf} />;
        }}
      </VirtualList>
    </div>
  );
}
