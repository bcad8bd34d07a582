import { useRef, useState } from 'preact/hooks';
import { attempt, type Outcome } from '@/utils/base/attempt';

/**
 * Text that is stored at every keystroke, as an edit of what the box held before it, so that the edit can be merged
 * with another window's. `store` rejects if it stored nothing.
 */
export function useDraft<Result>(
  stored: string,
  store: (before: string, after: string, original: string) => Promise<Result>,
) {
  const [draft, setDraft] = useState<string>();
  const [outcome, setOutcome] = useState<Outcome<Result>>();
  const typing = useRef<{ original: string; sent: string; accepted: string; latest?: Promise<Outcome<Result>> }>(
    undefined,
  );

  async function type(text: string) {
    setDraft(text);
    typing.current ??= { original: stored, sent: stored, accepted: stored };
    const spell = typing.current;
    const before = spell.sent;
    spell.sent = text;
    spell.latest = attempt(() => store(before, text, spell.original));
    const result = await spell.latest;
    if (result.failure) spell.sent = spell.accepted;
    else spell.accepted = text;
    setOutcome(result);
  }

  /** Goes back to showing what is stored, once the last keystroke is, and if `isDone` agrees. */
  async function end(isDone: (result: Result) => boolean | Promise<boolean>) {
    const { latest } = typing.current ?? {};
    const last = await latest;
    if (!last || last.failure || !(await isDone(last.value)) || latest !== typing.current?.latest) return;
    typing.current = undefined;
    setDraft(undefined);
  }

  return { text: draft ?? stored, outcome, type, end };
}
