import { useEffect, useState } from 'preact/hooks';
import { attempt } from '@/utils/base/attempt';
import { IANA_BOOTSTRAP } from '@/utils/platform/settings/bootstrap-address';
import { changeSettings } from '@/utils/platform/settings/store';
import { Checkbox, Field } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { Section } from '../ui/section';
import { useAction } from '../ui/use-loaded';
import { useLock } from '../workspace/locks';
import { useSettings } from '../workspace/workspace';
import { useSettingDraft } from './use-setting-draft';

const WHO_IS_ASKED =
  "Adds a domain's age and registrar, or an address's network, to lookups and bulk runs. It needs no key. The registrable domain or the address is sent to its registry.";

const storeAddress = (text: string) => changeSettings(() => ({ rdapBootstrapAddress: text.trim() || IANA_BOOTSTRAP }));

/** After a mistake, the address from before the typing holds. */
function BootstrapAddress() {
  const { disabled, hint } = useLock()(
    'rdapBootstrapAddress',
    "The folder that holds dns.json, ipv4.json and ipv6.json, which name the registries. Empty it for IANA's.",
  );
  const { box, failure } = useSettingDraft(
    (settings) => settings.rdapBootstrapAddress,
    async (_before, after, original) => {
      const { failure } = await attempt(() => storeAddress(after));
      if (failure) await storeAddress(original);
      return failure;
    },
  );

  return (
    <>
      <Field label="RDAP bootstrap address" hint={hint}>
        {(attributes) => <input {...attributes} class="mono" spellcheck={false} disabled={disabled} {...box} />}
      </Field>
      <FailureNotice failure={failure} />
    </>
  );
}

export function RegistrationSettings() {
  const { rdap } = useSettings();
  const { disabled, hint } = useLock()('rdap');
  const { run, failure } = useAction();
  // The box shows a click at once, before the stored setting has come back.
  const [clicked, setClicked] = useState<boolean>();
  useEffect(() => setClicked(undefined), [rdap, failure]);

  function choose(isOn: boolean) {
    setClicked(isOn);
    void run(() => changeSettings(() => ({ rdap: isOn })));
  }

  return (
    <Section title="Registration data">
      <div class="stack tight">
        <Checkbox value={clicked ?? rdap} onChange={choose} disabled={disabled}>
          Look up registration data (RDAP)
        </Checkbox>
        <p class="soft small">
          {WHO_IS_ASKED} {hint}
        </p>
      </div>
      <FailureNotice failure={failure} />
      <BootstrapAddress />
    </Section>
  );
}
