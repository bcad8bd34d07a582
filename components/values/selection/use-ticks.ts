import { useMemo, useRef } from 'preact/hooks';
import { groupBy } from '@/utils/base/maps';
import { formatCount } from '@/utils/base/wording';
import type { Ticks } from '@/utils/worker/panel/route';
import { useRemembered } from '../../ui/view-memory';
import type { Selection, Tick, Tickable } from './selection';
import { useTickRule } from './use-tick-rule';

export interface RowTicks<Row> extends Selection {
  /** In the order of the rows. */
  ticked: Row[];
  tickOf(row: Row): Tick;
}

interface Options<Row> {
  /** A further reason why a row starts unticked. It is read again only when the rows change. */
  reasonFor?: (row: Row) => string | undefined;
  /** For a view that keeps the ticks itself. */
  kept?: [ticks: Ticks | undefined, keep: (ticks: Ticks) => void];
}

export const UNTOUCHED: Ticks = { preset: 'unmuted', clicked: [] };

/**
 * The ticks of a list: a rule, with the user's clicks on top, remembered with the view under `name`. `rows` are those
 * that show, in their order, each value once. A row that a filter hides keeps its tick, but is not acted on.
 */
export function useTicks<Row extends Tickable>(name: string, rows: Row[], options: Options<Row> = {}): RowTicks<Row> {
  const remembered = useRemembered(`ticks of ${name}`, UNTOUCHED);
  const [ticks = UNTOUCHED, keep] = options.kept ?? remembered;
  const rule = useTickRule();
  const lastClicked = useRef<string>(undefined);
  const clicked = useMemo(() => new Map(ticks.clicked), [ticks]);
  const reasonFor = (row: Row) => rule(row) ?? options.reasonFor?.(row) ?? row.grounds?.reason;

  function isTicked(row: Row) {
    const fitsPreset = ticks.preset === 'unmuted' || (ticks.preset === 'known' && row.status === 'known');
    return clicked.get(row.indicator.value) ?? (ticks.preset === 'all' || (fitsPreset && !reasonFor(row)));
  }

  function click(some: Row[], isOn: boolean) {
    const next = new Map(clicked);
    for (const { indicator } of some) next.set(indicator.value, isOn);
    keep({ ...ticks, clicked: [...next] });
  }

  function spanTo(row: Row) {
    const placeOf = (value?: string) => rows.findIndex(({ indicator }) => indicator.value === value);
    const [from, to] = [placeOf(lastClicked.current), placeOf(row.indicator.value)];
    return from < 0 ? [row] : rows.slice(Math.min(from, to), Math.max(from, to) + 1);
  }

  const ticked = useMemo(() => rows.filter(isTicked), [rows, ticks, rule]);
  const preset = (chosen: Ticks['preset']) => () => keep({ preset: chosen, clicked: [] });
  return {
    ticked,
    count: ticked.length,
    total: rows.length,
    gather: () => ticked,
    choices: [
      // It ticks only the rows that show, so it cannot reach a withheld value that the user has not seen.
      ['All', () => click(rows, true)],
      ['As suggested', preset('unmuted')],
      ['Known', preset('known')],
      ['None', preset('none')],
    ],
    leftOut() {
      const unticked = rows.filter((row) => !isTicked(row));
      return [...groupBy(unticked, (row) => reasonFor(row) ?? 'by your choice')].map(
        ([reason, same]) => `${formatCount(same.length)} ${reason}`,
      );
    },
    tickOf: (row) => ({
      isTicked: isTicked(row),
      reason: reasonFor(row),
      set(isOn, isSpan) {
        click(isSpan ? spanTo(row) : [row], isOn);
        lastClicked.current = row.indicator.value;
      },
    }),
  };
}
