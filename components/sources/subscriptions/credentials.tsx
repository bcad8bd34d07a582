import { basic, bearer, type Credentials } from '@/utils/sources/subscriptions/address';
import { type Choice, Input, Select } from '../../ui/fields';

type Kind = 'none' | 'stored' | 'header' | 'basic' | 'bearer';

export interface TypedCredentials {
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

export function readCredentials({ kind, name, secret }: TypedCredentials, stored?: Credentials) {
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

export function CredentialFields({ value, onChange, hasStored }: Props) {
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
