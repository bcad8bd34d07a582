// All verdicts that stand: the user's, and colleagues' from case files and lists.

import { Gavel } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { mapInBatches } from '@/utils/base/slices';
import { counted, formatCount, joinParts } from '@/utils/base/wording';
import type { Row } from '@/utils/cases/rows';
import { itemsOf } from '@/utils/export/dossier';
import { VERDICT_KINDS, VERDICT_LABELS, type Verdict, whoSaid } from '@/utils/formats/verdict';
import { canonicalOrRange } from '@/utils/indicators/cidr';
import { defangValue } from '@/utils/indicators/defang';
import { withoutWildcard } from '@/utils/indicators/patterns';
import { filterText } from '@/utils/indicators/refang';
import { assessAll } from '@/utils/matching/candidates';
import { type Matcher, matching } from '@/utils/matching/matcher';
import { BENIGN_IS_LOCKED } from '@/utils/matching/records/judge';
import { loadNotedVerdicts } from '@/utils/matching/records/said';
import { indicatorOfRecord, recordChanges } from '@/utils/matching/records/store';
import type { Ticks } from '@/utils/worker/panel/route';
import { newList } from '../sources/lists/destination';
import { ListReading } from '../sources/lists/list-preview';
import { useRequests } from '../sources/lists/use-requests';
import { FileButton, FilterBox } from '../ui/fields';
import { Empty, FailureNotice, Loading, Notice } from '../ui/notice';
import { Time } from '../ui/time';
import { useLoaded } from '../ui/use-loaded';
import { useRemembered } from '../ui/view-memory';
import { describeGiving } from '../values/listing-line';
import { RowTable } from '../values/selection/rows';
import { SelectionBar } from '../values/selection/selection-bar';
import { useTicks } from '../values/selection/ticks';
import { StatusTag } from '../values/tags';
import { Value } from '../values/value';
import { useMatching, useWorkspace } from '../workspace/workspace';
import { AddVerdicts } from './add-verdicts';
import { ShareVerdicts } from './share-verdicts';

interface VerdictRow extends Row {
  verdict: Verdict;
  /** All that a search looks at, in lower case. */
  words: string;
}

const STATUS_OF = { malicious: 'known', suspicious: 'unlisted', benign: 'muted' } as const;

/** Only the rows in sight are matched against the sources. */
async function loadRows(showsNotes: boolean): Promise<VerdictRow[]> {
  const makeRow = ({ note, ...verdict }: Verdict & { note: string }): VerdictRow => {
    const authors = [verdict, ...(verdict.dissent ?? [])].flatMap((each) => [whoSaid(each), each.list]);
    return {
      indicator: indicatorOfRecord(verdict.value),
      status: STATUS_OF[verdict.kind],
      hits: [],
      verdict,
      note: showsNotes ? note : '',
      words: [verdict.value, ...authors, showsNotes ? note : ''].join('\n').toLowerCase(),
    };
  };
  return mapInBatches(await loadNotedVerdicts(), async (batch) => batch.map(makeRow));
}

const SCOPES: [label: string, has: (verdict: Verdict) => unknown][] = [
  ['All', () => true],
  ...VERDICT_KINDS.map((kind): [string, (verdict: Verdict) => unknown] => [
    VERDICT_LABELS[kind],
    (verdict) => verdict.kind === kind,
  ]),
  ['Disputed', ({ dissent }) => dissent],
];

function WhoAndWhen({ row: { indicator, verdict } }: { row: VerdictRow }) {
  const [assessed] = useMatching((matcher) => assessAll(matcher, [indicator]), [verdict.value]).value ?? [];
  const words = joinParts(describeGiving(verdict), verdict.list && `in ${verdict.list}`);
  return (
    <p class="soft small standing">
      <StatusTag of={{ status: 'unlisted', hits: [], ...assessed, verdict }} />
      {words}
      {words && verdict.at !== undefined && ' · '}
      {verdict.at !== undefined && <Time at={verdict.at} />}
    </p>
  );
}

