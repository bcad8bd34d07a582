import { FileSearch, ScanSearch } from 'lucide-preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { groupBy } from '@/utils/base/maps';
import { counted, formatCount, joinParts } from '@/utils/base/wording';
import type { Contents } from '@/utils/export/dossier';
import { defang } from '@/utils/indicators/defang';
import { INDICATOR_TYPES, type IndicatorType, TYPE_LABELS } from '@/utils/indicators/indicator';
import { STATUS_LABELS, STATUSES, type Status } from '@/utils/matching/assessment';
import { isOrdinaryLink, type PageItem } from '@/utils/page/items';
import type { Place } from '@/utils/platform/secrets/place';
import { lookupRoute } from '@/utils/worker/panel/route';
import { IconButton } from '../ui/buttons';
import { Empty } from '../ui/notice';
import { useRemembered } from '../ui/view-memory';
import { Defanged } from '../values/defanged';
import { LeftOutLine, useGroups } from '../values/selection/groups';
import { RowTable } from '../values/selection/rows';
import { SelectionBar } from '../values/selection/selection-bar';
import { useTicks } from '../values/selection/ticks';
import { Copyable } from '../values/value';
import { useGo } from '../workspace/navigation';
import { useWorkspace } from '../workspace/workspace';

/** With "links", the ordinary links show beside everything else. */
type Scope = Status | 'links' | '';

const NO_ITEMS: never[] = [];

interface Props<Item> {
  label: string;
  /** Tells this document's ticks from another's. */
  name: string;
  items: Item[];
  /** More likely no indicators. They are counted, and shown on request. */
  leftOut: Item[];
  place: Place;
  /** What an export of these items holds. */
  contents: (ticked: Item[]) => Promise<Contents>;
  onReveal: (item: Item) => void;
  /** The value that the document shows. Each new object brings its row into sight, and lifts a filter that hides it. */
  current?: { value: string };
  /** Shown if there are no items. */
  emptyTitle: string;
  /** A few words on where a row's value is, such as "pp. 3, 7". */
  detailOf?: (item: Item) => string | undefined;
  /** Every link's target is listed. Otherwise the ordinary ones wait behind a filter. */
  listsAllLinks?: boolean;
}

/** A document's indicators, with their filters and the bar that acts on the ticked ones. */
export function IndicatorList<Item extends PageItem>(props: Props<Item>) {
  const { label, name, leftOut, place, contents, onReveal, current, emptyTitle, detailOf, listsAllLinks } = props;
  const [showsLeftOut, setShowsLeftOut] = useRemembered(`left out of ${name}`, false);
  const items = useMemo(
    () => (showsLeftOut ? [...props.items, ...leftOut] : props.items),
    [props.items, leftOut, showsLeftOut],
  );
  const go = useGo();
  const { hasSources } = useWorkspace();
  const [chosenScope, setScope] = useRemembered<Scope>('page scope', '');
  const [type, setType] = useRemembered<IndicatorType | ''>('page type', '');
  const inText = useMemo(() => items.filter((item) => listsAllLinks || !isOrdinaryLink(item)), [items, listsAllLinks]);
  const links = items.length - inText.length;
  const byStatus = useMemo(() => groupBy(inText, ({ status }) => status), [inText]);
  // With nothing to check against, only a verdict or muting tells values apart.
  const statuses = STATUSES.filter((status) => hasSources || (status !== 'unlisted' && byStatus.has(status)));
  const scopes: Scope[] = links ? [...statuses, 'links'] : statuses;
  const scope = scopes.includes(chosenScope) ? chosenScope : '';
  const inScope = scope === 'links' ? items : scope ? byStatus.get(scope) : inText;
  const byType = useMemo(() => groupBy(inScope ?? [], ({ indicator }) => indicator.type), [inScope]);
  const { rows: shown, headingOver } = useGroups((type ? byType.get(type) : inScope) ?? NO_ITEMS);
  const ticks = useTicks(name, shown);
  // A verdict moves the row, and the list must not follow it then.
  const wanted = useMemo(
    () => current && { index: shown.findIndex(({ indicator }) => indicator.value === current.value) },
    [current, scope, type],
  );
  useLayoutEffect(() => {
    if (wanted?.index !== -1) return;
    setScope('');
    setType('');
  }, [current]);
  const known = byStatus.get('known')?.length;

  const leftOutLine = <LeftOutLine count={leftOut.length} isShown={showsLeftOut} onToggle={setShowsLeftOut} />;

  if (!items.length)
    return (
      <>
        {leftOutLine}
        <Empty icon={FileSearch} title={emptyTitle} />
      </>
    );
  function propsFor(item: Item) {
    const { indicator, count, isLinkOnly } = item;
    const isCurrent = indicator.value === current?.value;
    return {
      value: (
        <Copyable text={indicator.value}>
          <button
            type="button"
            class="mono reveal"
            title="Show where it is"
            aria-current={isCurrent || undefined}
            onClick={() => onReveal(item)}
          >
            <Defanged text={defang(indicator)} />
          </button>
        </Copyable>
      ),
      actions: (
        <IconButton
          icon={ScanSearch}
          label={`Look up ${defang(indicator)}`}
          onClick={() => go(lookupRoute(indicator.value, place))}
        />
      ),
      detail: joinParts(isLinkOnly && 'link', count > 1 && `${count}×`, detailOf?.(item)),
      omitsLists: true,
    };
  }

  return (
    <div class="tick-list">
      <div class="line tick-filters">
        <select
          aria-label="Show"
          class={scope && 'narrows'}
          value={scope}
          onChange={(event) => setScope(event.currentTarget.value as Scope)}
        >
          <option value="">
            All {formatCount(inText.length)}
            {known && `, ${formatCount(known)} listed`}
          </option>
          {statuses.map((each) => (
            <option key={each} value={each}>
              {STATUS_LABELS[each]} ({formatCount(byStatus.get(each)?.length ?? 0)})
            </option>
          ))}
          {links > 0 && <option value="links">All, and {counted(links, 'other link')}</option>}
        </select>
        <select
          aria-label="Type"
          class={type && 'narrows'}
          value={type}
          onChange={(event) => setType(event.currentTarget.value as IndicatorType)}
        >
          <option value="">All types</option>
          {INDICATOR_TYPES.filter((each) => byType.has(each) || each === type).map((each) => (
            <option key={each} value={each}>
              {TYPE_LABELS[each]} ({formatCount(byType.get(each)?.length ?? 0)})
            </option>
          ))}
        </select>
      </div>
      {shown.length ? (
        <>
          <SelectionBar
            selection={ticks}
            hidden={items.length - shown.length}
            place={place}
            contents={() => contents(ticks.ticked)}
          />
          <RowTable {...{ label, ticks, headingOver, propsFor, wanted }} rows={shown} footer={leftOutLine} fill />
        </>
      ) : (
        <>
          {leftOutLine}
          <Empty icon={FileSearch} title={inText.length || scope ? 'Nothing fits the filter' : emptyTitle} />
        </>
      )}
    </div>
  );
}
