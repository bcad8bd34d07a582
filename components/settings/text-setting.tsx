// Settings that are typed into a box.

import { useEffect, useState } from 'preact/hooks';
import type { Failure } from '@/utils/base/failure';
import { AS_TEXT, type TextSettingName, textOfSetting } from '@/utils/platform/settings/as-text';
import { DEFAULT_QUERY_FIELDS } from '@/utils/platform/settings/query-fields';
import type { Settings } from '@/utils/platform/settings/schema';
import { loadSettings } from '@/utils/platform/settings/store';
import { ask } from '@/utils/worker/messages/to-worker';
import { useFlash } from '../ui/buttons';
import { TextArea } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { useDraft } from '../ui/use-draft';
import { useLock, useSettings } from '../workspace/workspace';

/**
 * Stores every keystroke, since a tab can be closed at any moment. `store` gives the mistake in the text, if there is
 * one. That is pointed out on leaving the box, and the text stays to be mended.
 */
export function useSettingDraft(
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

interface Props {
  name: TextSettingName;
  label: string;
  hint: string;
  placeholder?: string;
  rows?: number;
}

export function TextSetting({ name, label, hint, placeholder, rows = 4 }: Props) {
  const lock = useLock();
  const [isStored, flash] = useFlash<true>();
  const { box, failure } = useSettingDraft(
    (settings) => textOfSetting(name, settings),
    async (before, after, original) => {
      const mistake = await ask('editSetting', { name, original, before, after });
      if (!mistake) flash(true);
      return mistake;
    },
  );

  return (
    <div class="stack text-setting">
      <TextArea label={label} rows={rows} wrap="off" placeholder={placeholder} {...lock(name, hint)} {...box} />
      <span class="stored" aria-live="polite">
        {isStored && <span class="tag accent">Stored</span>}
      </span>
      <FailureNotice failure={failure} />
    </div>
  );
}

export const QuerySettings = () => (
  <>
    <TextSetting
      name="queryFields"
      label="Fields for queries"
      placeholder="splunk.ip: dest, src"
      rows={3}
      hint="A line here replaces the standard line of the same name. With no fields, it leaves that type out."
    />
    <details>
      <summary>The standard fields</summary>
      <pre class="mono small standard-fields">{AS_TEXT.queryFields.write(DEFAULT_QUERY_FIELDS)}</pre>
    </details>
  </>
);
