// The service, the key and the feed: the one part of the options with a Save button, since saving spends calls.

import { useState } from 'preact/hooks';
import { attempt, type Outcome } from '@/utils/base/attempt';
import type { Failure } from '@/utils/base/failure';
import { counted } from '@/utils/base/wording';
import { FEED_WINDOWS, originOf, type Settings } from '@/utils/platform/settings/schema';
import { changeSettings, checkSettings } from '@/utils/platform/settings/store';
import { secretIdOf } from '@/utils/providers/keys';
import { ACCOUNTS } from '@/utils/providers/table';
import {
  areKeysTemporary,
  keyChanges,
  loadAnyKey,
  loadKey,
  refuseUnsendableKey,
  removeKey,
  saveKey,
} from '@/utils/service/key';
import { FEED_SYNC } from '@/utils/sources/feed/held';
import { makeSecretsTemporary } from '@/utils/sources/subscriptions/secrets';
import { ask } from '@/utils/worker/messages/to-worker';
import { FeedState, useSync } from '../sources/feed/feed-status';
import { scheduleChoices } from '../sources/schedules';
import { Button, OutsideLink } from '../ui/buttons';
import { Checkbox, Field, Form, Input, Select } from '../ui/fields';
import { FailureNotice, Loading } from '../ui/notice';
import { Section } from '../ui/section';
import { useAction, useLoaded } from '../ui/use-loaded';
import { useLock, useSettings } from '../workspace/workspace';

interface Check {
  address: string;
  key?: string;
  /** Absent while it is under way. */
  outcome?: Outcome<unknown>;
}

/** The latest check of a key. It says nothing of another key or address, so it is given only for its own. */
function useKeyCheck(address: string, key?: string) {
  const [latest, setLatest] = useState<Check>();
  async function startCheck(check: Check) {
    setLatest(check);
    const outcome = await attempt(() => ask('checkKey'));
    setLatest((current) => (current === check ? { ...check, outcome } : current));
  }
  return {
    check: latest?.address === address && latest.key === key ? latest : undefined,
    startCheck,
    forgetCheck: () => setLatest(undefined),
  };
}

const WINDOWS = FEED_WINDOWS.map((days) => [days, counted(days, 'day')] as const);

const isAboutKey = (failure?: Failure) => failure?.kind === 'unauthorized' || failure?.kind === 'no-key';

