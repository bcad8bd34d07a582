import { isOwnVerdict } from '@/utils/formats/verdict';
import type { Assessed } from '@/utils/matching/candidates';
import { removeNotes } from '@/utils/matching/records/judge';
import { loadRecord } from '@/utils/matching/records/store';
import { ask } from '@/utils/worker/messages/to-worker';
import { Notes } from '../values/notes';
import { useRecord } from '../values/use-record';
import { useWorkspace } from '../workspace/workspace';

/** Nothing in a window where a note could not be kept. */
export function NoteBox({ value: { indicator, verdict } }: { value: Assessed }) {
  const { isOnDisk } = useWorkspace().history;
  const { value } = indicator;
  const record = useRecord(value);
  if (!isOnDisk || !record) return null;
  return (
    <Notes
      label="Note"
      placeholder={verdict && isOwnVerdict(verdict) ? 'Add a note: why this verdict?' : 'Add a note'}
      notes={record.notes}
      load={async () => (await loadRecord(value)).notes}
      onEdit={(before, after) => ask('editNote', { value, before, after })}
      onRemove={(removed) => removeNotes([value], ({ id }) => removed.some((each) => each.id === id))}
    />
  );
}
