import type { Given } from '@/utils/cases/bulk/plan';
import type { Grounds } from '@/utils/indicators/context/grounds';
import type { Indicator } from '@/utils/indicators/indicator';
import type { Assessment } from '@/utils/matching/assessment';
import type { Ticks } from '@/utils/worker/panel/route';

/** A row that can be ticked. */
export interface Tickable extends Pick<Assessment, 'status' | 'muting'> {
  indicator: Indicator;
  isDecoded?: boolean;
  /** What its page, file or text shows it to be. */
  grounds?: Grounds;
}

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
  given?: Given[];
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
