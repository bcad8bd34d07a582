import { Search } from 'lucide-preact';
import { useEffect, useRef } from 'preact/hooks';
import { Button } from '../ui/buttons';

/** Takes the focus when it opens empty, so the user can type at once. */
export function LookupBox({ text, onLookUp }: { text: string; onLookUp: (text: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!text) input.current?.focus();
  }, [text]);
  const submit = (event: Event) => {
    event.preventDefault();
    onLookUp(input.current?.value.trim() ?? '');
  };
  return (
    <form class="search" onSubmit={submit}>
      <Search size={14} />
      <input
        ref={input}
        type="search"
        class="mono"
        aria-label="Look up"
        placeholder="Domain, address, URL or hash"
        spellcheck={false}
        defaultValue={text}
      />
      <Button type="submit">Look up</Button>
    </form>
  );
}
