import { type ComponentChildren, type ComponentProps, Fragment } from 'preact';
import { counted, joinParts, someOf } from '@/utils/base/wording';
import type { Row } from '@/utils/cases/rows';
import { subjectOf } from '@/utils/indicators/canonical';
import { forShow } from '@/utils/indicators/context/sentences';
import { defang, defangText } from '@/utils/indicators/defang';
import { isHash, TYPE_LABELS } from '@/utils/indicators/indicator';
import { isListed } from '@/utils/matching/candidates';
import { flagDetail, flagLabel } from '@/utils/page/name-flags';
import { isFound, isTelling, outsideLinesOn } from '@/utils/providers/lines';
import type { SectionName } from '@/utils/providers/sections/enrichment';
import {
  countAllChanges,
  describeFigures,
  isLeading,
  isOutside,
  lastSeenIn,
  summaryOfAnswer,
  whyNoFacts,
} from '@/utils/providers/wording';
import { Time } from '../../ui/time';
import { VirtualList } from '../../ui/virtual-list';
import { useWorkspace } from '../../workspace/workspace';
import { DecodedNote } from '../decoded-texts';
import { Defanged } from '../defanged';
import { ListedIn, ListingLine } from '../listing-line';
import { StatusTag } from '../tags';
import { Value, WrapperChain } from '../value';
import { MUTED, type RowTicks, type Tick } from './ticks';
import { RowVerdict } from './verdict-menu';
import './selection.css';

/** The words around a value in its document, defanged. */
function SentenceLine({ grounds }: Pick<Row, 'grounds'>) {
  const sentence = grounds?.sentence && forShow(grounds.sentence);
  if (!sentence) return null;
  return (
    <q class="sentence soft small" dir="ltr">
      <Defanged text={sentence.before} />
      <b>
        <Defanged text={sentence.written} />
      </b>
      <Defanged text={sentence.after} />
    </q>
  );
}

/** What outside providers found or could not say, a line each, and then who has no record. */
function OutsideLines({ row }: { row: Row }) {
  const lines = outsideLinesOn(row, row.answers);
  const named = (state: string) => lines.flatMap((line) => (line.state === state ? line.provider.name : [])).join(', ');
  const [misses, unasked] = [named('no-record'), named('not-asked')];
  const rest = joinParts(misses && `No record: ${misses}`, unasked && `Not asked: ${unasked}`);
  return (
    <>
      {lines
        .filter((line) => isFound(line) || line.state === 'failed')
        .map((line) => (
          <p key={line.provider.id} class="small said" title={line.text}>
            <span class="soft">{line.provider.name}: </span>
            <span class={isTelling(line) ? 'two-lines warning-text' : 'two-lines'}>{line.text}</span>
          </p>
        ))}
      {rest && (
        <p class="soft small two-lines" title={rest}>
          {rest}
        </p>
      )}
    </>
  );
}

/** A line for each provider that has a section of its own, and for a failure of the leading one. */
function AnswerLines({ row }: { row: Row }) {
  return row.answers
    ?.filter((asked) => !isOutside(asked))
    .map((asked) => {
      const summary = summaryOfAnswer(asked, subjectOf(row));
      const kind = asked.failure?.kind;
      const isSaidAbove = kind === 'not-reached' || (kind === 'not-stored' && isLeading(asked));
      const failure = isSaidAbove ? undefined : asked.failure?.message;
      const said = summary?.headline ?? (!isLeading(asked) && asked.answer && !failure && whyNoFacts(asked));
      const text = defangText([said, said && failure && 'That is an older answer', failure].filter(Boolean).join('. '));
      return (
        text && (
          <div key={asked.provider} class="line soft small">
            {summary?.alert && <span class="tag warning">{summary.alert.tag}</span>}
            <span class={failure ? 'grow' : 'grow two-lines'} title={text}>
              {text}
            </span>
          </div>
        )
      );
    });
}

/** A row has room for the most telling. The lookup has the rest. */
const MOST_FIGURES = 3;

