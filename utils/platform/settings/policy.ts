// The administrator's policy. Chromium gives it only once the tab in front has loaded, which can be minutes after it
// starts. So the worker alone asks for it and stores it, and everything works from the one that was stored last.

import { attempt, throwIfCancelled } from '../../base/attempt';
import { inRounds, untilAborted } from '../../base/concurrency';
import { fail } from '../../base/failure';
import { isObject, isSameJson } from '../../base/json';
import { keptAlive } from '../browser/long-work';
import { readManagedStorage } from '../browser/platform';
import { sessionItem, topic } from '../storage/session';
import { Store } from '../storage/store';
import { policyShape, type SettingName, type Settings } from './schema';

export interface Policy {
  values: Partial<Settings>;
  /** What the administrator set that cannot be used, to be shown in the options. */
  problems: string[];
  /** The browser has never told this profile whether there is a policy, so nothing may be sent. */
  isUnknown?: true;
}

export const lastPolicy = new Store<'policy', Policy>('state');

/** The same, once the browser has given it since it started. It holds even if the disk could not take it. */
const givenPolicy = sessionItem<Policy>('policy');

/** With the names of the settings whose policy changed. */
export const policyChanges = topic<SettingName[]>('policy');

/** They may hold secrets, so they stay off the disk, and are absent until the browser has given the policy. */
export const policySubscriptions = sessionItem<unknown[]>('policy-subscriptions');

/** Whether the latest try to read the policy failed. */
export const policyUnreadable = sessionItem<boolean>('policy-unreadable');

function withoutEntries(value: unknown, isBad: (key: number | string) => unknown) {
  if (Array.isArray(value)) return value.filter((_, index) => !isBad(index));
  return isObject(value) ? Object.fromEntries(Object.entries(value).filter(([key]) => !isBad(key))) : value;
}

export function parsePolicy(managed: Record<string, unknown>): Policy {
  const policy: Policy = { values: {}, problems: [] };
  for (const [name, schema] of Object.entries(policyShape)) {
    const value = managed[name];
    if (value === undefined) continue;
    const { data, error } = schema.safeParse(value);
    if (error) policy.problems.push(`${name}: ${error.issues[0]?.message}`);
    // One mistyped entry must not switch off the rest of a never-send list.
    const isBad = (key: number | string) => error?.issues.some(({ path }) => path[0] === key);
    const usable = error ? schema.safeParse(withoutEntries(value, isBad)).data : data;
    if (usable !== undefined) Object.assign(policy.values, { [name]: usable });
  }
  return policy;
}

export const loadPolicy = inRounds(
  async (): Promise<Policy> =>
    (await givenPolicy.get()) ?? (await lastPolicy.get('policy')) ?? { values: {}, problems: [], isUnknown: true },
);

async function putInForce(managed: Record<string, unknown>) {
  const [before, policy] = [await loadPolicy(), parsePolicy(managed)];
  await givenPolicy.set(policy);
  await attempt(() => lastPolicy.update('policy', (last) => (isSameJson(last, policy) ? undefined : policy)));
  await policySubscriptions.set([managed.subscriptions ?? []].flat());
  if (isSameJson(before, policy)) return;
  const names = Object.keys({ ...before.values, ...policy.values }) as SettingName[];
  await policyChanges.announce(names.filter((name) => !isSameJson(before.values[name], policy.values[name])));
}

/** Asks the browser, and puts its answer in force. If that fails, the last policy stays. One asks at a time. */
export const refreshPolicy = () =>
  navigator.locks.request('policy', async () => {
    const { failure } = await attempt(() => keptAlive(readManagedStorage).then(putInForce));
    await policyUnreadable.set(Boolean(failure));
    if (failure) fail('policy-unreadable');
  });

/** The worker awaits this before it sends anything. It takes time only on a profile that has never read a policy. */
export async function untilPolicyIsKnown(signal?: AbortSignal) {
  if ((await loadPolicy()).isUnknown) await Promise.race([refreshPolicy(), untilAborted(signal)]);
  throwIfCancelled(signal);
}
