import type { ComponentChildren } from 'preact';
import { counted } from '@/utils/base/wording';
import { listToCsv } from '@/utils/export/csv';
import { changeList, type ListChoices } from '@/utils/sources/lists/store';
import { isVerdictList, type List } from '@/utils/sources/source';
import { removeList } from '@/utils/sources/subscriptions/store';
import { ask } from '@/utils/worker/messages/to-worker';
import { Button, firstClickOnly } from '../../ui/buttons';
import { download } from '../../ui/download';
import { Checkbox } from '../../ui/fields';
import { FailureNotice, Notice } from '../../ui/notice';
import { Time } from '../../ui/time';
import { useUndoable } from '../../ui/undo';
import { useAction } from '../../ui/use-loaded';
import { SampleTag } from '../../values/tags';

interface Props {
  list: List;
  /** In place of its size and age. */
  state?: ComponentChildren;
  /** More buttons. */
  children?: ComponentChildren;
}

export function ListRow({ list, state, children }: Props) {
  const { id, name, generation, storedAt, isManaged } = list;
  const hasVerdicts = isVerdictList(list);
  const { run, failure } = useAction();
  const perform = useUndoable();
  const change = (choices: Partial<ListChoices>) => run(() => changeList(id, choices));

  async function remove() {
    if (list.subscription) await ask('cancelSync', { name: id });
    return { text: `Deleted the list "${name}"`, ...(await removeList(id)) };
  }

  return (
    <fieldset class="row stack list-row" aria-label={name}>
      <div class="stack tight">
        <p class="line">
          <b class="clip">{name}</b>
          {hasVerdicts && <span class="tag">Verdicts</span>}
          <SampleTag sample={list.sample} />
          {list.subscription?.marking && <span class="tag warning">TLP:{list.subscription.marking}</span>}
          {isManaged && <span class="soft small">Set by your administrator</span>}
        </p>
        {state ?? (
          <p class="soft small">
            {counted(generation.indicators, 'value')}, added <Time at={storedAt} />
          </p>
        )}
        {list.failure && <Notice tone="warning">Not in use. {list.failure.message}</Notice>}
      </div>
      <div class="line wrap list-controls actions">
        <Checkbox value={list.enabled} disabled={isManaged} onChange={(enabled) => change({ enabled })}>
          On
        </Checkbox>
        <Checkbox
          value={list.private || hasVerdicts}
          disabled={isManaged || hasVerdicts}
          onChange={(isOn) => change({ private: isOn })}
        >
          Private
        </Checkbox>
        {!hasVerdicts && (
          <Checkbox value={list.harmless ?? false} disabled={isManaged} onChange={(harmless) => change({ harmless })}>
            Benign
          </Checkbox>
        )}
        <span class="grow" />
        {children}
        <Button onClick={() => run(async () => download(name, 'csv', await listToCsv(list)))}>Export</Button>
        {!isManaged && <Button onClick={firstClickOnly(() => perform(remove))}>Delete</Button>}
      </div>
      <FailureNotice failure={failure} />
    </fieldset>
  );
}