/** Its status and what it is listed for, and under that its figures, which the section `first` leads. */
function StandingLine({ row, detail, first, omitsLists }: Pick<RowProps, 'row' | 'detail' | 'first' | 'omitsLists'>) {
  const changes = countAllChanges(row.answers);
  const listedThen =
    !isListed(row) &&
    someOf(row.inCase?.listings.map(({ malware, actor, source }) => malware ?? actor?.name ?? source.name) ?? []);
  const figures = describeFigures(row.answers, first, MOST_FIGURES);
  // Any other value shows by itself what it is.
  const type = isHash(row.indicator) && TYPE_LABELS[row.indicator.type];
  const lastSeen = lastSeenIn(row.answers?.filter(isLeading));
  return (
    <>
      <p class="soft small standing">
        {row.isListedSince && <span class="tag known">Listed since</span>}
        {changes > 0 && <span class="tag accent">{counted(changes, 'change')}</span>}
        {/* "Listed since" says that it is listed. */}
        {!(row.isListedSince && !row.verdict) && <StatusTag of={row} />}
        <ListingLine
          assessment={row}
          omitsLists={omitsLists}
          detail={joinParts(listedThen && `Listed earlier: ${listedThen}`, type, detail)}
        />
      </p>
      {figures && (
        <p class="line wrap soft small figures" title={describeFigures(row.answers, first)}>
          <span class="spread">{figures}</span>
          {lastSeen && <Time at={lastSeen} />}
        </p>
      )}
    </>
  );
}

export interface RowProps {
  row: Row;
  tick: Tick;
  /** In place of the value that looks itself up. */
  value?: ComponentChildren;
  /** Icons beside it. */
  actions?: ComponentChildren;
  /** A few words after its type, such as where it is. */
  detail?: string;
  first?: SectionName;
  /** The sources are named on a line of their own, if there are several. */
  omitsLists?: boolean;
  /** In place of the line with its status. */
  children?: ComponentChildren;
}

/** Shows whatever the row has. */
export function ValueRow({ tick: { isTicked, reason, disabled, set }, value, actions, children, ...props }: RowProps) {
  const { sources } = useWorkspace();
  const { row } = props;
  const { indicator, posesAs, nameFlag, note } = row;
  return (
    <div class="row tick-row">
      <input
        type="checkbox"
        aria-label={defang(indicator)}
        title={reason && `Starts unticked: ${reason}`}
        checked={isTicked}
        disabled={disabled}
        onClick={({ currentTarget, shiftKey }) => set(currentTarget.checked, shiftKey)}
      />
      <div class="stack tight grow">
        <div class="line row-head">
          <div class="grow few-lines" title={defang(indicator)}>
            {value ?? <Value text={indicator.value} pivotsOnHash />}
          </div>
          <RowVerdict row={row} />
          {actions}
        </div>
        {children ?? <StandingLine {...props} />}
        {props.omitsLists && sources.length > 1 && <ListedIn hits={row.hits} />}
        {posesAs && (
          <p class="small">
            <span class="tag warning">Misleading link</span> Its text names{' '}
            <span class="mono">
              <Defanged text={defang(posesAs)} />
            </span>
          </p>
        )}
        {nameFlag && (
          <p class="small">
            <span class={nameFlag.reason ? 'tag warning' : 'tag'}>{flagLabel(nameFlag)}</span> {flagDetail(nameFlag)}
          </p>
        )}
        <OutsideLines row={row} />
        <AnswerLines row={row} />
        {note && (
          <p class="small two-lines lines" title={note}>
            {note.replace(/\n+/g, '\n')}
          </p>
        )}
        <SentenceLine grounds={row.grounds} />
        <DecodedNote of={row} />
        <WrapperChain via={row.via ?? []} />
        {/* The status tag already says that a value is muted. */}
        {reason && reason !== MUTED && <p class="soft small">Starts unticked: {reason}</p>}
      </div>
    </div>
  );
}

interface Props<Shown> extends Omit<ComponentProps<typeof VirtualList>, 'count' | 'rowHeight' | 'children'> {
  rows: Shown[];
  ticks: RowTicks<Shown>;
  headingOver?: (row: Shown) => ComponentChildren;
  propsFor: (row: Shown) => Partial<RowProps>;
}

export function RowTable<Shown extends Row>({ rows, ticks, headingOver, propsFor, ...list }: Props<Shown>) {
  return (
    <VirtualList {...list} count={rows.length} rowHeight={55}>
      {(index) => {
        const row = rows[index] as Shown;
        return (
          <Fragment key={row.indicator.value}>
            {headingOver?.(row)}
            <ValueRow row={row} tick={ticks.tickOf(row)} {...propsFor(row)} />
          </Fragment>
        );
      }}
    </VirtualList>
  );
}
