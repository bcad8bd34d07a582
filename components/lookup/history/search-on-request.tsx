import { Search } from 'lucide-preact';
import { useEffect, useRef } from 'preact/hooks';
import { IconButton } from '../../ui/buttons';
import { FilterBox } from '../../ui/fields';
import { useRemembered } from '../../ui/view-memory';

/** A search that takes no room until it is asked for. While it is closed, its `text` is empty. */
export function useSearchOnRequest(buttonLabel: string, boxLabel: string) {
  const [typed, setTyped] = useRemembered(`text of ${boxLabel}`, '');
  const [isOpen, setOpen] = useRemembered(boxLabel, false);
  const box = useRef<HTMLDivElement>(null);
  const wasOpen = useRef(isOpen);
  useEffect(() => {
    // Coming back to a view with its search open is not asking for the focus.
    if (isOpen && !wasOpen.current) box.current?.querySelector('input')?.focus();
    wasOpen.current = isOpen;
  }, [isOpen]);
  return {
    text: isOpen ? typed : '',
    button: <IconButton icon={Search} label={buttonLabel} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)} />,
    box: isOpen && (
      <div ref={box}>
        <FilterBox label={boxLabel} value={typed} onChange={setTyped} />
      </div>
    ),
  };
}
