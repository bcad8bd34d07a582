// The outside providers. Each is off until the user has seen what it is sent, and has turned it on.

import { useRef, useState } from 'preact/hooks';
import { fail } from '@/utils/base/failure';
import { isSameJson } from '@/utils/base/json';
import { someOf } from '@/utils/base/wording';
import type { Settings } from '@/utils/platform/settings/schema';
import { changeSettings, checkSettings } from '@/utils/platform/settings/store';
import { type Account, hostsSwitchOf, isAllowed, setupOf } from '@/utils/providers/account';
import { describeLimit, forgetCalls } from '@/utils/providers/allowance';
import { accountKeyChanges, loadAccountKey, saveAccountKey } from '@/utils/providers/keys';
import { ACCOUNTS } from '@/utils/providers/table';
import { refuseUnsendableKey } from '@/utils/service/key';
import { Button, OutsideLink } from '../ui/buttons';
import { Checkbox, Form, Input } from '../ui/fields';
import { FailureNotice, Notice } from '../ui/notice';
import { Facts } from '../ui/section';
import { useAction, useLoaded } from '../ui/use-loaded';
import { useSettings } from '../workspace/workspace';
import { ProviderSwitches } from './provider-settings';

type Choices = Settings['providers'][string];

const choose = ({ id }: Account, choices: Choices) =>
  changeSettings(({ providers }) => ({ providers: { ...providers, [id]: { ...providers[id], ...choices } } }));

/** Stores nothing unless all of it can be used. */
async function turnOn(account: Account, settings: Settings, choices: Choices, typedKey: string) {
  const { providers = {} } = checkSettings({ providers: { [account.id]: { ...choices, isOn: true } } });
  const next = { ...settings, providers };
  if (!account.address && !setupOf(account, next).address)
    fail('bad-input', `Enter the address of your ${account.name}.`);
  const [key, stored] = [typedKey.trim(), await loadAccountKey(account, next)];
  if (account.needsKey && !key && !stored) fail('bad-input', `${account.name} needs a key.`);
  refuseUnsendableKey(key);
  if (key && key !== stored) await Promise.all([saveAccountKey(account, next, key), forgetCalls(account)]);
  await choose(account, { ...choices, isOn: true });
}

function keyHint({ needsKey, keyAdds, home }: Account) {
  return (
    <>
      {!needsKey && `It works without one. One adds ${keyAdds}. `}
      {home && (
        <>
          Get one at <OutsideLink href={home}>{new URL(home).host}</OutsideLink>.{' '}
        </>
      )}
      It is sent to this provider only, and is never shown again.
    </>
  );
}

function SetUp({ account, hasKey, onDone }: { account: Account; hasKey: boolean; onDone: () => void }) {
  const settings = useSettings();
  const { id, name, limits } = account;
  const setup = setupOf(account, settings);
  const isAddressLocked = id in settings.providerAddresses;
  const mayScan = isAllowed(hostsSwitchOf(account), settings);
  const [key, setKey] = useState('');
  const [address, setAddress] = useState(setup.address ?? '');
  const [sendsHosts, setSendsHosts] = useState(setup.sendsHosts);
  const [isPaid, setPaid] = useState(setup.isPaid);
  const { run, isBusy, failure } = useAction();
  const limitsIf = (paid: boolean) =>
    limits?.({ hasKey: hasKey || Boolean(key) || Boolean(account.needsKey), isPaid: paid }) ?? [];

  async function submit() {
    const own = isAddressLocked ? settings.providers[id]?.address : address.trim() || undefined;
    await turnOn(account, settings, { address: own, sendsHosts, isPaid }, key);
    onDone();
  }

  return (
    <Form class="stack set-up" onSubmit={() => run(submit)}>
      <Facts
        facts={[
          ['It is sent', `${account.sent}. It also sees where you ask from.`],
          ['Terms', account.terms],
          ['Limits', someOf(limitsIf(isPaid).map(describeLimit))],
        ]}
      />
      <div class="fields">
        <Input
          label="Key"
          type="password"
          class="mono"
          value={key}
          onChange={setKey}
          placeholder={hasKey ? 'Stored. Type to replace it.' : ''}
          hint={keyHint(account)}
        />
        <Input
          label="Address"
          class="mono"
          value={isAddressLocked ? (setup.address ?? '') : address}
          onChange={setAddress}
          disabled={isAddressLocked}
          placeholder={account.address ? `${name}'s own` : 'https://misp.example.com'}
          hint={
            isAddressLocked
              ? 'Set by your administrator.'
              : account.address && 'Leave it empty unless you go through a proxy.'
          }
        />
      </div>
      {account.scansHosts && (
        <Checkbox value={sendsHosts && mayScan} onChange={setSendsHosts} disabled={!mayScan}>
          <span>
            Also send domains and IPs. {name} scans them and shares that you asked, which can warn an attacker.
            {!mayScan && ' Your administrator forbids this.'}
          </span>
        </Checkbox>
      )}
      {!isSameJson(limitsIf(true), limitsIf(false)) && (
        <Checkbox value={isPaid} onChange={setPaid}>
          I have a paid plan, so do not keep to the free limits
        </Checkbox>
      )}
      <div class="line">
        <Button primary type="submit" disabled={isBusy}>
          Turn on
        </Button>
        <Button onClick={onDone}>Cancel</Button>
        {hasKey && <Button onClick={() => run(() => saveAccountKey(account, settings))}>Forget the key</Button>}
      </div>
      <FailureNotice failure={failure} />
    </Form>
  );
}

