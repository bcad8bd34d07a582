// Settings that are typed into a box.

import { useEffect, useState } from 'preact/hooks';
import { attempt } from '@/utils/base/attempt';
import type { Failure } from '@/utils/base/failure';
import type { SettingName, Settings } from '@/utils/platform/settings/schema';
import { changeSettings, loadSettings } from '@/utils/platform/settings/store';
import { ask } from '@/utils/worker/messages/to-worker';
import { useFlash } from '../ui/buttons';
import { Input, TextArea } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { useDraft } from '../ui/use-draft';
import { useLock, useSettings } from '../workspace/workspace';

/**
 * Stores every keystroke, since a tab can be closed at any moment. `store` gives the mistake in the text, if there is
 * one. That is pointed out on leaving the box, and the text stays to be mended.
 */
function useSettingDraft(
  asText: (settings: Settings) => string,
  store: (before: string, after: string, original: string) => Promise<Failure | null | undefined>,
) {
  const stored = asText(useSettings());
  const [hasLeft, setLeft] = useState(false);
  const { text, outcome, type, end } = useDraft(stored, store);
  const failure = outcome?.failure ?? (hasLeft ? outcome?.value : undefined);

  // Once the box is left, it shows the setting as it is stored, unless there is a mistake to mend.
  useEffect(() => {
    if (hasLeft) void end(async (mistake) => !mistake && asText(await loadSettings()) === stored);
  }, [hasLeft, stored, outcome]);

  return {
    box: {
      value: text,
      onChange(typed: string) {
        setLeft(false);
        void type(typed);
      },
      onBlur: () => setLeft(true),
    },
    failure: failure ? { ...failure, message: `${failure.message} That is not stored.` } : undefined,
  };
}

interface TypedProps {
  name: SettingName;
  label: string;
  hint?: string;
  placeholder?: string;
  class?: string;
  asText: (settings: Settings) => string;
  /** The setting's value for a text. */
  fromText: (text: string, current: Settings) => unknown;
}

/** One line of text. After a mistake, what was stored before the typing holds. */
export function TypedSetting({ name, hint, asText, fromText, ...input }: TypedProps) {
  const lock = useLock();
  const store = (text: string) => changeSettings((current) => ({ [name]: fromText(text, current) }));
  const { box, failure } = useSettingDraft(asText, async (_before, after, original) => {
    const { failure } = await attempt(() => store(after));
    if (failure) await store(original);
    return failure;
  });
  return (
    <>
      <Input {...input} {...lock(name, hint)} {...box} />
      <FailureNotice failure={failure} />
    </>
  );
}

export const YourName = () => (
  <TypedSetting
    name="analystName"
    label="Your name"
    hint="It signs your verdicts and notes, in every export and for your colleagues."
    asText={({ analystName }) => analystName}
    fromText={(text) => text}
  />
);

export function NeverSendList() {
  const lock = useLock();
  const [isStored, flash] = useFlash<true>();
  const { box, failure } = useSettingDraft(
    ({ neverSend }) => neverSend.join('\n'),
    async (before, after, original) => {
      const mistake = await ask('editNeverSend', { original, before, after });
      if (!mistake) flash(true);
      return mistake;
    },
  );
  const hint = 'One to a line, with its subdomains. Private addresses and internal names always count as yours.';
  return (
    <div class="stack text-setting">
      <TextArea
        label="Never-send list"
        wrap="off"
        placeholder={'example.com\n198.51.100.0/24'}
        {...lock('neverSend', hint)}
        {...box}
      />
      <span class="stored" aria-live="polite">
        {isStored && <span class="tag accent">Stored</span>}
      </span>
      <FailureNotice failure={failure} />
    </div>
  );
}
