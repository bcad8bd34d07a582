import { joinParts } from '@/utils/base/wording';
import { type SortKey, valuesInOrder } from '@/utils/cases/bulk/order';
import { figuresOf, type HostResult, type ResultValue, TELLING_SECTIONS } from '@/utils/cases/bulk/results';
import { defang } from '@/utils/indicators/defang';
import { TYPE_LABELS } from '@/utils/indicators/indicator';
import { whyMuted } from '@/utils/matching/muting';
import { Time } from '../../ui/time';
import { MemoryScope } from '../../ui/view-memory';
import { ShortList } from '../../ui/virtual-list';
import { DecodedNote } from '../../values/decoded-note';
import { ListingLine } from '../../values/listing-line';
import type { Tick } from '../../values/selection/selection';
import { TickRow } from '../../values/selection/tick-row';
import { RowVerdict } from '../../values/selection/verdict-menu';
import { StatusTag } from '../../values/tags';
import { Value } from '../../values/value';
import { RegistrationLine } from './registration-line';

/** A URL gets more room than a name, since its path is what tells it from the host above. */
function ValueLine({ value }: { value: ResultValue }) {
  const { indicator } = value;
  return (
    <div class="line">
      <div class={indicator.type === 'url' ? 'grow few-lines' : 'grow one-line'} title={defang(indicator)}>
        <Value text={indicator.value} />
      </div>
      <RowVerdict row={value} />
      <StatusTag of={value} />
    </div>
  );
}

/** What the rows are sorted by comes first, so that it shows in a narrow panel. */
function Figures({ result, sortKey }: { result: HostResult; sortKey: SortKey }) {
  const { muting } = result.host;
  const text = joinParts(
    muting?.listName && whyMuted(muting),
    ...figuresOf(
      result,
      TELLING_SECTIONS.find((section) => section === sortKey),
    ),
    result.outcome === 'failed' && result.failure,
  );
  const lastSeen = result.entry?.reply?.lastSeen;
  if (!text) return null;
  return (
    <div class="line soft small">
      <span class={result.outcome === 'failed' ? 'grow' : 'grow clip'} title={text}>
        {text}
      </span>
      {lastSeen && <Time at={lastSeen} />}
    </div>
  );
}

interface Props {
  result: HostResult;
  sortKey: SortKey;
  tickOf: (value: ResultValue) => Tick;
}

/** A host in two lines, and under it each URL or mailbox in two more. Each has a tick of its own. */
export function ResultRow({ result, sortKey, tickOf }: Props) {
  const { host, registration } = result;
  return (
    <div class="row stack tight">
      <TickRow indicator={host.indicator} tick={tickOf(host)}>
        <ValueLine value={host} />
        <Figures result={result} sortKey={sortKey} />
        <DecodedNote of={host} />
        {registration && <RegistrationLine registration={registration} />}
      </TickRow>
      {result.values.length > 0 && (
        <div class="indent">
          <MemoryScope name={host.indicator.value}>
            <ShortList label="On this host" items={valuesInOrder(result)} few={3} rowHeight={44}>
              {(value) => (
                <TickRow key={value.indicator.value} indicator={value.indicator} tick={tickOf(value)}>
                  <ValueLine value={value} />
                  <div class="line soft small">
                    <ListingLine assessment={value} lead={TYPE_LABELS[value.indicator.type]} />
                  </div>
                  <DecodedNote of={value} />
                </TickRow>
              )}
            </ShortList>
          </MemoryScope>
        </div>
      )}
    </div>
  );
}
