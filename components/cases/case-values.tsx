import { FolderMinus } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { counted, formatCount } from '@/utils/base/wording';
import { removeFromCase } from '@/utils/cases/remove';
import { type CaseRow, hasChanged, searchCase } from '@/utils/cases/rows';
import { caseContents } from '@/utils/export/case';
import { meantValue } from '@/utils/indicators/site-urls';
import { Button, Chip, firstClickOnly, IconButton } from '../ui/buttons';
import { Menu } from '../ui/menu';
import { useUndoable } from '../ui/undo';
import { useRemembered } from '../ui/view-memory';
import { VirtualList } from '../ui/virtual-list';
import { SelectionBar } from '../values/selection/selection-bar';
import { useTicks } from '../values/selection/use-ticks';
import { useWorkspace } from '../workspace/workspace';
import { CaseValueRow } from './case-row';
import { RunMenu } from './run-menu';
import type { OpenCase } from './use-case';

/** Nearly all rows start ticked, so it says how many would go before it acts. */
function RemoveMenu({ caseId, rows }: { caseId: string; rows: CaseRow[] }) {
  const disabled = !useWorkspace().history.isOnDisk || rows.length === 0;
  const perform = useUndoable();
  const what = counted(rows.length, 'value');
  const values = () => rows.map(({ indicator }) => indicator.value);
  const remove = () => perform(async () => ({ text: `Removed ${what}`, undo: await removeFromCase(caseId, values()) }));
  return (
    <Menu
      label="Remove values"
      opener={(opens) => <IconButton icon={FolderMinus} label="Remove from the case" disabled={disabled} {...opens} />}
    >
      {(close) => (
        <Button
          primary
          onClick={firstClickOnly(() => {
            close();
            void remove();
          })}
        >
          Remove {what}
        </Button>
      )}
    </Menu>
  );
}

interface Props {
  caseId: string;
  open: OpenCase;
  /** What is searched for. */
  text: string;
}

/** A case's values, with their filters and the bar that acts on the ticked ones. */
export function CaseValues({ caseId, open: { rows, notes, listedSince, job }, text }: Props) {
  const [only, setOnly] = useRemembered('only', '');
  const news = useMemo(() => {
    const kinds = Object.entries({
      'Listed since': rows.filter(({ indicator }) => listedSince?.has(indicator.value)),
      Changed: rows.filter(hasChanged),
    });
    return new Map(kinds.filter(([, some]) => some.length > 0));
  }, [rows, listedSince]);
  const shown = useMemo(
    () => searchCase(news.get(only) ?? rows, notes ?? new Map(), text),
    [rows, news, only, notes, text],
  );
  const failures = useMemo(
    () => new Map(job?.rows.map(({ host, failure }) => [host.value, failure?.kind === 'no-key' ? undefined : failure])),
    [job],
  );
  const ticks = useTicks('case', shown);
  const contents = useMemo(() => {
    const indicators = ticks.ticked.map(({ indicator }) => indicator);
    return () => caseContents(caseId, indicators);
  }, [caseId, ticks.ticked]);

  return (
    <div class="stack case-values">
      {news.size > 0 && (
        <div class="line wrap">
          {[...news].map(([kind, some]) => (
            <Chip key={kind} pressed={kind === only} onClick={() => setOnly(kind === only ? '' : kind)}>
              {kind}: {formatCount(some.length)}
            </Chip>
          ))}
        </div>
      )}
      <SelectionBar
        selection={ticks}
        contents={contents}
        hidden={rows.length - shown.length}
        addToCase={<RemoveMenu caseId={caseId} rows={ticks.ticked} />}
        enrich={<RunMenu rows={ticks.ticked} disabled={ticks.count === 0 || job?.state === 'running'} />}
      />
      {shown.length === 0 && <p class="soft">Nothing matches.</p>}
      <VirtualList label="Values" count={shown.length} rowHeight={54} keepsPlace>
        {(index) => {
          const row = shown[index] as CaseRow;
          const { value } = row.indicator;
          return (
            <CaseValueRow
              key={value}
              caseId={caseId}
              row={row}
              tick={ticks.tickOf(row)}
              note={notes?.get(meantValue(row.indicator.value))}
              isListedSince={listedSince?.has(value)}
              failure={row.host && failures.get(row.host.value)}
            />
          );
        }}
      </VirtualList>
    </div>
  );
}
