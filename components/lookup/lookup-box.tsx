import { Search } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../ui/buttons';
import { Form } from '../ui/fields';

const MOST_ROWS = 3;

/** A real search input would join the lines of a pasted list. */
const AS_SEARCH_BOX: object = { role: 'searchbox', 'aria-multiline': true };

interface Props {
  text: string;
  /** Without it there is no button, and Enter starts a new line. */
  onLookUp?: (text: string) => void;
  onEdit?: (text: string, isPasted: boolean) => void;
  leavesFocus?: boolean;
}

/** Takes one value or a text of many. It takes the focus when it opens empty, so the user can type at once. */
export function LookupBox({ text, onLookUp, onEdit, leavesFocus }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [edit, setEdit] = useState({ of: text, typed: text });
  const typed = edit.of === text ? edit.typed : text;
  useEffect(() => {
    if (!text && !leavesFocus) box.current?.focus();
  }, [text]);
  const submit = () => onLookUp?.(box.current?.value.trim() ?? '');

  function type(next: string, isPasted: boolean) {
    setEdit({ of: onEdit ? next : text, typed: next });
    onEdit?.(next, isPasted);
  }

  function submitOnEnter(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || !onLookUp) return;
    event.preventDefault();
    submit();
  }

  return (
    <Form class="search" onSubmit={submit}>
      <Search size={14} />
      <textarea
        ref={box}
        class="mono"
        {...AS_SEARCH_BOX}
        aria-label="Look up"
        placeholder="One indicator, or paste many"
        rows={typed.trim().split('\n', MOST_ROWS).length}
        wrap="off"
        spellcheck={false}
        value={typed}
        onInput={(event) => type(event.currentTarget.value, event.inputType === 'insertFromPaste')}
        onKeyDown={submitOnEnter}
      />
      {onLookUp && <Button type="submit">Look up</Button>}
    </Form>
  );
}
