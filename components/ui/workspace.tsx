// What every view needs to know, kept current, and the way to another view.
import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { loadFeed, loadLists } from '@/utils/feed/sources';
import type { Route } from '@/utils/route';
import { loadKey } from '@/utils/service/key';
import { originOf } from '@/utils/settings/schema';
import { loadSettings, settingsChanges } from '@/utils/settings/store';
import { changes } from '@/utils/storage/session';
import { FailureNotice, Loading } from './notice';
import { useLoaded } from './use-loaded';

async function loadWorkspace() {
  const [settings, lists, window] = await Promise.all([loadSettings(), loadLists(), browser.windows.getCurrent()]);
  const origin = originOf(settings);
  const [feed, key] = await Promise.all([loadFeed(origin), loadKey(origin)]);
  return {
    settings,
    origin,
    feed,
    lists,
    hasSources: Boolean(feed) || lists.some(({ enabled }) => enabled),
    hasKey: Boolean(key),
    windowId: window.id ?? -1,
    isPrivate: window.incognito,
  };
}

export type Workspace = Awaited<ReturnType<typeof loadWorkspace>>;

const WorkspaceContext = createContext<Workspace | undefined>(undefined);

/** A new object whenever anything that matching depends on has changed. */
export const useWorkspace = () => useContext(WorkspaceContext) as Workspace;

export function WorkspaceProvider({ children }: { children: ComponentChildren }) {
  const { value, failure } = useLoaded(loadWorkspace, [], [settingsChanges, changes.sources, changes.key]);
  if (value) return <WorkspaceContext.Provider value={value}>{children}</WorkspaceContext.Provider>;
  // Just after the browser starts, it takes a few seconds to say whether there is a policy.
  return <main class="starting">{failure ? <FailureNotice failure={failure} /> : <Loading>Starting…</Loading>}</main>;
}

/** With `replace`, going back skips the current view. */
export const Navigation = createContext<(route: Route, replace?: boolean) => void>(() => {});

export const useGo = () => useContext(Navigation);
