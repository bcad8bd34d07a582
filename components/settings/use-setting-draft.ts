import type { TargetedEvent } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Failure } from '@/utils/base/failure';
import type { Settings } from '@/utils/platform/settings/schema';
import { loadSettings } from '@/utils/platform/settings/store';
import { useDraft } from '../ui/use-draft';
import { useSettings } from '../workspace/workspace';

/**
 * Stores every keystroke, since a tab can be closed at any moment. `store` gives the mistake in the text, if there is
 * one. That is pointed out on leaving the box, and the text stays to be mended.
 */
export function useSettingDraft(
  textOf: (settings: Settings) => string,
  store: (before: string, after: string, original: string) => Promise<Failure | null | undefined>,
) {
  const stored = textOf(useSettings());
  const [hasLeft, setLeft] = useState(false);
  const { text, outcome, type, end } = useDraft(stored, store);
  const failure = outcome?.failure ?? (hasLeft ? outcome?.value : undefined);

  // Once the box is left, it shows the setting as it is stored, unless there is a mistake to mend.
  useEffect(() => {
    if (hasLeft) void end(async (mistake) => !mistake && textOf(await loadSettings()) === stored);
  }, [hasLeft, stored, outcome]);

  return {
    box: {
      value: text,
      onInput(event: TargetedEvent<HTMLInputElement | HTMLTextAreaElement>) {
        setLeft(false);
        void type(event.currentTarget.value);
      },
      onBlur: () => setLeft(true),
    },
    failure: failure ? { ...failure, message: `${failure.message} That is not stored.` } : undefined,
  };
}
