import { X } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { joinParts, someOf } from '@/utils/base/wording';
import { defangValue } from '@/utils/indicators/defang';
import { removeNotes } from '@/utils/matching/records/judge';
import { loadSaid } from '@/utils/matching/records/said';
import { byAuthor, type Note, ownNoteIn, textOfNotes } from '@/utils/matching/records/statements';
import { loadRecord, recordChanges } from '@/utils/matching/records/store';
import { isInUse } from '@/utils/sources/source';
import { ask } from '@/utils/worker/messages/to-worker';
import { firstClickOnly, IconButton } from '../ui/buttons';
import { FailureNotice } from '../ui/notice';
import { Time } from '../ui/time';
import { useUndoable } from '../ui/undo';
import { useDraft } from '../ui/use-draft';
import { useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../workspace/workspace';

interface Props {
  label: string;
  placeholder: string;
  notes: Note[];
  class?: string;
  /** Stores one keystroke, since a panel can be closed at any moment. */
  onEdit(before: string, after: string): Promise<unknown>;
  /** Reads the notes as they are stored by now. */
  load(): Promise<Note[] | undefined>;
  /** Gives the function that puts them back. */
  onRemove(notes: Note[]): Promise<() => Promise<unknown>>;
}

function ColleaguesNotes({ notes, onRemove }: Pick<Props, 'notes' | 'onRemove'>) {
  const { isOnDisk } = useWorkspace().history;
  const perform = useUndoable();
  const { at, givenOn, name, list } = notes.at(-1) as Note;
  const remove = () => perform(async () => ({ text: "Removed a colleague's note", undo: await onRemove(notes) }));
  return (
    <blockquote class="colleagues-note">
      <p class="line soft small">
        <span class="grow">
          {joinParts(name || 'A colleague', givenOn && `on ${defangValue(givenOn)}`, list)}
          {at > 0 && ' · '}
          {at > 0 && <Time at={at} />}
        </span>
        {isOnDisk && !list && <IconButton icon={X} label="Remove this note" onClick={firstClickOnly(remove)} />}
      </p>
      <p>{textOfNotes(notes).trim()}</p>
    </blockquote>
  );
}

/** What colleagues wrote, and under it the user's own note. */
export function Notes({ label, placeholder, notes, onEdit, load, onRemove, ...props }: Props) {
  const { isOnDisk } = useWorkspace().history;
  const stored = ownNoteIn(notes);
  const { text, outcome, type, end } = useDraft(stored, onEdit);
  // What is stored may have another window's words too. It is shown once this has caught up with it.
  useEffect(() => {
    void end(async () => ownNoteIn(await load()) === stored);
  }, [notes]);
  const signature = someOf(notes.map(({ isOwn, text, name }) => (isOwn && text ? name : undefined)));
  return (
    <>
      {byAuthor(notes.filter(({ isOwn }) => !isOwn)).map((same) => (
        <ColleaguesNotes key={same[0]?.id} notes={same} onRemove={onRemove} />
      ))}
      <textarea
        class={props.class ?? 'note'}
        aria-label={label}
        placeholder={placeholder}
        rows={1}
        readOnly={!isOnDisk}
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
      />
      {signature && <p class="soft small signature">Signed {signature}</p>}
      <FailureNotice failure={outcome?.failure} />
    </>
  );
}

/** All that was said of a value, kept current. */
export function useRecord(value: string) {
  const { lists, matchingInputs } = useWorkspace();
  const load = () => loadSaid([value], lists.filter(isInUse));
  return useLoaded(load, [value, matchingInputs], [recordChanges]).value?.[0];
}

/** The notes in a value's record. A private window shows none. */
export function ValueNotes({ value, ...words }: { value: string } & Pick<Props, 'label' | 'placeholder'>) {
  const { isOnDisk } = useWorkspace().history;
  const record = useRecord(value);
  if (!isOnDisk || !record) return null;
  return (
    <Notes
      {...words}
      notes={record.notes}
      load={async () => (await loadRecord(value)).notes}
      onEdit={(before, after) => ask('editNote', { value, before, after })}
      onRemove={(removed) => removeNotes([value], ({ id }) => removed.some((each) => each.id === id))}
    />
  );
}
