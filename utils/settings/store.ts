import * as z from 'zod/mini';
import { fail } from '../failure';
import { read, update } from '../storage/database';
import { changes, type Watchable } from '../storage/session';
import { loadPolicy, watchPolicy } from './policy';
import { DEFAULT_SETTINGS, type Settings, settingsSchema } from './schema';

/** Only what the user chose is stored, so a default can improve without a migration. */
export const loadOwnSettings = async () => (await read<Partial<Settings>>('user', 'settings')) ?? {};

/** The settings in force: the policy's, else the user's, else the defaults. */
export async function loadSettings(): Promise<Settings> {
  const [own, { values }] = await Promise.all([loadOwnSettings(), loadPolicy()]);
  // A policy can only add to what is never sent.
  const neverSend = [...new Set([...(values.neverSend ?? []), ...(own.neverSend ?? [])])];
  return { ...DEFAULT_SETTINGS, ...own, ...values, neverSend };
}

/** Settings in their stored form, or a failure that names the first thing wrong. */
export function checkSettings(typed: unknown): Partial<Settings> {
  const { data, error } = z.partial(settingsSchema).safeParse(typed);
  const issue = error?.issues[0];
  if (issue) fail('bad-input', issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? '') : issue.message);
  return data ?? {};
}

/** Stores all of the change or none of it. What a policy locks keeps the user's own value underneath. */
export async function changeSettings(change: (current: Settings) => Partial<Record<keyof Settings, unknown>>) {
  const { values } = await loadPolicy();
  await update<Partial<Settings>>('user', 'settings', (own) => {
    const unlocked = Object.entries(change({ ...DEFAULT_SETTINGS, ...own })).filter(([name]) => !(name in values));
    return { ...own, ...checkSettings(Object.fromEntries(unlocked)) };
  });
  await changes.settings.announce();
}

export const settingsChanges: Watchable = {
  watch(listener) {
    const stops = [changes.settings.watch(listener), watchPolicy(listener)];
    return () => {
      for (const stop of stops) stop();
    };
  },
};
