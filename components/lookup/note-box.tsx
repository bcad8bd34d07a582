import { useEffect } from 'preact/hooks';
import { isOwnVerdict } from '@/utils/formats/verdict';
import type { Annotation } from '@/utils/matching/annotations/store';
import { annotationStore } from '@/utils/matching/annotations/store';
import type { Assessed } from '@/utils/matching/candidates';
import { ask } from '@/utils/worker/messages/to-worker';
import { FailureNotice } from '../ui/notice';
import { useDraft } from '../ui/use-draft';
import { useAnnotation } from './use-annotation';

function NoteEditor({ annotation, placeholder }: { annotation: Annotation; placeholder: string }) {
  const { text, outcome, type, end } = useDraft(annotation.note, (before, after) =>
    ask('editNote', { blank: annotation, before, after }),
  );

  // What is stored may have another window's words too. It is shown once this has caught up with it.
  useEffect(() => {
    const isCurrent = async () =>
      ((await annotationStore.get(annotation.indicator.value))?.note ?? '') === annotation.note;
    void end(isCurrent);
  }, [annotation]);

  return (
    <>
      <textarea
        class="note"
        aria-label="Note"
        placeholder={placeholder}
        rows={1}
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
      />
      <FailureNotice failure={outcome?.failure} />
    </>
  );
}

/** Stores every keystroke, since a panel can be closed at any moment. */
export function NoteBox({ value }: { value: Assessed }) {
  const annotation = useAnnotation(value);
  const isJudged = value.verdict && isOwnVerdict(value.verdict);
  const placeholder = isJudged ? 'Add a note: why this verdict?' : 'Add a note';
  return annotation ? <NoteEditor annotation={annotation} placeholder={placeholder} /> : null;
}
