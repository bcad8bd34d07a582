// A bar that says what was just done and offers to take it back. It outlives the row that the deed came from.

import { X } from 'lucide-preact';
import { type ComponentChildren, type ContextType, createContext } from 'preact';
import { useCallback, useContext, useState } from 'preact/hooks';
import { isObject } from '@/utils/base/json';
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

const Undoing = createContext<((work: () => Promise<Deed>) => Promise<void>) | undefined>(undefined);

/** Gives the function that does something and offers to undo it. A failure is shown in the same bar. */
export const useUndoable = () => useContext(Undoing) as NonNullable<ContextType<typeof Undoing>>;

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

  return (
    <Undoing.Provider value={perform}>
      {children}
      <div aria-live="polite">
        {(latest || warning) && (
          <div class={warning ? 'toast line warning' : 'toast line'} role={warning ? 'alert' : undefined}>
            <span class={warning ? 'grow' : 'grow clip'} title={warning ? undefined : latest?.text}>
              {warning ?? latest?.text}
            </span>
            {latest && !warning && (
              <LinkButton onClick={firstClickOnly(() => run(() => undo(latest)))}>Undo</LinkButton>
            )}
            <IconButton icon={X} label="Dismiss" onClick={() => run(dismiss)} />
          </div>
        )}
      </div>
    </Undoing.Provider>
  );
}
