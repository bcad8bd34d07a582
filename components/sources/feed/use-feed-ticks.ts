// The ticks of a search, which may have a million rows. They are kept by position, so ticking reads no row.

import { useMemo, useRef } from 'preact/hooks';
import { groupBy } from '@/utils/base/maps';
import { formatCount } from '@/utils/base/wording';
import { type SearchRow, searchRows } from '@/utils/export/contents';
import { checkExportSize } from '@/utils/export/dossier';
import type { AllResults } from '@/utils/sources/search-all';
import { useRemembered } from '../../ui/view-memory';
import type { Selection, Tick, Tickable } from '../../values/selection/selection';
import { useTickRule } from '../../values/selection/use-tick-rule';
import { useMatching } from '../../workspace/use-matching';

const [BY_RULE, TICKED, UNTICKED] = [0, 1, 2];

/** Up to this many rows are read to count the ticks exactly. */
const MOST_COUNTED = 200;

function tally(marks: Uint8Array) {
  let [byRule, ticked] = [0, 0];
  for (let at = 0; at < marks.length; at++) {
    if (marks[at] === BY_RULE) byRule++;
    else if (marks[at] === TICKED) ticked++;
  }
  return { byRule, ticked };
}

interface Kept {
  search: string;
  marks: Uint8Array;
  /** By a value, the row in which the user unticked it. Its other rows follow, as two reports may list one value. */
  refused: Map<string, number>;
}

const BY_CHOICE = 'by your choice';

export interface FeedTicks extends Selection {
  /** Reads the ticked rows. */
  rows(): Promise<SearchRow[]>;
  tickOf(index: number, row: Tickable): Tick;
}

/** `search` names what was searched, and another search starts afresh. `results` are absent until it has ended. */
export function useFeedTicks(search: string, results: AllResults | undefined): FeedTicks {
  const rule = useTickRule();
  const total = results?.count ?? 0;
  const [kept, keep] = useRemembered<Kept | undefined>('feed ticks', undefined);
  const untouched = useMemo(() => ({ marks: new Uint8Array(total), refused: new Map<string, number>() }), [total]);
  const { marks, refused } = kept?.search === search && kept.marks.length === total ? kept : untouched;
  const lastClicked = useRef<{ search: string; index: number }>(undefined);
  const { byRule, ticked } = useMemo(() => tally(marks), [marks]);

  const markAll = (how: number) => keep({ search, marks: new Uint8Array(total).fill(how), refused: new Map() });

  function click(index: number, value: string, isOn: boolean, anchor: number) {
    const next = marks.slice().fill(isOn ? TICKED : UNTICKED, Math.min(anchor, index), Math.max(anchor, index) + 1);
    const stillRefused = new Map([...refused].filter(([each, at]) => each !== value && next[at] === UNTICKED));
    if (!isOn) stillRefused.set(value, index);
    keep({ search, marks: next, refused: stillRefused });
  }

  /** Why a row is left out though it was not unticked itself. */
  function reasonAt(index: number, row: Tickable) {
    if (refused.has(row.indicator.value)) return BY_CHOICE;
    return marks[index] === BY_RULE ? rule(row) : undefined;
  }

  /** Every row that the user has not unticked, with the reason if it is left out all the same. */
  async function read() {
    if (!results) return [];
    checkExportSize(byRule + ticked);
    const places: number[] = [];
    for (let at = 0; at < total; at++) if (marks[at] !== UNTICKED) places.push(at);
    const found = await searchRows({
      ...results,
      count: places.length,
      rowAt: (at) => results.rowAt(places[at] as number),
    });
    return found.map((row, at) => ({ row, reason: reasonAt(places[at] as number, row) }));
  }

  const rows = async () => (await read()).flatMap(({ row, reason }) => (reason ? [] : row));
  const isUncertain = byRule > 0 || refused.size > 0;
  const isAtMost = isUncertain && byRule + ticked > MOST_COUNTED;
  const needsCounting = isUncertain && !isAtMost;
  const counting = useMatching(
    async () => (needsCounting ? (await read()).flatMap(({ reason }) => reason ?? []) : []),
    [results, marks, rule],
  );
  const reasons = (needsCounting && counting.value) || [];
  const byRuleAlone = reasons.filter((reason) => reason !== BY_CHOICE);
  const byChoice = total - byRule - ticked + reasons.length - byRuleAlone.length;

  return {
    rows,
    total,
    isAtMost,
    count: Math.max(0, byRule + ticked - reasons.length),
    // Two sources may list one value.
    gather: async () => [...new Map((await rows()).map((row) => [row.indicator.value, row])).values()],
    choices: [
      ['All', () => markAll(TICKED)],
      ['As suggested', () => markAll(BY_RULE)],
      ['None', () => markAll(UNTICKED)],
    ],
    leftOut: () => [
      ...(byChoice ? [`${formatCount(byChoice)} ${BY_CHOICE}`] : []),
      ...(isAtMost && byRule ? ['any that are muted or your own'] : []),
      ...[...groupBy(byRuleAlone, String)].map(([reason, same]) => `${formatCount(same.length)} ${reason}`),
    ],
    tickOf(index, row) {
      return {
        reason: rule(row),
        isTicked: marks[index] !== UNTICKED && !reasonAt(index, row),
        // Rows still change places while a search runs.
        disabled: !results,
        set(isOn, isSpan) {
          const from = isSpan && lastClicked.current?.search === search ? lastClicked.current.index : index;
          click(index, row.indicator.value, isOn, from);
          lastClicked.current = { search, index };
        },
      };
    },
  };
}
