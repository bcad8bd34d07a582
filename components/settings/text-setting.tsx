import type { TextSettingName } from '@/utils/platform/settings/text-edit';
import { textOfSetting } from '@/utils/platform/settings/text-edit';
import { ask } from '@/utils/worker/messages/to-worker';
import { useFlash } from '../ui/buttons';
import { Field } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { useLock } from '../workspace/locks';
import { useSettingDraft } from './use-setting-draft';

interface Props {
  name: TextSettingName;
  label: string;
  hint: string;
  placeholder?: string;
  rows?: number;
}

export function TextSetting({ name, label, hint: usualHint, placeholder, rows = 4 }: Props) {
  const { disabled, hint } = useLock()(name, usualHint);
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
      <Field label={label} hint={hint}>
        {(attributes) => (
          <textarea
            {...attributes}
            class="mono"
            rows={rows}
            wrap="off"
            spellcheck={false}
            readOnly={disabled}
            placeholder={disabled ? undefined : placeholder}
            {...box}
          />
        )}
      </Field>
      <span class="stored" aria-live="polite">
        {isStored && <span class="tag accent">Stored</span>}
      </span>
      <FailureNotice failure={failure} />
    </div>
  );
}
