// What every view needs to know, kept current.

import { batch, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { attempt } from '@/utils/base/attempt';
import { oneAtATime } from '@/utils/base/concurrency';
import type { Failure } from '@/utils/base/failure';
import { isSameJson } from '@/utils/base/json';
import { openHistory } from '@/utils/cases/evidence';
import { MATCHING_SETTINGS, type Matcher, matching } from '@/utils/matching/matcher';
import { standingVerdicts } from '@/utils/matching/records/said';
import { recordedVerdicts, verdictChanges } from '@/utils/matching/records/store';
import { loadPolicy, policyChanges } from '@/utils/platform/settings/policy';
import { DEFAULT_SETTINGS, originOf, type SettingName } from '@/utils/platform/settings/schema';
import { changesTo, loadSettings } from '@/utils/platform/settings/store';
import type { Watchable } from '@/utils/platform/storage/session';
import { accountKeyChanges } from '@/utils/providers/keys';
import { loadReadyProviders } from '@/utils/providers/table';
import { keyChanges, loadKey } from '@/utils/service/key';
import { inUse, loadFeed, loadLists } from '@/utils/sources/load';
import { listsIndicators } from '@/utils/sources/source';
import { sourceChanges } from '@/utils/sources/store';
import { useLoaded } from '../ui/use-loaded';

/**
 * An object each of whose fields is a signal underneath. A component that reads `fields.feed` while it renders is
 * rendered again when the feed changes, and not when another field does. `update` leaves a field alone if its new
 * value is the same as JSON, so a field is also safe to give to a hook as an input.
 */
function signalFields<T extends object>(initial: T): { fields: Readonly<T>; update(next: T): void } {
  const signals = (Object.keys(initial) as (keyof T)[]).map((name) => [name, signal(initial[name])] as const);
  const fields = {} as T;
  for (const [name, field] of signals)
    Object.defineProperty(fields, name, { enumerable: true, get: () => field.value });
  return {
    fields,
    update(next) {
      for (const [name, field] of signals) if (!isSameJson(field.peek(), next[name])) field.value = next[name];
    },
  };
}

async function loadState() {
  const [settings, policy, lists, recorded, window] = await Promise.all([
    loadSettings(),
    loadPolicy(),
    loadLists(),
    recordedVerdicts(),
    browser.windows.getCurrent(),
  ]);
  const origin = originOf(settings);
  const [feed, key, ready] = await Promise.all([loadFeed(origin), loadKey(origin), loadReadyProviders(settings)]);
  const active = inUse(feed, lists);
  const sources = active.filter(listsIndicators);
  const verdicts = await standingVerdicts(recorded, active, settings.analystName, policy);
  const workspace = {
    origin,
    policy,
    feed,
    lists,
    /** What values are matched against. */
    sources,
    /** Whether there is anything to check against, if only the user's verdicts. */
    hasSources: sources.length > 0 || verdicts.hasAlarms,
    hasSample: active.some(({ sample }) => sample),
    hasKey: Boolean(key),
    /** The ids of the providers that can be asked. */
    ready,
    /** Someone who has only lists is not reminded of the feed. */
    usesFeed: Boolean(key || feed),
    windowId: window.id ?? -1,
    history: openHistory({ origin, isPrivateWindow: window.incognito }),
    /** All that a status depends on. */
    matchingInputs: [feed, lists, ...MATCHING_SETTINGS.map((name) => settings[name])],
  };
  return { settings, workspace };
}

/** Loads the state, and keeps it current for as long as the view is open. */
export async function openWorkspace() {
  const initial = await loadState();
  const settings = signalFields(initial.settings);
  const workspace = signalFields(initial.workspace);
  const reloadFailure = signal<Failure | undefined>(undefined);
  const reload = oneAtATime(async () => {
    const { value: next, failure } = await attempt(loadState);
    reloadFailure.value = failure;
    if (!next) return;
    batch(() => {
      settings.update(next.settings);
      workspace.update(next.workspace);
    });
  });
  const allSettings = changesTo(Object.keys(DEFAULT_SETTINGS) as SettingName[]);
  for (const changes of [allSettings, policyChanges, sourceChanges, keyChanges, accountKeyChanges, verdictChanges])
    changes.watch(reload);
  // Something may have changed between the first load and the start of watching.
  void reload();
  return { settings: settings.fields, workspace: workspace.fields, reloadFailure };
}

type Opened = Awaited<ReturnType<typeof openWorkspace>>;

export const WorkspaceContext = createContext({} as Opened);

/** A component follows only the fields that it reads. */
export const useWorkspace = () => useContext(WorkspaceContext).workspace;

/** A component follows only the settings that it reads. */
export const useSettings = () => useContext(WorkspaceContext).settings;

/** Gives a function for the attributes of a setting's control: locked and saying so, or with its usual hint. */
export function useLock() {
  const { values } = useWorkspace().policy;
  return (name: SettingName, hint?: string) =>
    name in values ? { disabled: true, hint: 'Set by your administrator.' } : { disabled: false, hint };
}

/** Like `useLoaded`, for work with the matcher. It also loads again when the sources or the verdicts change. */
export function useMatching<T>(work: (matcher: Matcher) => Promise<T>, inputs: unknown[], watched: Watchable[] = []) {
  const { matchingInputs } = useWorkspace();
  return useLoaded(() => matching(work), [matchingInputs, ...inputs], [verdictChanges, ...watched]);
}
