import { ChevronLeft, Pencil, Trash2 } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { renameCase } from '@/utils/cases/edit';
import { removeCase } from '@/utils/cases/remove';
import { type Case, caseStore } from '@/utils/cases/store';
import { ask } from '@/utils/worker/messages/to-worker';
import { Button, firstClickOnly, IconButton } from '../ui/buttons';
import { Menu } from '../ui/menu';
import { FailureNotice } from '../ui/notice';
import { useUndoable } from '../ui/undo';
import { useDraft } from '../ui/use-draft';
import { CaseNameForm } from '../values/case-name-form';
import { SampleTag } from '../values/tags';
import { useGo } from '../workspace/navigation';
import { useWorkspace } from '../workspace/workspace';

/** Stores every keystroke, since a panel can be closed at any moment. */
function CaseNote({ of: stored }: { of: Case }) {
  const { isOnDisk } = useWorkspace().history;
  const { text, outcome, type, end } = useDraft(stored.note, (before, after) =>
    ask('editCaseNote', { caseId: stored.id, before, after }),
  );
  // What is stored may have another window's words too. It is shown once this has caught up with it.
  useEffect(() => {
    void end(async () => (await caseStore.get(stored.id))?.note === stored.note);
  }, [stored]);
  return (
    <>
      <textarea
        class="note case-note"
        aria-label="Case note"
        placeholder="Add a note on the case"
        rows={1}
        readOnly={!isOnDisk}
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
      />
      <FailureNotice failure={outcome?.failure} />
    </>
  );
}

export function CaseHeader({ of: stored }: { of: Case }) {
  const { id, name, sample } = stored;
  const { history, hasSample } = useWorkspace();
  const go = useGo();
  const perform = useUndoable();

  const rename = (to: string) => perform(async () => ({ text: `Renamed ${name}`, undo: await renameCase(id, to) }));

  async function remove() {
    await ask('forgetBulk', { history: history.id });
    const undo = await removeCase(id);
    go({ view: 'cases' });
    return { text: `Removed ${name}`, undo };
  }

  const disabled = !history.isOnDisk;
  return (
    <>
      <div class="line case-title">
        <IconButton icon={ChevronLeft} label="All cases" onClick={() => go({ view: 'cases' })} />
        <h1 class="grow clip" title={name}>
          {name}
        </h1>
        <SampleTag sample={sample && !hasSample} />
        <Menu
          label="Rename"
          opener={(opens) => <IconButton icon={Pencil} label="Rename the case" disabled={disabled} {...opens} />}
        >
          {(close) => (
            <CaseNameForm
              label="Case name"
              name={name}
              action="Rename"
              onName={(to) => {
                close();
                void rename(to);
              }}
            />
          )}
        </Menu>
        <Menu
          label="Remove"
          opener={(opens) => <IconButton icon={Trash2} label="Remove the case" disabled={disabled} {...opens} />}
        >
          {() => (
            <>
              <p>Its note and its evidence go with it. Your verdicts and your notes on its values stay.</p>
              <Button primary onClick={firstClickOnly(() => perform(remove))}>
                Remove it
              </Button>
            </>
          )}
        </Menu>
      </div>
      <CaseNote of={stored} />
    </>
  );
}
