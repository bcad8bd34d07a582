// The ticks of a list: the rule that starts them, and the user's clicks on top.

import { useMemo, useRef } from 'preact/hooks';
import { entryOf, groupBy } from '@/utils/base/maps';
import { forEachInBatches } from '@/utils/base/slices';
import { formatCount } from '@/utils/base/wording';
import type { Row } from '@/utils/cases/rows';
import type { GivenValue } from '@/utils/cases/runs/run';
import type { Indicator } from '@/utils/indicators/indicator';
import { STATUS_LABELS } from '@/utils/matching/assessment';
import { isMeantThoughMuted } from '@/utils/matching/shared-hosts';
import { neverSentNameWithin, ownTest } from '@/utils/platform/settings/never-send';
import type { Ticks } from '@/utils/worker/panel/route';
import { useRemembered } from '../../ui/view-memory';
import { useSettings } from '../../workspace/workspace';

/** What ticking reads of a row. */
export type Tickable = Pick<Row, 'indicator' | 'status' | 'muting' | 'isDecoded' | 'grounds'> & {
  /** What the rule says of it, if `applyTickRule` has asked already. `null` is no reason to start unticked. */
  ruling?: string | null;
};

/** What the bar needs to know of a list's ticks. It never has a row that a filter hides. */
export interface Selection {
  count: number;
  /** The rows are too many to have been read, so `count` includes those that will turn out to start unticked. */
  isAtMost?: boolean;
  /** How many rows show, ticked or not. */
  total: number;
  /** The ticked values, each once. */
  gather(): Tickable[] | Promise<Tickable[]>;
  /** The ways to tick many rows at once. */
  choices: [label: string, choose: () => void][];
  /** How many rows are not ticked for each reason, such as "3 your own". */
  leftOut(): string[];
}

export interface ChecklistTicks extends Ticks {
  /** The rows of another view that the checklist was opened with. Each is a line of its text. */
  given?: GivenValue[];
}

/** What a row needs to show its tick. */
export interface Tick {
  isTicked: boolean;
  /** Why the row starts unticked, if it does. */
  reason?: string;
  disabled?: boolean;
  /** With `isSpan`, every row from the one that was clicked before gets the same tick. */
  set(isTicked: boolean, isSpan: boolean): void;
}

export const MUTED = STATUS_LABELS.muted.toLowerCase();
export const OWN = 'your own';

/** Gives the function that says why a row starts unticked, if it does. */
export function tickRule(neverSend: string[]): (row: Tickable) => string | undefined {
  const [isOwn, carriesOwnName] = [ownTest({ neverSend }), neverSentNameWithin({ neverSend })];
  const answers = new Map<string, string | undefined>();
  function whyWithheld(indicator: Indicator) {
    if (isOwn(indicator)) return OWN;
    return indicator.type === 'url' && carriesOwnName(indicator.value) ? 'it carries one of your names' : undefined;
  }
  return (row) => {
    if (row.ruling !== undefined) return row.ruling ?? undefined;
    if (row.status === 'muted' && !isMeantThoughMuted(row)) return MUTED;
    return entryOf(answers, row.indicator.value, () => whyWithheld(row.indicator));
  };
}

/**
 * Gives each row its `ruling`, in batches. A list asks the rule of all its rows at each click, which a file has too many
 * for. `reasonFor` is a further reason why a row starts unticked.
 */
export function applyTickRule<Row extends Tickable>(
  rows: Row[],
  neverSend: string[],
  reasonFor: (row: Row) => string | undefined,
) {
  const rule = tickRule(neverSend);
  return forEachInBatches(rows, (row) => {
    row.ruling = rule(row) ?? reasonFor(row) ?? null;
  });
}

export function useTickRule() {
  const { neverSend } = useSettings();
  return useMemo(() => tickRule(neverSend), [neverSend]);
}

export interface RowTicks<Row> extends Selection {
  /** In the order of the rows. */
  ticked: Row[];
  tickOf(row: Row): Tick;
}

interface Options {
  /** For a view that keeps the ticks itself. */
  kept?: [ticks: Ticks | undefined, keep: (ticks: Ticks) => void];
}

export const UNTOUCHED: Ticks = { preset: 'unmuted', clicked: [] };

/**
 * The ticks of a list: a rule, with the user's clicks on top, remembered with the view under `name`. `rows` are those
 * that show, in their order, each value once. A row that a filter hides keeps its tick, but is not acted on.
 */
export function useTicks<Row extends Tickable>(name: string, rows: Row[], options: Options = {}): RowTicks<Row> {
  const remembered = useRemembered(`ticks of ${name}`, UNTOUCHED);
  const [ticks = UNTOUCHED, keep] = options.kept ?? remembered;
  const rule = useTickRule();
  const lastClicked = useRef<string>(undefined);
  const clicked = useMemo(() => new Map(ticks.clicked), [ticks]);
  const reasonFor = (row: Row) => rule(row) ?? row.grounds?.reason;

  function isTicked(row: Row) {
    const fitsPreset = ticks.preset === 'unmuted' || (ticks.preset === 'known' && row.status === 'known');
    const chosen = clicked.size > 0 ? clicked.get(row.indicator.value) : undefined;
    return chosen ?? (ticks.preset === 'all' || (fitsPreset && !reasonFor(row)));
  }

  async function click(some: Row[], isOn: boolean) {
    // The map is made anew from what is kept, so it needs no copy.
    await forEachInBatches(some, ({ indicator }) => clicked.set(indicator.value, isOn));
    keep({ ...ticks, clicked: [...clicked] });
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
      [STATUS_LABELS.known, preset('known')],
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
        void click(isSpan ? spanTo(row) : [row], isOn);
        lastClicked.current = row.indicator.value;
      },
    }),
  };
}
