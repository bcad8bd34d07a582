import { useState } from 'preact/hooks';
import { fail } from '@/utils/base/failure';
import type { List } from '@/utils/sources/source';
import { basic, bearer, type Credentials, partSecrets, secretFor } from '@/utils/sources/subscriptions/address';
import { publicListAt } from '@/utils/sources/subscriptions/catalogue';
import { flagSecretParts, maskParts } from '@/utils/sources/subscriptions/mask';
import { loadSecret } from '@/utils/sources/subscriptions/secrets';
import { DEFAULT_HOURS } from '@/utils/sources/subscriptions/subscription';
import { Button } from '../../ui/buttons';
import { type Choice, Form, Input, Select } from '../../ui/fields';
import { FailureNotice } from '../../ui/notice';
import { useAction } from '../../ui/use-loaded';
import { scheduleChoices } from '../schedules';
import { useSubscribing } from './subscribing';
import type { Wanted } from './wanted';

type Kind = 'none' | 'stored' | 'header' | 'basic' | 'bearer';

interface TypedCredentials {
  kind: Kind;
  /** Of the header, or of the user. */
  name: string;
  secret: string;
}

const KINDS: Choice<Kind>[] = [
  ['none', 'None'],
  ['header', 'A secret header'],
  ['basic', 'A user name and a password'],
  ['bearer', 'A bearer token'],
];

const SECRET_LABELS: Partial<Record<Kind, string>> = { header: 'Header value', basic: 'Password', bearer: 'Token' };

function readCredentials({ kind, name, secret }: TypedCredentials, stored?: Credentials) {
  if (kind === 'header') return { header: name, value: secret };
  if (kind === 'basic') return basic(name.trim(), secret);
  if (kind === 'bearer') return bearer(secret);
  return kind === 'stored' ? stored : undefined;
}

interface Props {
  value: TypedCredentials;
  onChange: (value: TypedCredentials) => void;
  hasStored: boolean;
}

function CredentialFields({ value, onChange, hasStored }: Props) {
  const { kind, name, secret } = value;
  const secretLabel = SECRET_LABELS[kind];
  return (
    <>
      <Select
        label="Credentials"
        value={kind}
        onChange={(chosen) => onChange({ ...value, kind: chosen })}
        choices={hasStored ? [['stored', 'The stored ones'], ...KINDS] : KINDS}
      />
      {(kind === 'header' || kind === 'basic') && (
        <Input
          label={kind === 'header' ? 'Header name' : 'User name'}
          placeholder={kind === 'header' ? 'Auth-Key' : undefined}
          value={name}
          onChange={(typed) => onChange({ ...value, name: typed })}
        />
      )}
      {secretLabel && (
        <Input
          label={secretLabel}
          type="password"
          value={secret}
          onChange={(typed) => onChange({ ...value, secret: typed })}
        />
      )}
    </>
  );
}

const NO_CREDENTIALS: TypedCredentials = { kind: 'none', name: '', secret: '' };
const STORED_CREDENTIALS: TypedCredentials = { ...NO_CREDENTIALS, kind: 'stored' };

/** Of a list that is edited, what the user left alone keeps its stored secret. */
async function readForm(typed: string, credentials: TypedCredentials, hours: number, list?: List): Promise<Wanted> {
  const { address: before, header, isTaxii, isReviewed } = list?.subscription ?? {};
  const stored = list && (await loadSecret(list.id));
  const isSameAddress = typed.trim() === before;
  const given = readCredentials(credentials, header && stored?.value ? { header, value: stored.value } : undefined);
  const parted = partSecrets(isSameAddress ? (stored?.address ?? typed) : typed, given);
  if (credentials.kind === 'stored' && stored?.origin !== parted.secret.origin)
    fail('bad-input', 'No credentials are stored for this server. Choose their kind, and enter them.');
  const whole = parted.secret.address ?? parted.address;
  // The parts that were secret stay so when a new key is typed in their place.
  const wasSecret = flagSecretParts(before ?? whole);
  const isChosenBefore =
    (isReviewed || publicListAt(before ?? '')) && maskParts(whole, (at) => Boolean(wasSecret[at])) === before;
  const address = isChosenBefore ? before : parted.address;
  const secret = secretFor(address, whole, parted.secret.value);
  const subscription = { address, header: parted.header, hours, isTaxii: isSameAddress ? isTaxii : undefined };
  return { subscription, secret, suggestedName: new URL(address).hostname, list };
}

/** With `list`, it edits that subscription. */
export function SubscribeForm({ list, onDone }: { list?: List; onDone?: () => void }) {
  const before = list?.subscription;
  const [address, setAddress] = useState(before?.address ?? '');
  const hasStored = Boolean(before?.header);
  const [credentials, setCredentials] = useState(hasStored ? STORED_CREDENTIALS : NO_CREDENTIALS);
  const [hours, setHours] = useState(before?.hours ?? DEFAULT_HOURS);
  const { run, failure } = useAction();
  const { start, shown } = useSubscribing(() => {
    // What was typed may hold a secret, which must not stay on the screen.
    setAddress('');
    setCredentials(NO_CREDENTIALS);
    onDone?.();
  });

  const submit = () => run(async () => start(await readForm(address, credentials, hours, list)));

  return (
    <>
      <Form onSubmit={submit}>
        <Input
          label={list ? 'Address' : 'List address'}
          placeholder="https://lists.example/indicators.csv"
          hint={
            !list &&
            "Any list that can be imported, a team's verdicts, or a TAXII 2.1 server. It is previewed once, and then refreshes itself."
          }
          value={address}
          onChange={setAddress}
        />
        <div class="fields">
          <Select label="Schedule" value={hours} onChange={setHours} choices={scheduleChoices(hours)} />
          <CredentialFields value={credentials} onChange={setCredentials} hasStored={hasStored} />
        </div>
        <div>
          <Button type="submit" disabled={!address.trim()}>
            {list ? 'Preview again' : 'Subscribe'}
          </Button>
        </div>
      </Form>
      <FailureNotice failure={failure} />
      {shown}
    </>
  );
}
