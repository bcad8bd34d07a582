import { MASK } from '@/utils/platform/secrets/signs';
import { flagSecretParts, maskParts, partsOfAddress } from '@/utils/sources/subscriptions/mask';
import { Checkbox } from '../../ui/fields';

interface Props {
  whole: string;
  /** With `***` for each part that is secret. */
  masked: string;
  onChange: (masked: string) => void;
}

/** Enough of a secret in the path to tell which part it is. */
const hintAtSecret = (value: string) => (value.length >= 12 ? value.slice(0, 2) : '');

/** Shows which parts of an address count as secret, and lets the user change that. */
export function SecretParts({ whole, masked, onChange }: Props) {
  const secrets = flagSecretParts(masked);
  const parts = partsOfAddress(whole).flatMap(({ lead, value }, at) => {
    const name = lead.slice(1);
    const hidden = (name || lead + hintAtSecret(value)) + MASK;
    return value ? { at, text: secrets[at] ? hidden : name + value } : [];
  });
  if (!parts.length) return null;
  const set = (changed: number, isOn: boolean) =>
    onChange(maskParts(whole, (at) => (at === changed ? isOn : Boolean(secrets[at]))));
  return (
    <fieldset class="stack tight">
      <legend>Secret parts of the address</legend>
      <div class="line wrap list-controls">
        {parts.map(({ at, text }) => (
          <Checkbox key={at} value={Boolean(secrets[at])} onChange={(isOn) => set(at, isOn)}>
            <span class="mono clip">{text}</span>
          </Checkbox>
        ))}
      </div>
      <p class="soft small">
        A ticked part is kept as the key is, and has to be entered again after a restore. A backup gets{' '}
        <span class="mono">{masked}</span>
      </p>
    </fieldset>
  );
}
