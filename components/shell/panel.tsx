import {
  ArrowLeft,
  ArrowRight,
  Briefcase,
  Database,
  FileText,
  FolderOpen,
  Gavel,
  Search,
  Settings,
} from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { type Browser, browser } from 'wxt/browser';
import { askFrame } from '@/utils/page/to-frame';
import { placeOfTab } from '@/utils/reader/handoff/pass';
import { lookupRoute, type Route, tabOf } from '@/utils/worker/panel/route';
import { BulkView, LastRun } from '../cases/bulk-view';
import { CaseList } from '../cases/case-list';
import { CaseView, InCase } from '../cases/case-view';
import { RecentLookups } from '../lookup/history/recent-lookups';
import { LookupView } from '../lookup/lookup-view';
import { NewsSummary } from '../lookup/news';
import { NewsView } from '../lookup/news-view';
import { SectionMenu } from '../lookup/section-menu';
import { PageView } from '../page/page-view';
import { ReaderButton } from '../page/reader-buttons';
import { FeedView } from '../sources/feed/feed-view';
import { StatsView } from '../stats/stats-view';
import { IconButton } from '../ui/buttons';
import { UndoBar } from '../ui/undo';
import { MemoryProvider } from '../ui/view-memory';
import { SampleTag } from '../values/tags';
import { VerdictsView } from '../verdicts/verdicts-view';
import { Navigation } from '../workspace/navigation';
import { useWorkspace } from '../workspace/workspace';
import { PolicyNotice } from './policy-notice';
import { useScrollPlace, useTrail } from './use-trail';
import '../lookup/lookup.css';
import '../stats/stats.css';
import './shell.css';

const STEPS = ['next-match', 'previous-match'];

/**
 * A page cannot take the keyboard from the panel. So after a shortcut has opened a card there, the panel lets go of the
 * control that Enter would press, and acts for the card until the user turns to the panel again.
 */
function useCardKeys(windowId: number, go: (route: Route) => void) {
  useEffect(() => {
    const closing = new AbortController();
    let steppedIn: Browser.tabs.Tab | undefined;

    function onCommand(name: string, tab?: Browser.tabs.Tab) {
      if (!STEPS.includes(name) || tab?.windowId !== windowId) return;
      (document.activeElement as HTMLElement | null)?.blur();
      steppedIn = tab;
    }

    async function onKey({ key, target }: KeyboardEvent) {
      const tab = steppedIn;
      if (!tab || target !== document.body || (key !== 'Enter' && key !== 'Escape')) return;
      const value = await askFrame({ tabId: tab.id ?? -1 }, 'takeCard');
      if (value && key === 'Enter') go(lookupRoute(value, await placeOfTab(tab)));
    }

    browser.commands.onCommand.addListener(onCommand);
    addEventListener('keydown', onKey, closing);
    return () => {
      browser.commands.onCommand.removeListener(onCommand);
      closing.abort();
    };
  }, [windowId, go]);
}

const TABS = [
  ['lookup', 'Lookup', Search],
  ['page', 'Page', FileText],
  ['feed', 'Feed', Database],
  ['cases', 'Cases', Briefcase],
  ['verdicts', 'Verdicts', Gavel],
  ['stats', 'Directories', FolderOpen],
] as const;

function View({ route }: { route: Route }) {
  useScrollPlace();
  switch (route.view) {
    case 'lookup':
      return route.caseId ? (
        <InCase key={String(route.asFirstKept)} caseId={route.caseId} asFirstKept={route.asFirstKept}>
          <LookupView {...route}>{null}</LookupView>
        </InCase>
      ) : (
        <LookupView {...route}>
          <NewsSummary />
          <LastRun />
          <RecentLookups />
        </LookupView>
      );
    case 'page':
      return <PageView />;
    case 'bulk':
      return <BulkView {...route} />;
    case 'news':
      return <NewsView />;
    case 'verdicts':
      return <VerdictsView />;
    case 'feed':
      return <FeedView {...route} />;
    case 'cases':
      return route.caseId ? <CaseView key={route.caseId} caseId={route.caseId} /> : <CaseList />;
    case 'stats':
      return <StatsView {...route} />;
  }
}

export function Panel() {
  const { windowId, hasSample, hasKey } = useWorkspace();
  const { current, go, back, forward, resume } = useTrail(windowId);
  useCardKeys(windowId, go);
  const currentTab = current && tabOf(current.route);
  const tabs = TABS.filter(([view]) => view !== 'stats' || hasKey || view === currentTab);

  /** A tab leads back to where the user was in it, and a second click to its start. */
  function open(view: ReturnType<typeof tabOf>) {
    const start = view === 'lookup' ? lookupRoute('') : { view };
    if (view === currentTab) go(start);
    else resume(start);
  }

  return (
    <Navigation.Provider value={go}>
      <header class="panel-top">
        <nav class="tabs" aria-label="Views">
          {tabs.map(([view, label, Icon]) => (
            <button
              key={view}
              type="button"
              aria-current={view === currentTab ? 'page' : undefined}
              onClick={() => open(view)}
            >
              <Icon size={15} />
              {label}
            </button>
          ))}
        </nav>
        <div class="line trail">
          <IconButton icon={ArrowLeft} label="Back" disabled={!back} onClick={back} />
          <IconButton icon={ArrowRight} label="Forward" disabled={!forward} onClick={forward} />
          {current?.route.view === 'lookup' && current.route.text && <SectionMenu />}
          <UndoBar />
          <SampleTag sample={hasSample} />
          {current?.route.view === 'page' && <ReaderButton />}
          <IconButton icon={Settings} label="Options" onClick={() => browser.runtime.openOptionsPage()} />
        </div>
      </header>
      <main class="panel-view">
        <PolicyNotice />
        {current && (
          <MemoryProvider key={current.key} memory={current.memory}>
            <View route={current.route} />
          </MemoryProvider>
        )}
      </main>
    </Navigation.Provider>
  );
}
