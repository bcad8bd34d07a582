import { ArrowDown, ArrowUp, FolderMinus } from 'lucide-preact';
import { useMemo, useRef } from 'preact/hooks';
import { nextTask } from '@/utils/base/slices';
import { counted, formatCount } from '@/utils/base/wording';
import {
  answersIn,
  changesToSet,
  describeComparison,
  loadSet,
  type Row,
  searchSet,
  sortRows,
  type ValueSet,
} from '@/utils/cases/rows';
import { findListedSince } from '@/utils/cases/standings';
import { removeFromCase } from '@/utils/cases/whole';
import { overlapsWithin, profilesOf } from '@/utils/evidence/analysis/overlaps';
import { setContents } from '@/utils/export/case';
import { loadSaid } from '@/utils/matching/records/said';
import { signedText } from '@/utils/matching/records/statements';
import { recordChanges } from '@/utils/matching/records/store';
import type { Place } from '@/utils/platform/secrets/place';
import { SECTION_LABELS } from '@/utils/providers/sections/enrichment';
import { PROVIDERS } from '@/utils/providers/table';
import { countAllChanges, isOutside, TELLING_SECTIONS } from '@/utils/providers/wording';
import { Overlaps } from '../lookup/overlaps';
import { Button, Chip, firstClickOnly, IconButton } from '../ui/buttons';
import type { Choice } from '../ui/fields';
import { Menu } from '../ui/menu';
import { useUndoable } from '../ui/undo';
import { paced, useLoaded } from '../ui/use-loaded';
import { useRemembered } from '../ui/view-memory';
import { RowTable } from '../values/selection/rows';
import { SelectionBar } from '../values/selection/selection-bar';
import { useTicks } from '../values/selection/ticks';
import { SampleTag } from '../values/tags';
import { useMatching, useWorkspace } from '../workspace/workspace';
import { RunMenu, RunState } from './run-controls';

/** Reading a set takes time in proportion to its values and their answers, so during a run a larger one is read less often. */
const PAUSE_PER_ITEM = 1;
const NO_ROWS: Row[] = [];

async function loadNotes(rows: Row[]) {
  const values = rows.map(({ indicator }) => indicator.value);
  return new Map((await loadSaid(values)).map(({ notes }, at) => [values[at], signedText(notes)]));
}

/** The set of the workspace's history, kept current. */
export function useSet() {
  const { history, matchingInputs, ready } = useWorkspace();
  const size = useRef(0);
  const { value, failure, isLoading } = useMatching(
    (matcher) => loadSet(matcher, history),
    [history, ready],
    [paced(changesToSet(history), () => size.current * PAUSE_PER_ITEM)],
  );
  const rows = value?.rows ?? NO_ROWS;
  size.current = value?.run?.state === 'running' ? rows.length + value.run.tasks.length : 0;
  // A new answer changes no listing and no note, so those are read again only if this changes.
  const standing = useMemo(
    () => rows.map(({ indicator, status, hits }) => indicator.value + status + hits.length).join(),
    [rows],
  );
  const listedSince = useLoaded((signal) => findListedSince(rows, signal), [standing, matchingInputs]).value;
  const showsNotes = history.isOnDisk || history.id.caseId;
  const notes = useLoaded(
    () => (showsNotes ? loadNotes(rows) : undefined),
    [standing, matchingInputs],
    [recordChanges],
  ).value;
  const set = useMemo(() => {
    const complete = (row: Row) => ({
      ...row,
      note: notes?.get(row.indicator.value),
      isListedSince: listedSince?.has(row.indicator.value),
    });
    return value && { ...value, rows: rows.map(complete) };
  }, [value, notes, listedSince]);
  return { set, failure, isLoading };
}

/** Nearly all rows start ticked, so it says how many would go before it acts. */
function RemoveMenu({ caseId, rows }: { caseId: string; rows: Row[] }) {
  const disabled = !useWorkspace().history.isOnDisk || rows.length === 0;
  const perform = useUndoable();
  const what = counted(rows.length, 'value');
  const values = () => rows.map(({ indicator }) => indicator.value);
  const remove = () => perform(async () => ({ text: `Removed ${what}`, undo: await removeFromCase(caseId, values()) }));
  return (
    <Menu
      label="Remove values"
      opener={(opens) => <IconButton icon={FolderMinus} label="Remove from the case" disabled={disabled} {...opens} />}
    >
      {(close) => (
        <Button
          primary
          onClick={firstClickOnly(() => {
            close();
            void remove();
          })}
        >
          Remove {what}
        </Button>
      )}
    </Menu>
  );
}