export function Connection() {
  const settings = useSettings();
  const lock = useLock();
  const sync = useSync();
  const stored = useLoaded(loadAnyKey, [], [keyChanges]).value;
  const storedTemporary = useLoaded(areKeysTemporary, [], [keyChanges]).value;
  const [edits, setEdits] = useState<Partial<Settings>>({});
  const [typedKey, setTypedKey] = useState<string>();
  const [isShown, setShown] = useState(false);
  const [chosenTemporary, setTemporary] = useState<boolean>();
  const [unrecorded, setUnrecorded] = useState<Failure>();
  const saving = useAction();

  const form = { ...settings, ...edits };
  const edit = (change: Partial<Settings>) => setEdits({ ...edits, ...change });
  const usable = URL.parse(form.serviceAddress.trim())?.origin === stored?.origin ? stored : undefined;
  const { check, startCheck, forgetCheck } = useKeyCheck(form.serviceAddress, typedKey?.trim() || usable?.key);

  async function startSync(restart: boolean) {
    setUnrecorded(undefined);
    // Other failures are read from storage, but a full disk may leave no room even for that.
    const { value } = await attempt(() => ask('sync', { restart }));
    if (value?.kind === 'disk-full') setUnrecorded(value);
  }

  async function save() {
    const checked = { ...settings, ...checkSettings(edits) };
    const target = originOf(checked);
    const key = typedKey?.trim() || (await loadKey(target))?.key;
    if (key) refuseUnsendableKey(key);
    const temporary = chosenTemporary ?? (await areKeysTemporary());
    if (key) await saveKey({ origin: target, key, temporary });
    await makeSecretsTemporary(temporary, ACCOUNTS.map(secretIdOf));
    await changeSettings(() => edits);
    setEdits({});
    setTypedKey(undefined);
    setShown(false);
    void startCheck({ address: checked.serviceAddress, key });
    void (key ? startSync(true) : ask('cancelSync', { name: FEED_SYNC }));
  }

  function syncNow() {
    forgetCheck();
    void saving.run(() => {});
    void startSync(false);
  }

  async function remove() {
    setTypedKey(undefined);
    forgetCheck();
    await Promise.all([removeKey(), ask('cancelSync', { name: FEED_SYNC })]);
  }

  // A check that failed for no fault of the key's stops mattering once a sync has ended, one way or the other.
  const checkFailure = check?.outcome?.failure;
  const failure =
    saving.failure ??
    unrecorded ??
    (isAboutKey(checkFailure) ? checkFailure : undefined) ??
    sync.failure ??
    (sync.progress && checkFailure);
  const isKeyGood = check?.outcome && (checkFailure ? !failure && sync.hasSucceeded : !isAboutKey(failure));

  return (
    <Section title="Service" id="service">
      <p class="soft">
        Its key adds the feed, what the service has seen of a host, and the statistics. It needs a paid plan.
      </p>
      <Form class="stack loose" onSubmit={() => saving.run(save)}>
        <Input
          label="Service address"
          class="mono"
          value={form.serviceAddress}
          onChange={(serviceAddress) => edit({ serviceAddress })}
          {...lock(
            'serviceAddress',
            'Spoor speaks the API at api.hunt.io, and any service with the same API will do. It is not affiliated with Hunt.io.',
          )}
        />
        <Field
          label="API key"
          hint={
            <>
              Make one at <OutsideLink href="https://app.hunt.io/token">app.hunt.io/token</OutsideLink>. It is sent to
              this address only, so another address needs it entered again. Keys that start with ak_ are for the newer
              API at a.hunt.io, and do not work.
            </>
          }
        >
          {(attributes) => (
            <div class="line">
              <input
                {...attributes}
                class="mono grow"
                type={(isShown ? 'text' : 'password') as 'text'}
                autocomplete="off"
                spellcheck={false}
                placeholder={usable ? 'Stored. Type to replace it.' : ''}
                value={typedKey ?? (isShown ? usable?.key : '') ?? ''}
                onInput={(event) => setTypedKey(event.currentTarget.value)}
              />
              <Button onClick={() => setShown(!isShown)}>{isShown ? 'Hide' : 'Show'}</Button>
              {stored && <Button onClick={remove}>Remove</Button>}
            </div>
          )}
        </Field>
        <Checkbox value={chosenTemporary ?? storedTemporary ?? false} onChange={setTemporary}>
          Keep the key only until the browser closes
        </Checkbox>
        <div class="fields">
          <Select
            label="Feed window"
            value={form.feedDays}
            onChange={(feedDays) => edit({ feedDays })}
            choices={WINDOWS}
            {...lock('feedDays')}
          />
          <Input
            label="Publication filter"
            placeholder="All publishers"
            value={form.publicationDomain}
            onChange={(publicationDomain) => edit({ publicationDomain })}
            {...lock('publicationDomain', 'A publisher’s domain.')}
          />
          <Select
            label="Sync interval"
            value={form.syncHours}
            onChange={(syncHours) => edit({ syncHours })}
            choices={scheduleChoices(form.syncHours)}
            {...lock('syncHours')}
          />
        </div>
        <div class="line" aria-live="polite">
          <Button primary type="submit" disabled={saving.isBusy}>
            Save
          </Button>
          {check && !check.outcome && <Loading>Checking the key…</Loading>}
          {isKeyGood && <span class="tag accent">The key works</span>}
        </div>
      </Form>
      <FailureNotice failure={failure} />
      <FeedState sync={sync} onSync={syncNow} />
    </Section>
  );
}
