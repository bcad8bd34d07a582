import { X } from 'lucide-preact';
import { useCallback, useRef, useState } from 'preact/hooks';
import { counted } from '@/utils/base/wording';
import { takeHandoff } from '@/utils/reader/handoff/take';
import { IconButton } from '../ui/buttons';
import { FailureNotice, Loading } from '../ui/notice';
import { useLoaded } from '../ui/use-loaded';
import { DropZone } from './drop-zone';
import { FileView } from './file-view';
import { TopBar } from './top-bar';
import { Welcome } from './welcome';
import '@/utils/page/scanner/paint.css';
import './reader.css';
import './welcome.css';

const NOT_A_FILE = 'That is a link, not a file, and Spoor does not follow it. Save the file, and drop that here.';

const leftOut = (count: number) => `The reader opens one file at a time, so it left out ${counted(count, 'other')}.`;

export function ReaderPage() {
  const input = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState<{ file: File; key: string }>();
  const [warning, setWarning] = useState('');
  const handoff = useLoaded((signal) => (chosen ? undefined : takeHandoff(signal)), [Boolean(chosen)]);
  const shown = chosen ?? handoff.value;
  const onChoose = () => input.current?.click();

  const open = useCallback(([file, ...others]: File[]) => {
    if (file) setChosen({ file, key: crypto.randomUUID() });
    setWarning(others.length ? leftOut(others.length) : '');
  }, []);
  const refuseLink = useCallback(() => setWarning(NOT_A_FILE), []);

  function take(field: HTMLInputElement) {
    open([...(field.files ?? [])]);
    // Otherwise choosing the same file again would be no change.
    field.value = '';
  }

  return (
    <>
      {shown ? (
        <FileView {...shown} key={chosen?.key} onChoose={onChoose} />
      ) : (
        <>
          <TopBar onChoose={onChoose} />
          <main class="reader-blank">
            <FailureNotice failure={handoff.failure} />
            {handoff.isLoading ? <Loading>Opening…</Loading> : <Welcome onChoose={onChoose} />}
          </main>
        </>
      )}
      {warning && (
        <div class="toast warning line" role="alert">
          <p class="grow">{warning}</p>
          <IconButton icon={X} label="Dismiss" onClick={() => setWarning('')} />
        </div>
      )}
      <input ref={input} type="file" hidden aria-label="Open a file" onChange={(event) => take(event.currentTarget)} />
      <DropZone onFiles={open} onLink={refuseLink} />
    </>
  );
}
