import { FolderOpen } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { openCaseFile, previewCaseFile } from '@/utils/cases/files/open';
import { readCaseFile } from '@/utils/cases/files/read';
import { Button } from '../ui/buttons';
import { FailureNotice, Loading } from '../ui/notice';
import { useAction, useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../workspace/workspace';
import { type Pending, Preview } from './case-file-preview';
import './case-file.css';

interface Props {
  onOpened: (caseId: string) => void;
}

async function pendingOf(file: File, signal: AbortSignal): Promise<Pending> {
  const read = await readCaseFile(file, signal);
  return { read, preview: await previewCaseFile(read) };
}

/** Closing it stops the reading. */
function FileDialog({ file, onOpened, onClose }: Props & { file: File; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const { value: pending, failure: refusal, isLoading } = useLoaded((signal) => pendingOf(file, signal), [file]);
  const { run, isBusy, failure } = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  async function take({ read }: Pending, takeVerdicts: boolean) {
    await openCaseFile(read, { takeVerdicts });
    dialog.current?.close();
    onOpened(read.whole.id);
  }

  const cancel = (
    <Button disabled={isBusy} onClick={() => dialog.current?.close()}>
      {refusal ? 'Close' : 'Cancel'}
    </Button>
  );
  return (
    <dialog
      ref={dialog}
      class="case-file"
      aria-label="Case file"
      onClose={onClose}
      onCancel={(event) => isBusy && event.preventDefault()}
    >
      <div class="stack">
        {(isLoading || isBusy) && <Loading>{isBusy ? 'Importing…' : 'Reading the file…'}</Loading>}
        <FailureNotice failure={refusal ?? failure} />
        {pending ? (
          <Preview {...pending} onImport={(takeVerdicts) => isBusy || run(() => take(pending, takeVerdicts))}>
            {cancel}
          </Preview>
        ) : (
          <div>{cancel}</div>
        )}
      </div>
    </dialog>
  );
}

/** A button, and a dialog with the file's preview. Nothing is stored before "Import". */
export function OpenCaseFile({ onOpened }: Props) {
  const { history } = useWorkspace();
  const input = useRef<HTMLInputElement>(null);
  const [file, setFile] = useState<File>();

  function choose(field: HTMLInputElement) {
    setFile(field.files?.[0]);
    // Otherwise choosing the same file again would be no change.
    field.value = '';
  }

  // A dialog says late that it has closed, and by then the next file may have been chosen.
  const forget = () => setFile((chosen) => (chosen === file ? undefined : chosen));

  return (
    <>
      <Button
        icon={FolderOpen}
        disabled={!history.isOnDisk}
        title={history.isOnDisk ? undefined : 'A private window stores nothing'}
        onClick={() => input.current?.click()}
      >
        Open a case file
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        aria-label="Open a case file"
        disabled={!history.isOnDisk}
        onChange={(event) => choose(event.currentTarget)}
      />
      {file && <FileDialog key={file} file={file} onOpened={onOpened} onClose={forget} />}
    </>
  );
}
