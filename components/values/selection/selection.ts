import type { Row } from '@/utils/cases/rows';
import type { GivenValue } from '@/utils/cases/runs/run';
import type { Ticks } from '@/utils/worker/panel/route';

/** What ticking reads of a row. */
export type Tickable = Pick<Row, 'indicator' | 'status' | 'muting' | 'isDecoded' | 'grounds'>;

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
  /** How many rows are not ticked for each reason, such as "3 muted". */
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
