// A bar that says what was just done and offers to take it back. It outlives the row that the deed came from.
// Each view gives it room of its own, so it covers nothing.

import { History, X } from 'lucide-preact';
import { type ComponentChildren, type ContextType, createContext } from 'preact';
import { useCallback, useContext, useEffect, useState } from 'preact/hooks';
import { isObject } from '@/utils/base/json';
import { SECOND } from '@/utils/base/time';
import { firstClickOnly, IconButton, LinkButton } from './buttons';
import { useAction } from './use-loaded';

export interface Deed {
  text: string;
  /** It may give `{ leftAlone }`, a sentence on what it did not take back, since that has changed meanwhile. */
  undo(): Promise<unknown>;
  /** Called once it can no longer be undone. */
  settle?(): unknown;
}

const MOST_DEEDS = 20;
const SHOWS_FOR = 10 * SECOND;

const Undoing = createContext<((work: () => Promise<Deed>) => Promise<void>) | undefined>(undefined);

/** Gives the function that does something and offers to undo it. A failure is shown in the same bar. */
export const useUndoable = () => useContext(Undoing) as NonNullable<ContextType<typeof Undoing>>;

interface BarState {
  latest?: Deed;
  warning?: string;
  onUndo(deed: Deed): void;
  onDismiss(): void;
}

const Bar = createContext({} as BarState);

/** After a while it shrinks to an icon, which brings it back. A warning stays until it is dismissed. */
export function UndoBar() {
  const { latest, warning, onUndo, onDismiss } = useContext(Bar);
  const [faded, setFaded] = useState<Deed>();
  const [isInUse, setInUse] = useState(false);
  const isShown = Boolean(warning) || (latest !== undefined && latest !== faded);
  useEffect(() => {
    if (!isShown) return setInUse(false);
    if (isInUse) return;
    const timer = setTimeout(() => setFaded(latest), SHOWS_FOR);
    return () => clearTimeout(timer);
  }, [latest, isShown, isInUse]);
  const [enter, leave] = [() => setInUse(true), () => setInUse(false)];
  return (
    <div class="undo-slot" aria-live="polite">
      {isShown && (
        <div
          class={warning ? 'toast line warning' : 'toast line'}
          role={warning ? 'alert' : undefined}
          onPointerEnter={enter}
          onPointerLeave={leave}
          onFocusIn={enter}
          onFocusOut={leave}
        >
          <span class={warning ? 'grow' : 'grow two-lines'} title={warning ? undefined : latest?.text}>
            {warning ?? latest?.text}
          </span>
          {latest && !warning && <LinkButton onClick={firstClickOnly(() => onUndo(latest))}>Undo</LinkButton>}
          <IconButton icon={X} label="Dismiss" onClick={onDismiss} />
        </div>
      )}
      {latest && !isShown && (
        <IconButton icon={History} label="Show the last change" onClick={() => setFaded(undefined)} />
      )}
    </div>
  );
}

export function UndoProvider({ children }: { children: ComponentChildren }) {
  /** The latest first. Undoing one brings up the one before it. */
  const [deeds, setDeeds] = useState<Deed[]>([]);
  const [leftAlone, setLeftAlone] = useState<string>();
  const { run, failure } = useAction();
  const [latest] = deeds;
  const warning = failure ? `Nothing was changed. ${failure.message}` : leftAlone;

  const perform = useCallback(
    (work: () => Promise<Deed>) =>
      run(async () => {
        const deed = await work();
        setLeftAlone(undefined);
        setDeeds((earlier) => {
          earlier[MOST_DEEDS - 1]?.settle?.();
          return [deed, ...earlier.slice(0, MOST_DEEDS - 1)];
        });
      }),
    [run],
  );

  async function undo(deed: Deed) {
    const outcome = await deed.undo();
    if (isObject(outcome) && outcome.leftAlone) setLeftAlone(String(outcome.leftAlone));
    deed.settle?.();
    setDeeds((all) => all.filter((each) => each !== deed));
  }

  function dismiss() {
    if (warning) return setLeftAlone(undefined);
    for (const deed of deeds) deed.settle?.();
    setDeeds([]);
  }

  const bar = { latest, warning, onUndo: (deed: Deed) => run(() => undo(deed)), onDismiss: () => run(dismiss) };
  return (
    <Undoing.Provider value={perform}>
      <Bar.Provider value={bar}>{children}</Bar.Provider>
    </Undoing.Provider>
  );
}
