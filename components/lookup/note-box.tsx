import { useState } from 'preact/hooks';
import { annotate, type Entry } from '@/utils/lookups/history';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-loaded';

/** Stores every keystroke, since a panel can be closed at any moment. */
export function NoteBox({ entry }: { entry: Entry }) {
  const [draft, setDraft] = useState<string>();
  const { run, failure } = useAction();
  function write(note: string) {
    setDraft(note);
    void run(() => annotate(entry, () => ({ note })));
  }
  return (
    <>
      <textarea
        class="note"
        aria-label="Note"
        placeholder="Add a note"
        rows={1}
        value={draft ?? entry.note}
        onInput={(event) => write(event.currentTarget.value)}
      />
      <FailureNotice failure={failure} />
    </>
  );
}