/** The value that the verdict on a typed indicator was given on, which may be a parent or a range. */
async function findCovering(matcher: Matcher, text: string) {
  const typed = canonicalOrRange(filterText(text));
  return typed && (await matcher.assess([typed]))[0]?.verdict?.value;
}

const NONE_TICKED: Ticks = { preset: 'none', clicked: [] };

function VerdictList({ all }: { all: VerdictRow[] }) {
  const [text, setText] = useRemembered('verdict filter', '');
  const [scope, setScope] = useRemembered('verdict scope', 0);
  const covering = useMatching((matcher) => findCovering(matcher, text), [text]).value;
  const scopes = useMemo(() => {
    const needles = [filterText(text), text.trim().toLowerCase()];
    const found = all.filter(
      ({ words, verdict }) => verdict.value === covering || needles.some((needle) => words.includes(needle)),
    );
    return SCOPES.map(([label, has]) => ({ label, rows: found.filter(({ verdict }) => has(verdict)) }));
  }, [all, text, covering]);
  const rows = scopes[scope]?.rows ?? all;
  const ticks = useTicks('verdicts', rows, { kept: useRemembered('verdict ticks', NONE_TICKED) });

  async function contents() {
    const values = ticks.ticked.map(({ verdict }) => indicatorOfRecord(withoutWildcard(verdict.value)));
    return { title: 'Verdicts', items: await itemsOf(await matching((matcher) => assessAll(matcher, values))) };
  }

  return (
    <>
      <FilterBox label="Value, author or note" value={text} onChange={setText} />
      <div class="tick-list">
        <div class="line tick-filters">
          <select
            aria-label="Show"
            class={scope ? 'narrows' : undefined}
            value={scope}
            onChange={(event) => setScope(event.currentTarget.selectedIndex)}
          >
            {scopes.map(({ label, rows: { length } }, at) => (
              <option key={label} value={at}>
                {label} ({formatCount(length)})
              </option>
            ))}
          </select>
        </div>
        <SelectionBar selection={ticks} contents={contents} hidden={all.length - rows.length} />
        {rows.length === 0 && <p class="soft">Nothing matches.</p>}
        <RowTable
          label="Verdicts"
          {...{ rows, ticks }}
          propsFor={(row) => ({
            tick: { ...ticks.tickOf(row), reason: undefined },
            value: <Value text={row.verdict.value} pivotsOnHash isStoredOnly />,
            children: <WhoAndWhen row={row} />,
          })}
          fill
        />
      </div>
    </>
  );
}

function BenignByPolicy() {
  const { allowlist } = useWorkspace().policy.values;
  if (!allowlist) return null;
  return (
    <Notice>
      <details>
        <summary>
          {BENIGN_IS_LOCKED}: {counted(allowlist.length, 'entry', 'entries')}. No verdict of Benign applies.
        </summary>
        <p class="mono lines">{allowlist.map(defangValue).join('\n')}</p>
      </details>
    </Notice>
  );
}

export function VerdictsView() {
  const { history, matchingInputs } = useWorkspace();
  const { value: all, failure } = useLoaded(() => loadRows(history.isOnDisk), [matchingInputs], [recordChanges]);
  const { requests, start } = useRequests<File>();
  return (
    <>
      <h1 class="unseen">Verdicts</h1>
      <div class="line wrap actions">
        <AddVerdicts />
        <FileButton label="Open a file of verdicts" disabled={!history.isOnDisk} onFile={(file) => file && start(file)}>
          Open a file
        </FileButton>
        <ShareVerdicts verdicts={all?.map(({ verdict }) => verdict) ?? []} />
      </div>
      {requests.map(({ key, request, ...handlers }) => (
        <ListReading key={key} input={request} destination={newList(request.name)} {...handlers} />
      ))}
      <BenignByPolicy />
      <FailureNotice failure={failure} />
      {!all && !failure && <Loading>Reading the verdicts…</Loading>}
      {all?.length === 0 && (
        <Empty icon={Gavel} title="No verdicts yet">
          Mark a value Malicious, Suspicious or Benign in its lookup, or open a colleague's file.
        </Empty>
      )}
      {all && all.length > 0 && <VerdictList all={all} />}
    </>
  );
}
