import { History, Trash2 } from 'lucide-preact';
import { useMemo, useState } from 'preact/hooks';
import { counted } from '@/utils/base/wording';
import { outsideCases } from '@/utils/cases/joined';
import { caseChanges, loadValuesInCases } from '@/utils/cases/store';
import { type HistoryRow, historyRows, searchRows } from '@/utils/evidence/lookups/history-rows';
import { type Entry, entryChanges, forget, loadEntries } from '@/utils/evidence/lookups/store';
import { subjectsOfValue, withHost } from '@/utils/indicators/canonical';
import { defang } from '@/utils/indicators/defang';
import { recordKey } from '@/utils/indicators/record-key';
import { removeNotes } from '@/utils/matching/records/judge';
import { loadNotedRecords, recordChanges, type StoredRecord } from '@/utils/matching/records/store';
import { ask } from '@/utils/worker/messages/to-worker';
import { ConfirmButton, firstClickOnly, IconButton } from '../../ui/buttons';
import { Empty, FailureNotice, Notice } from '../../ui/notice';
import { Time } from '../../ui/time';
import { useUndoable } from '../../ui/undo';
import { useLoaded } from '../../ui/use-loaded';
import { VirtualList } from '../../ui/virtual-list';
import { StatusTag } from '../../values/tags';
import { Value } from '../../values/value';
import { useMatching, useWorkspace } from '../../workspace/workspace';
import { useSearchOnRequest } from './search-on-request';

function Row({ row, isKept }: { row: HistoryRow; isKept: boolean }) {
  const perform = useUndoable();
  const { indicator, at, note, entries } = row;
  const assessment = useMatching((matcher) => matcher.assess([withHost(indicator)]), [indicator.value]).value?.[0];
  const remove = () => perform(async () => ({ text: `Removed ${defang(indicator)}`, undo: await forget(entries) }));
  return (
    <div class="row">
      <div class="line row-head">
        <div class="grow few-lines">
          <Value text={indicator.value} pivotsOnHash isStoredOnly />
        </div>
        {!isKept && <IconButton icon={Trash2} label="Remove" onClick={firstClickOnly(remove)} />}
      </div>
      <p class="soft small standing">
        <StatusTag of={assessment} />
        <Time at={at} />
      </p>
      {note && <p class="small two-lines">{note}</p>}
    </div>
  );
}

const subjectsOfRow = ({ indicator }: HistoryRow) => subjectsOfValue(withHost(indicator)).map(({ value }) => value);
const entriesOf = (rows: HistoryRow[]) => rows.flatMap(({ entries }) => entries);

function ClearButtons({ all, loose }: { all: HistoryRow[]; loose: HistoryRow[] }) {
  const perform = useUndoable();
  const inCases = useLoaded(loadValuesInCases, [], [caseChanges]).value;
  // The note on a case's value stays, so with no lookup of its own such a row has nothing to clear.
  const clearable = all.filter(
    ({ entries, indicator }) => entries.length > 0 || !inCases?.has(recordKey(indicator.value)),
  ).length;
  const { history } = useWorkspace();
  const clear = (rows: HistoryRow[]) =>
    ask('forgetLookUps', { history: history.id }).then(() => forget(entriesOf(rows)));
  const clearLoose = async () => ({
    text: `Cleared ${counted(loose.length, 'lookup')}`,
    undo: await clear(loose),
  });
  async function clearAll() {
    const noted = await outsideCases((await loadNotedRecords()).map(({ value }) => value));
    const undos = [await removeNotes(noted), await clear(all)];
    return {
      text: 'Cleared the history and the notes, but not those in cases',
      undo: () => Promise.all(undos.map((undo) => undo())),
    };
  }
  return (
    <div class="line wrap">
      {loose.length > 0 && (
        <ConfirmButton question={`Clear ${counted(loose.length, 'lookup')}`} onConfirm={() => perform(clearLoose)}>
          Clear history
        </ConfirmButton>
      )}
      {clearable > loose.length && (
        <ConfirmButton question="Clear all, with notes" onConfirm={() => perform(clearAll)}>
          Clear notes too
        </ConfirmButton>
      )}
    </div>
  );
}

const HOW_TO_START =
  'Paste an indicator or a whole report above, defanged or not, or right-click one on a page. What you look up is kept here, and opens offline.';

/** More than fill a screen. */
const FIRST_NOTES = 30;

/** By this time the first rows have their status. */
const REST_DELAY = 300;

/** A year's notes are slow to read, so the latest come first, unless all are wanted at once. */
function useNotedRecords(wantsAll: boolean) {
  const [latest, setLatest] = useState(wantsAll ? undefined : FIRST_NOTES);
  async function load() {
    const records = await loadNotedRecords(latest);
    const isPartial = records.length === latest;
    if (isPartial) setTimeout(() => setLatest(undefined), REST_DELAY);
    return { records, isPartial };
  }
  return useLoaded(load, [latest], [recordChanges]);
}

function listRows(entries: Entry[], noted: StoredRecord[]) {
  const all = historyRows(entries, noted);
  const kept = new Set(all.filter(({ note }) => note).flatMap(subjectsOfRow));
  /** A note keeps the answers on its value and on that value's host. */
  const isKept = (row: HistoryRow) =>
    row.entries.length === 0 || row.entries.some(({ subject }) => kept.has(subject.value));
  return { all, isKept };
}

export function RecentLookups() {
  const { history, origin } = useWorkspace();
  const search = useSearchOnRequest('Search recent lookups', 'Search lookups and notes');
  // Apart, so that typing a note does not read the lookups again.
  const entries = useLoaded(() => loadEntries(origin), [origin], [entryChanges]);
  const noted = useNotedRecords(Boolean(search.text));
  const listed = useMemo(
    () => entries.value && noted.value && listRows(entries.value, noted.value.records),
    [entries.value, noted.value],
  );
  if (!listed) return <FailureNotice failure={entries.failure ?? noted.failure} />;
  const { all, isKept } = listed;
  // Until all notes are read, nothing is offered for removal that one of them may keep.
  const mayRemove = history.isOnDisk && !noted.value?.isPartial;
  const rows = searchRows(all, search.text);
  return (
    <>
      {!history.isOnDisk && <Notice>Lookups in a private window are not added to the history.</Notice>}
      {all.length > 0 && (
        <div class="line">
          <h2 class="grow">Recent</h2>
          {search.button}
        </div>
      )}
      {all.length > 0 && search.box}
      {rows.length ? (
        <VirtualList label="Lookups" count={rows.length} rowHeight={54} fill>
          {(index) => {
            const row = rows[index] as HistoryRow;
            return <Row key={row.indicator.value} row={row} isKept={!mayRemove || isKept(row)} />;
          }}
        </VirtualList>
      ) : (
        <Empty icon={History} title={all.length ? 'Nothing matches' : 'Look something up'}>
          {all.length === 0 && HOW_TO_START}
        </Empty>
      )}
      {mayRemove && <ClearButtons all={all} loose={all.filter((row) => !isKept(row))} />}
    </>
  );
}
