import { ChevronLeft, Pencil, Trash2 } from 'lucide-preact';
import { removeCaseNotes, renameCase } from '@/utils/cases/edit';
import { type Case, caseStore } from '@/utils/cases/store';
import { removeCase } from '@/utils/cases/whole';
import { ask } from '@/utils/worker/messages/to-worker';
import { Button, firstClickOnly, IconButton } from '../ui/buttons';
import { Menu } from '../ui/menu';
import { useUndoable } from '../ui/undo';
import { CaseNameForm } from '../values/case-name-form';
import { Notes } from '../values/notes';
import { SampleTag } from '../values/tags';
import { useGo } from '../workspace/navigation';
import { useWorkspace } from '../workspace/workspace';

export function CaseHeader({ of: stored }: { of: Case }) {
  const { id, name, sample } = stored;
  const { history, hasSample } = useWorkspace();
  const go = useGo();
  const perform = useUndoable();

  const rename = (to: string) => perform(async () => ({ text: `Renamed ${name}`, undo: await renameCase(id, to) }));

  async function remove() {
    await ask('forgetRun', { history: history.id });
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
      <Notes
        class="note case-note"
        label="Case note"
        placeholder="Add a note on the case"
        notes={stored.notes}
        load={async () => (await caseStore.get(id))?.notes}
        onEdit={(before, after) => ask('editCaseNote', { caseId: id, before, after })}
        onRemove={(removed) => removeCaseNotes(id, removed)}
      />
    </>
  );
}
