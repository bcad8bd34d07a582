import { RefreshCw } from 'lucide-preact';
import { counted, formatCount, someOf } from '@/utils/base/wording';
import type { CaseRow } from '@/utils/cases/rows';
import { planRun } from '@/utils/cases/run';
import { ask } from '@/utils/worker/messages/to-worker';
import { Button, firstClickOnly } from '../ui/buttons';
import { Menu } from '../ui/menu';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-loaded';
import { KeyHint } from '../values/key-hint';
import { useSettings, useWorkspace } from '../workspace/workspace';

interface Props {
  rows: CaseRow[];
  isRefresh?: boolean;
  disabled?: boolean;
}

function Cost({ rows, isRefresh = false, onDone }: Props & { onDone: () => void }) {
  const { history, hasKey } = useWorkspace();
  const { neverSend, rdap } = useSettings();
  const { run, failure, isBusy } = useAction();
  const { targets, calls, questions, ...left } = planRun(rows, { neverSend, rdap }, { isRefresh, hasKey });
  const costs = someOf([
    calls ? `${counted(calls, 'call')} to the service` : '',
    questions ? `up to ${counted(questions, 'question')} to registries` : '',
  ]);
  const leftOut = someOf([
    left.withheld ? `${formatCount(left.withheld)} never sent` : '',
    left.muted ? `${formatCount(left.muted)} muted` : '',
    left.complete && hasKey ? `${formatCount(left.complete)} enriched already` : '',
  ]);

  async function start() {
    await ask('startBulk', { history: history.id, targets, isRefresh });
    onDone();
  }

  const whyNone =
    hasKey || rdap
      ? 'There is no host to ask about.'
      : 'Enriching needs a key, or registration data (RDAP) turned on in the options.';
  return (
    <>
      <p>{costs ? `This costs ${costs}.` : whyNone}</p>
      {leftOut && <p class="soft small">Hosts left out: {leftOut}.</p>}
      {costs && isRefresh && <p class="soft small">The evidence as it was first kept stays in the case.</p>}
      {!hasKey && <KeyHint adds="what the service has seen of these hosts" />}
      {targets.length > 0 && (
        <Button primary disabled={isBusy} onClick={firstClickOnly(() => run(start))}>
          {isRefresh ? 'Refresh' : 'Enrich'} {counted(targets.length, 'host')}
        </Button>
      )}
      <FailureNotice failure={failure} />
    </>
  );
}

/** Says what enriching or refreshing these rows would cost, and spends nothing until it is told to. */
export function RunMenu(props: Props) {
  const { isOnDisk } = useWorkspace().history;
  return (
    <Menu
      label="Cost"
      opener={(opens) => (
        <Button icon={props.isRefresh ? RefreshCw : undefined} disabled={props.disabled || !isOnDisk} {...opens}>
          {props.isRefresh ? 'Refresh all' : 'Enrich'}
        </Button>
      )}
    >
      {(close) => <Cost {...props} onDone={close} />}
    </Menu>
  );
}
