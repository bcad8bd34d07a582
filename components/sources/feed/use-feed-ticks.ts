// A search may have a million rows, so its ticks know only of those that the user has touched.

import { useEffect, useMemo } from 'preact/hooks';
import type { Row } from '@/utils/cases/rows';
import { type SearchRow, searchRows } from '@/utils/export/contents';
import { checkExportSize } from '@/utils/export/dossier';
import { type AllResults, indexesListing } from '@/utils/sources/search-all';
import type { Ticks } from '@/utils/worker/panel/route';
import { useAction } from '../../ui/use-loaded';
import { useRemembered } from '../../ui/view-memory';
import { type Selection, type Tick, UNTOUCHED, useTicks } from '../../values/selection/ticks';
import { useMatching } from '../../workspace/workspace';

/** Up to this many rows are all read, to count the ticks exactly. */
const MOST_COUNTED = 200;

const NO_ROWS: SearchRow[] = [];
const between = (from: number, to: number) =>
  Array.from({ length: Math.abs(to - from) + 1 }, (_, at) => Math.min(from, to) + at);

/** `search` names what was searched, and another search starts afresh. `results` are absent until it has ended. */
export function useFeedTicks(search: string, results: AllResults | undefined) {
  const total = results?.count ?? 0;
  const fresh = useMemo(() => ({ search, ticks: UNTOUCHED, last: -1 }), [search]);
  const [remembered, keep] = useRemembered('feed ticks', fresh);
  const kept = remembered.search === search ? remembered : fresh;
  const { preset, clicked } = kept.ticks;

  /** With no `places`, every row. */
  async function read(places?: number[]) {
    if (!results) return NO_ROWS;
    return searchRows(
      places ? { ...results, count: places.length, rowAt: (at) => results.rowAt(places[at] as number) } : results,
    );
  }
  const isTooMany = total > MOST_COUNTED;
  /** Two sources or reports may list one value, whose rows share a tick. */
  const readClicked = async () => read(results && (await indexesListing(results, [...new Map(clicked).keys()])));
  const loaded = useMatching(() => (isTooMany ? readClicked() : read()), [results, isTooMany && clicked]);
  const atHand = loaded.value ?? NO_ROWS;
  const { run, failure } = useAction();
  // A refusal is of one search.
  useEffect(() => void run(() => {}), [search]);
  const ticks = useTicks('feed', atHand, { kept: [kept.ticks, () => {}] });
  const unread = preset === 'none' ? 0 : Math.max(0, total - atHand.length);
  const rows = async () =>
    (await (isTooMany && preset === 'none' ? readClicked() : read())).filter((row) => ticks.tickOf(row).isTicked);
  const choose = (chosen: Ticks['preset']) => () =>
    run(() => keep({ ...fresh, ticks: { preset: chosen, clicked: [] } }));

  function click(index: number, some: Row[], isOn: boolean) {
    const next = new Map([...clicked, ...some.map(({ indicator }) => [indicator.value, isOn] as const)]);
    checkExportSize(next.size);
    keep({ search, ticks: { preset, clicked: [...next] }, last: index });
  }

  const selection: Selection = {
    total,
    count: ticks.count + unread,
    isAtMost: isTooMany && unread > 0 && preset === 'unmuted',
    gather: async () => [...new Map((await rows()).map((row) => [row.indicator.value, row])).values()],
    choices: [
      ['All', choose('all')],
      ['As suggested', choose('unmuted')],
      ['None', choose('none')],
    ],
    leftOut: () => [
      ...ticks.leftOut(),
      ...(isTooMany && preset === 'unmuted' ? ['any that are benign, common or your own'] : []),
    ],
  };
  const tickOf = (index: number, row: Row): Tick => ({
    ...ticks.tickOf(row as SearchRow),
    // Rows still change places while a search runs.
    disabled: !results,
    set: (isOn, isSpan) =>
      run(async () => click(index, isSpan && kept.last >= 0 ? await read(between(kept.last, index)) : [row], isOn)),
  });
  return { selection, rows, tickOf, failure: failure ?? loaded.failure };
}
