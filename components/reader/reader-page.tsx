import { FileUp, X } from 'lucide-preact';
import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import { counted } from '@/utils/base/wording';
import { takeHandoff } from '@/utils/reader/handoff/take';
import { IconButton } from '../ui/buttons';
import { FailureNotice, Loading } from '../ui/notice';
import { UndoBar } from '../ui/undo';
import { useLoaded } from '../ui/use-loaded';
import { FileView } from './file-view';
import { TopBar } from './top-bar';
import { Welcome } from './welcome';
import '@/utils/page/scanner/paint.css';
import './reader.css';
import './welcome.css';

const hasFiles = ({ dataTransfer }: DragEvent) => Boolean(dataTransfer?.types.includes('Files'));

/** Copied cells come with a picture of themselves, and a copied file with its name as text. */
function filesPasted(clipboard: DataTransfer): File[] {
  const files = [...clipboard.files];
  const [text, html] = [clipboard.getData('text/plain'), clipboard.getData('text/html')];
  if (!text.trim() || files.some(({ type }) => !type.startsWith('image/'))) return files;
  // The plain text has lost the targets of links and the edges of cells.
  return [/<(?:a|table)[\s>]/i.test(html) ? new File([html], 'Pasted text.html') : new File([text], 'Pasted text')];
}

interface Props {
  onFiles: (files: File[]) => void;
  onLink: () => void;
}

/** Takes files that are dropped anywhere in the window, and whatever is pasted outside a text box. */
function DropZone({ onFiles, onLink }: Props) {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const closing = new AbortController();
    const options = { signal: closing.signal };
    // The browser would go to an address that is dropped, and so contact an indicator dragged out of the text.
    function hold(event: DragEvent) {
      if (!hasFiles(event) && event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      setOver(event.type === 'dragover' && hasFiles(event));
      if (event.type !== 'drop') return;
      if (event.dataTransfer?.files.length) onFiles([...event.dataTransfer.files]);
      else if (event.dataTransfer?.types.includes('text/uri-list')) onLink();
    }
    function paste({ target, clipboardData }: ClipboardEvent) {
      const isTyping = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
      if (clipboardData && !isTyping) onFiles(filesPasted(clipboardData));
    }
    addEventListener('paste', paste, options);
    addEventListener('dragover', hold, options);
    addEventListener('drop', hold, options);
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || setOver(false), options);
    return () => closing.abort();
  }, [onFiles, onLink]);
  if (!isOver) return null;
  return (
    <div class="reader-drop">
      <FileUp size={36} strokeWidth={1.25} />
      Drop it to read it
    </div>
  );
}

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
      <UndoBar />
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