function SetOverlaps({ rows }: { rows: Row[] }) {
  // In a task of its own, after the rows have been drawn.
  const compare = () => ({ overlaps: overlapsWithin(profilesOf(answersIn(rows))), ...describeComparison(rows) });
  const hasResults = useMemo(() => answersIn(rows).some(({ traits }) => traits), [rows]);
  const comparison = useLoaded(() => nextTask().then(compare), [rows]).value;
  return comparison && hasResults ? <Overlaps {...comparison} /> : null;
}

function ordersFor(rows: Row[]): Choice<string>[] {
  const answered = new Set(rows.flatMap(({ answers = [] }) => answers.flatMap(({ answer }) => answer?.provider ?? [])));
  return [
    ['found', 'What was found'],
    ['status', 'Status'],
    ['host', 'Host'],
    ...TELLING_SECTIONS.map((section) => [section, SECTION_LABELS[section]] as const),
    ['lastSeen', 'Last seen'],
    ...PROVIDERS.flatMap(({ id, section }) =>
      section?.order && answered.has(id) ? [[id, section.order] as const] : [],
    ),
  ];
}

interface Props {
  set: ValueSet;
  /** What is searched for. */
  text?: string;
  /** Where the values of a set with no name are from. */
  place?: Place;
}

/** A case's values or a run's: how the run went, the table with its filters and its bar, and the overlaps. */
export function SetView({ set: { rows, run, stored }, text = '', place }: Props) {
  const { history, hasSample } = useWorkspace();
  const [only, setOnly] = useRemembered('only', '');
  const [order, setOrder] = useRemembered<{ key?: string; isReversed: boolean }>('order', { isReversed: false });
  const hasOutside = useMemo(() => answersIn(rows).some(isOutside), [rows]);
  const { key = hasOutside ? 'found' : 'status', isReversed } = order;
  const news = useMemo(() => {
    const kinds = Object.entries({
      'Listed since': rows.filter(({ isListedSince }) => isListedSince),
      Changed: rows.filter(({ answers }) => countAllChanges(answers) > 0),
    });
    return new Map(kinds.filter(([, some]) => some.length > 0));
  }, [rows]);
  const shown = useMemo(
    () => sortRows(searchSet(news.get(only) ?? rows, text), key, isReversed),
    [rows, news, only, text, key, isReversed],
  );
  const orders = useMemo(() => ordersFor(rows), [rows]);
  const isSample = useMemo(() => !stored && answersIn(rows).some(({ sample }) => sample), [rows]);
  const ticks = useTicks('set', shown);
  const contents = useMemo(
    () => () =>
      setContents(
        history,
        ticks.ticked.map(({ indicator }) => indicator),
      ),
    [history, ticks.ticked],
  );
  const first = TELLING_SECTIONS.find((section) => section === key);

  return (
    <>
      {run && <RunState run={run} rows={rows} />}
      <div class="stack case-values">
        <div class="line wrap tick-filters">
          <select
            aria-label="Sort by"
            value={key}
            onChange={(event) => setOrder({ key: event.currentTarget.value, isReversed: false })}
          >
            {orders.map(([each, label]) => (
              <option key={each} value={each}>
                Sort: {label}
              </option>
            ))}
          </select>
          <IconButton
            icon={isReversed ? ArrowUp : ArrowDown}
            label="Reverse the order"
            aria-pressed={isReversed}
            onClick={() => setOrder({ key, isReversed: !isReversed })}
          />
          {[...news].map(([kind, some]) => (
            <Chip key={kind} pressed={kind === only} onClick={() => setOnly(kind === only ? '' : kind)}>
              {kind}: {formatCount(some.length)}
            </Chip>
          ))}
          <SampleTag sample={isSample && !hasSample} />
        </div>
        <SelectionBar
          selection={ticks}
          contents={contents}
          place={stored?.mails ? { mails: stored.mails } : place}
          hidden={rows.length - shown.length}
          addToCase={stored && <RemoveMenu caseId={stored.id} rows={ticks.ticked} />}
          enrich={<RunMenu rows={ticks.ticked} disabled={ticks.count === 0 || run?.state === 'running'} />}
        />
        {shown.length === 0 && rows.length > 0 && <p class="soft">Nothing matches.</p>}
        <RowTable
          label={stored ? 'Values' : 'Results'}
          rows={shown}
          ticks={ticks}
          propsFor={() => ({ first })}
          keepsPlace
        />
      </div>
      <SetOverlaps rows={rows} />
    </>
  );
}
