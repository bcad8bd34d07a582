import { Check, ChevronDown, Copy } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { fail } from '@/utils/base/failure';
import { counted, formatCount } from '@/utils/base/wording';
import type { Contents } from '@/utils/export/dossier';
import { defang } from '@/utils/indicators/defang';
import type { Indicator } from '@/utils/indicators/indicator';
import type { Place } from '@/utils/platform/secrets/place';
import { Button, IconButton, useFlash } from '../../ui/buttons';
import { Menu, MenuChoices } from '../../ui/menu';
import { FailureNotice } from '../../ui/notice';
import { useAction } from '../../ui/use-loaded';
import { useGo } from '../../workspace/navigation';
import { AddToCase } from '../add-to-case';
import { ExportMenu } from '../export/export-menu';
import { type ChecklistTicks, type Selection, useTickRule } from './ticks';
import { VerdictMenu } from './verdict-menu';
import './selection.css';

/** For a verdict, a case or a checklist. An export has a higher limit of its own. */
const MOST_AT_ONCE = 10_000;

interface Props {
  selection: Selection;
  /** What an export of the ticked rows holds. */
  contents: () => Promise<Contents>;
  /** Where the rows were found, for a case. */
  place?: Place;
  /** How many more rows a filter hides. */
  hidden?: number;
  /** A verdict on more values than this is asked for once more. */
  confirmsOver?: number;
  /** In place of the usual control. `null` leaves it out. */
  addToCase?: ComponentChildren;
  enrich?: ComponentChildren;
  /** More actions. Icons fit best. */
  children?: ComponentChildren;
}

function TickMenu({ selection, hidden = 0 }: Pick<Props, 'selection' | 'hidden'>) {
  const { count, total, isAtMost, choices, leftOut } = selection;
  const figure = isAtMost ? `Up to ${formatCount(count)}` : `${formatCount(count)} of ${formatCount(total)}`;
  const opener = (opens: { popovertarget: string }) => (
    <button type="button" class="tick-count" aria-label={`${figure} ticked`} title={`${figure} ticked`} {...opens}>
      <span class="clip" aria-live="polite">
        {figure} <span class="tick-word">ticked</span>
      </span>
      <ChevronDown size={12} />
    </button>
  );
  return (
    <Menu label="Tick" opener={opener}>
      {(close) => {
        const unticked = leftOut().join(', ');
        return (
          <>
            <MenuChoices choices={choices} onChosen={close} />
            <p class="soft small">
              {unticked && `Not ticked: ${unticked}. `}
              {hidden > 0 && `The filter leaves out ${counted(hidden, 'more row')}. `}
              Shift-click ticks a span.
            </p>
          </>
        );
      }}
    </Menu>
  );
}

/** One line that acts on a list's ticked rows. */
export function SelectionBar({ selection, contents, place, hidden, confirmsOver, addToCase, enrich, children }: Props) {
  const go = useGo();
  const startsUnticked = useTickRule();
  const { run, failure } = useAction();
  const [isCopied, flash] = useFlash<true>();
  const disabled = selection.count === 0;
  // A callback scam that a real service has sent has no value to tick, and is still worth a ticket.
  const isEmpty = disabled && !place?.mails;

  async function gather() {
    if (selection.count > MOST_AT_ONCE) fail('too-large', 'The selection', MOST_AT_ONCE, 'rows. Narrow it first');
    return selection.gather();
  }

  /** The checklist says what it would cost, and sends nothing until it is told to. */
  async function openChecklist() {
    const rows = await gather();
    const given = rows.map(({ indicator, isDecoded }) => ({ indicator, isDecoded }));
    const ticks: ChecklistTicks = {
      preset: 'unmuted',
      clicked: rows.filter(startsUnticked).map(({ indicator }) => [indicator.value, true]),
      given,
    };
    go({ view: 'bulk', text: given.map(({ indicator }) => indicator.value).join('\n'), ticks, place });
  }

  const copy = (spell: (indicator: Indicator) => string) => () =>
    run(async () => {
      const rows = await selection.gather();
      await navigator.clipboard.writeText(rows.map(({ indicator }) => spell(indicator)).join('\n'));
      flash(true);
    });

  const usualAddToCase = (
    <AddToCase
      compact
      disabled={isEmpty}
      place={place}
      gather={async () => (await gather()).map(({ indicator }) => indicator)}
    />
  );
  const usualEnrich = (
    <Button aria-label="Enrich in bulk" disabled={disabled} onClick={() => run(openChecklist)}>
      Enrich
    </Button>
  );
  return (
    <>
      <fieldset class="selection-bar" aria-label="Ticked rows">
        <TickMenu selection={selection} hidden={hidden} />
        <VerdictMenu gather={gather} confirmsOver={confirmsOver} disabled={disabled} />
        {addToCase === undefined ? usualAddToCase : addToCase}
        {children}
        <Menu
          label="Copy as"
          opener={(opens) => (
            <IconButton
              icon={isCopied ? Check : Copy}
              label={isCopied ? 'Copied' : 'Copy the ticked rows'}
              disabled={disabled}
              {...opens}
            />
          )}
        >
          {(close) => (
            <MenuChoices
              choices={[
                ['Copy plain', copy(({ value }) => value)],
                ['Copy defanged', copy(defang)],
              ]}
              onChosen={close}
            />
          )}
        </Menu>
        {enrich === undefined ? usualEnrich : enrich}
        <ExportMenu disabled={isEmpty} gather={contents} mails={place?.mails} />
      </fieldset>
      <FailureNotice failure={failure} />
    </>
  );
}
