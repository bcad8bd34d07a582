import { FileUp } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';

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
export function DropZone({ onFiles, onLink }: Props) {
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
