// The providers that need no account: each has a switch, and an address that few will change.

import { useEffect, useState } from 'preact/hooks';
import { DEFAULT_SETTINGS } from '@/utils/platform/settings/schema';
import { changeSettings } from '@/utils/platform/settings/store';
import type { OwnSection } from '@/utils/providers/provider';
import { PROVIDERS } from '@/utils/providers/table';
import { Checkbox } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-loaded';
import { useLock, useSettings } from '../workspace/workspace';
import { TypedSetting } from './typed-settings';

type Consent = NonNullable<OwnSection['consent']>;

const CONSENTS = PROVIDERS.flatMap(({ section }) => section?.consent ?? []);

function ProviderSwitch({ setting, label, explanation }: Consent) {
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
    <div class="box stack tight">
      <Checkbox value={clicked ?? stored} onChange={choose} disabled={disabled}>
        <b>Look up {label}</b>
      </Checkbox>
      <p class="soft small">
        {explanation} {hint}
      </p>
      <FailureNotice failure={failure} />
    </div>
  );
}

export const ProviderSwitches = () => CONSENTS.map((consent) => <ProviderSwitch key={consent.setting} {...consent} />);

export const ProviderAddresses = () =>
  CONSENTS.map(({ address: { setting, label, hint } }) => (
    <TypedSetting
      key={setting}
      {...{ name: setting, label, hint }}
      class="mono"
      asText={(settings) => settings[setting]}
      fromText={(text) => text.trim() || DEFAULT_SETTINGS[setting]}
    />
  ));