function AccountRow({ account }: { account: Account }) {
  const settings = useSettings();
  const [isOpen, setOpen] = useState(false);
  const { run, failure } = useAction();
  const { isOn, address } = setupOf(account, settings);
  const key = useLoaded(() => loadAccountKey(account, settings), [address], [accountKeyChanges]);
  const lacksKey = account.needsKey && !key.isLoading && !key.value;
  const row = useRef<HTMLFieldSetElement>(null);
  function close() {
    setOpen(false);
    row.current?.querySelector<HTMLElement>('[aria-expanded]')?.focus();
  }
  const mayBeOn = isAllowed(account.id, settings);
  return (
    <fieldset ref={row} class="box stack account" aria-label={account.name}>
      <div class="stack tight">
        <div class="line actions">
          <b>{account.name}</b>
          {isOn && <span class={lacksKey ? 'tag warning' : 'tag accent'}>{lacksKey ? 'Needs its key' : 'On'}</span>}
          {!isOn && !account.needsKey && <span class="tag">No key needed</span>}
          <span class="grow" />
          {isOn && <Button onClick={() => run(() => choose(account, { isOn: false }))}>Turn off</Button>}
          <Button disabled={!mayBeOn} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            Set up
          </Button>
        </div>
        <p class="soft small">{mayBeOn ? account.gives : 'Your administrator does not allow it.'}</p>
      </div>
      {isOpen && mayBeOn && <SetUp account={account} hasKey={Boolean(key.value)} onDone={close} />}
      <FailureNotice failure={failure} />
    </fieldset>
  );
}

/** A misspelt id would forbid nothing, and nobody would know. */
function UnknownInPolicy() {
  const { allowedProviders = [], forbiddenProviders, providerAddresses } = useSettings();
  const ids = ACCOUNTS.flatMap((account) => [account.id, ...(account.scansHosts ? [hostsSwitchOf(account)] : [])]);
  const unknown = [...allowedProviders, ...forbiddenProviders, ...Object.keys(providerAddresses)].filter(
    (id) => !ids.includes(id),
  );
  if (unknown.length === 0) return null;
  return (
    <Notice tone="warning">
      Your administrator's policy names {someOf(unknown)}, which Spoor does not know. The ids are {ids.join(', ')}.
    </Notice>
  );
}

export const Accounts = () => (
  <>
    <p class="soft">
      They say what a hash, a URL, an address or a domain is. Spoor asks those that are on when you look a value up. It
      only reads what they have, and never submits anything.
    </p>
    <UnknownInPolicy />
    <div class="accounts">
      {ACCOUNTS.map((account) => (
        <AccountRow key={account.id} account={account} />
      ))}
      <ProviderSwitches />
    </div>
  </>
);
