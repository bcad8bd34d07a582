import { inRounds } from '../../base/concurrency';
import { fail } from '../../base/failure';
import { isSameJson } from '../../base/json';
import type { StoreName } from '../storage/schema';
import { topic, type Watchable } from '../storage/session';
import { Store, type Transaction, transact } from '../storage/store';
import { lastPolicy, loadPolicy, policyChanges, untilPolicyIsKnown } from './policy';
import { DEFAULT_SETTINGS, ownSettingsSchema, type SettingName, type Settings } from './schema';

const ownSettings = new Store<'settings', Partial<Settings>>('user');

const ownChanges = topic<SettingName[]>('settings');

/** Only what the user chose is stored, so a default can improve without a migration. */
export const loadOwnSettings = async () => (await ownSettings.get('settings')) ?? {};

/** The settings in force: the policy's, else the user's, else the defaults. One lookup reads them many times at once. */
export const loadSettings = inRounds(async (): Promise<Settings> => {
  const [own, { values }] = await Promise.all([loadOwnSettings(), loadPolicy()]);
  // A policy can only add to what is never sent.
  const neverSend = [...new Set([...(values.neverSend ?? []), ...(own.neverSend ?? [])])];
  return { ...DEFAULT_SETTINGS, ...own, ...values, neverSend };
});

export const SETTING_STORES = [ownSettings, lastPolicy];

/** The analyst's name in force, within a transaction on `SETTING_STORES`. */
export const loadAnalystName = async (transaction: Transaction) =>
  (await lastPolicy.get('policy', transaction))?.values.analystName ??
  (await ownSettings.get('settings', transaction))?.analystName;

/** The settings by which the worker may send. */
export const settingsForSending = (signal?: AbortSignal) => untilPolicyIsKnown(signal).then(loadSettings);

/** Settings in their stored form, or a failure that names the first thing wrong. */
export function checkSettings(typed: unknown): Partial<Settings> {
  const { data, error } = ownSettingsSchema.safeParse(typed);
  const issue = error?.issues[0];
  if (issue) fail('bad-input', issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? '') : issue.message);
  return data ?? {};
}

/** Other writes that are to be stored with a change of settings, or not at all. */
interface Alongside {
  stores: { name: StoreName }[];
  write(transaction: Transaction): Promise<void>;
}

/** Stores all of the change or none of it. What a policy locks keeps the user's own value underneath. */
export async function changeSettings(
  change: (current: Settings) => Partial<Record<SettingName, unknown>>,
  alongside?: Alongside,
) {
  const { values } = await loadPolicy();
  const changed = await transact([ownSettings, ...(alongside?.stores ?? [])], async (transaction) => {
    const own = await ownSettings.get('settings', transaction);
    const current = { ...DEFAULT_SETTINGS, ...own };
    const unlocked = Object.entries(change(current)).filter(([name]) => !(name in values));
    const checked = checkSettings(Object.fromEntries(unlocked));
    await ownSettings.put('settings', { ...own, ...checked }, transaction);
    await alongside?.write(transaction);
    return (Object.keys(checked) as SettingName[]).filter((name) => !isSameJson(checked[name], current[name]));
  });
  if (changed.length) await ownChanges.announce(changed);
}

/** Changes to these settings, by the user or by policy. */
export const changesTo = (names: SettingName[]): Watchable => ({
  watch(listener) {
    const onChange = (changed: string[]) => names.some((name) => changed.includes(name)) && listener(changed);
    const stops = [ownChanges.watch(onChange), policyChanges.watch(onChange)];
    return () => {
      for (const stop of stops) stop();
    };
  },
});
