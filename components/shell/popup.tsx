import { PanelRightOpen, Settings } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { openPanel } from '@/utils/platform/browser/platform';
import { type Route, steerPanel } from '@/utils/worker/panel/route';
import { LookupBox } from '../lookup/lookup-box';
import { LookupSummary } from '../lookup/lookup-summary';
import { NewsSummary } from '../lookup/news';
import { ReaderButton } from '../page/reader-buttons';
import { SiteSummary } from '../page/site-summary';
import { FeedStatus } from '../sources/feed/feed-status';
import { StatsSummary } from '../stats/stats-summary';
import { IconButton } from '../ui/buttons';
import { UndoBar } from '../ui/undo';
import { NoSourcesNotice } from '../values/notices';
import { Navigation } from '../workspace/navigation';
import { useWorkspace } from '../workspace/workspace';
import { Brand } from './brand';
import { PolicyNotice } from './policy-notice';
import '../lookup/lookup.css';
import '../stats/stats.css';
import './shell.css';

export function Popup() {
  const { windowId, usesFeed } = useWorkspace();
  const [text, setText] = useState(new URLSearchParams(location.search).get('q') ?? '');

  async function showInPanel(route: Route) {
    await Promise.all([steerPanel(windowId, route), openPanel(windowId)]);
    if (!(await browser.tabs.getCurrent())) window.close();
  }

  return (
    <Navigation.Provider value={showInPanel}>
      <main class="popup stack">
        <div class="line">
          <Brand />
          <UndoBar />
          <ReaderButton />
          <IconButton icon={PanelRightOpen} label="Open the panel" onClick={() => showInPanel({ view: 'page' })} />
          <IconButton icon={Settings} label="Options" onClick={() => browser.runtime.openOptionsPage()} />
        </div>
        <PolicyNotice />
        <LookupBox text={text} onLookUp={setText} />
        {text ? (
          <LookupSummary key={text} text={text} />
        ) : (
          <>
            <SiteSummary />
            <NewsSummary />
            <NoSourcesNotice />
            {usesFeed && <FeedStatus />}
          </>
        )}
        <StatsSummary />
      </main>
    </Navigation.Provider>
  );
}
