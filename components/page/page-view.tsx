import { BookOpenText, EyeOff } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { pageContents } from '@/utils/export/contents';
import { showFaintMarks } from '@/utils/page/faint';
import { listStops, readPage } from '@/utils/page/inventory';
import { GAP_TEXTS } from '@/utils/page/scanner/gaps';
import type { Site } from '@/utils/page/site';
import { stepThrough } from '@/utils/page/stepping';
import { tabState } from '@/utils/page/tab-state';
import { Empty, FailureNotice, Loading } from '../ui/notice';
import { DecodedTexts } from '../values/decoded-texts';
import { NoSourcesNotice } from '../values/notices';
import { ReferenceList } from '../values/reference-list';
import { useMatching } from '../workspace/workspace';
import { IndicatorList } from './indicator-list';
import { PdfOffer } from './reader-buttons';
import {
  formatSiteName,
  GapNotices,
  ListedSiteWarning,
  SiteAccessNotice,
  SiteLevelMenu,
  UnpaintedNotice,
} from './site-controls';
import { type ActiveTab, TAB_TEXTS, useActiveTab, useTabDocument } from './use-active-tab';

const NOT_A_WEB_PAGE = `Spoor reads http and https pages. Switch to one, and its indicators show here. ${TAB_TEXTS.notWeb}`;

const Unreadable = ({ children }: { children: string }) => (
  <Empty icon={EyeOff} title="This page cannot be read">
    {children}
  </Empty>
);

/** The name that a page's ticks are kept under, by its document and by each address that it has had. */
const tickNames = new Map<string | number, string>();

/** A console changes its address as the user works in it, and a reload makes a new document at the same address. */
function chooseTickName(address: string, loadedAt: number | string = address) {
  const name = tickNames.get(loadedAt) ?? tickNames.get(address) ?? address;
  tickNames.set(loadedAt, name).set(address, name);
  return name;
}

function Contents({ tab, site }: { tab: ActiveTab; site: Site }) {
  const [hidden, setHidden] = useState<{ value: string; name: string }>();
  const { value: page, failure } = useMatching(
    async (matcher) => ({ ...(await readPage(matcher, tab.tabId, site.hostname)), tab }),
    [tab],
    [tabState(tab.tabId)],
  );
  useEffect(() => showFaintMarks(tab.tabId), [tab.tabId]);
  if (failure) return <FailureNotice failure={failure} />;
  // Until a page has loaded, it has no content script to answer.
  const isWaiting = page?.isReading || (tab.isLoading && page?.gaps.includes('closed'));
  if (!page || (isWaiting && !page.items.length)) return <Loading>Reading the page…</Loading>;
  const { items, leftOut, references, decodings, gaps } = page;
  const { tabId, title, address: url = '' } = page.tab;
  // All pop-outs of a site go by one address.
  const name = url === page.tab.url ? chooseTickName(url, page.loadedAt) : String(page.loadedAt);
  const reveal = async (item: (typeof items)[number]) =>
    setHidden((await stepThrough(tabId, listStops(item), 1)) ? undefined : { value: item.indicator.value, name });
  const isWhole = !gaps.length;
  if (!isWhole && !items.length && !leftOut.length && !references.length)
    return (
      <Empty icon={EyeOff} title="This page was not read in full">
        {gaps.map((gap) => GAP_TEXTS[gap]).join(' ')}
      </Empty>
    );
  return (
    <>
      <GapNotices gaps={gaps} />
      <UnpaintedNotice site={site} items={items} />
      <ReferenceList references={references} />
      <DecodedTexts decodings={decodings} />
      <IndicatorList
        label="Indicators on this page"
        key={name}
        name={name}
        items={items}
        leftOut={leftOut}
        place={{ title, url }}
        contents={(ticked) => pageContents(site.hostname, { title, url, isWhole }, ticked)}
        onReveal={reveal}
        detailOf={({ indicator }) =>
          indicator.value === hidden?.value && name === hidden.name ? 'was hidden on the page' : undefined
        }
        emptyTitle={`No indicators in ${isWhole ? 'the text of this page' : 'what was read'}`}
      />
    </>
  );
}

export function PageView() {
  const tab = useActiveTab();
  const { pdf, isReader } = useTabDocument(tab);
  if (!tab) return null;
  const { site, hasAccess } = tab;
  if (isReader)
    return (
      <Empty icon={BookOpenText} title={TAB_TEXTS.reader}>
        {TAB_TEXTS.inReader}
      </Empty>
    );
  const offer = pdf && (
    <div key={`${pdf.tabId} ${pdf.url}`} class="inset stack">
      <PdfOffer pdf={pdf} site={site} />
    </div>
  );
  if (!site && !hasAccess) return <SiteAccessNotice />;
  if (!site) return offer ?? <Unreadable>{NOT_A_WEB_PAGE}</Unreadable>;
  return (
    <>
      <div class="line">
        <h1 class="grow clip">{formatSiteName(site)}</h1>
        <SiteLevelMenu site={site} />
      </div>
      <ListedSiteWarning site={site} />
      <NoSourcesNotice />
      {site.mode === 'off' ? (
        <Unreadable>Spoor is off for this site. Choose Highlight or Count only above to read it.</Unreadable>
      ) : (
        (offer ?? <Contents key={`${tab.tabId} ${site.hostname}`} tab={tab} site={site} />)
      )}
    </>
  );
}
