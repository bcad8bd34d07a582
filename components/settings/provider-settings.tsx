import { useEffect, useState } from 'preact/hooks';
import { attempt } from '@/utils/base/attempt';
import { DEFAULT_SETTINGS } from '@/utils/platform/settings/schema';
import { changeSettings } from '@/utils/platform/settings/store';
import type { OwnSection } from '@/utils/providers/provider';
import { PROVIDERS } from '@/utils/providers/table';
import { Checkbox, Input } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { Section } from '../ui/section';
import { useAction } from '../ui/use-loaded';
import { useLock, useSettings } from '../workspace/workspace';
import { useSettingDraft } from './text-setting';

type Consent = NonNullable<OwnSection['consent']>;

/** After a mistake, the address from before the typing holds. */
function ProviderAddress({ setting, label, hint }: Consent['address']) {
  const lock = useLock();
  const store = (text: string) => changeSettings(() => ({ [setting]: text.trim() || DEFAULT_SETTINGS[setting] }));
  const { box, failure } = useSettingDraft(
    (settings) => settings[setting],
    async (_before, after, original) => {
      const { failure } = await attempt(() => store(after));
      if (failure) await store(original);
      return failure;
    },
  );
  return (
    <>
      <Input label={label} class="mono" {...lock(setting, hint)} {...box} />
      <FailureNotice failure={failure} />
    </>
  );
}

function ProviderSwitch({ title, consent }: { title: string; consent: Consent }) {
  const { setting, label, explanation, address } = consent;
  const stored = useSettings()[setting];
  const { disabled, hint } = useLock()(setting);
  const { run, failure } = useAction();
  // The box shows a click at once, before the stored setting has come back.
  const [clicked, setClicked] = useState<boolean>();
  useEffect(() => setClicked(undefined), [stored, failure]);

  function choose(isChosen: boolean) {
    setClicked(isChosen);
    void run(() => changeSettings(() => ({ [setting]: isChosen })));
  }

  return (
    <Section title={`${title} data`}>
      <div class="stack tight">
        <Checkbox value={clicked ?? stored} onChange={choose} disabled={disabled}>
          Look up {label}
        </Checkbox>
        <p class="soft small">
          {explanation} {hint}
        </p>
      </div>
      <FailureNotice failure={failure} />
      <ProviderAddress {...address} />
    </Section>
  );
}

/** A section for each provider that is off until it is turned on. */
export const ProviderSettings = () =>
  PROVIDERS.map(
    ({ id, section }) =>
      section?.consent && <ProviderSwitch key={id} title={section.title} consent={section.consent} />,
  );
