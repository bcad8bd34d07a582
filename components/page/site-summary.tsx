import { counted, formatCount, joinParts, someOf } from '@/utils/base/wording';
import { whoSaidWhat } from '@/utils/formats/verdict';
import { isListed } from '@/utils/matching/candidates';
import { whyMuted } from '@/utils/matching/muting';
import { firstMatches, readPage } from '@/utils/page/inventory';
import { isOrdinaryLink } from '@/utils/page/items';
import type { Site } from '@/utils/page/site';
import { type TabState, tabState } from '@/utils/page/tab-state';
import { LinkButton } from '../ui/buttons';
import { useLoaded } from '../ui/use-loaded';
import { sourceNames } from '../values/listing-line';
import { useCoverage } from '../values/notices';
import { Value } from '../values/value';
import { useGo } from '../workspace/navigation';
import { useMatching, useWorkspace } from '../workspace/workspace';
import { PdfOffer } from './reader-buttons';
import { formatSiteName, GapNotices, ListedSiteWarning, SiteAccessNotice, SiteLevelMenu } from './site-controls';
import { TAB_TEXTS, useActiveTab, useTabDocument } from './use-active-tab';

const FEW = 3;

/** The popup's first few matches. */
function MatchList({ tabId, state }: { tabId: number; state: TabState }) {
  const matches = useMatching((matcher) => firstMatches(matcher, tabId, state.frameIds, FEW), [tabId, state]).value;
  if (!matches?.length) return null;
  return (
    <ul class="stack tight" aria-label="First matches">
      {matches.map(({ indicator, hits, verdict }) => {
        const names = sourceNames(hits);
        const judged = verdict?.kind === 'malicious' && whoSaidWhat(verdict);
        return (
          <li key={indicator.value} class="line first-match">
            <Value text={indicator.value} pivotsOnHash />
            <span class="soft small clip" title={joinParts(judged, names && `Listed in ${names}`)}>
              {joinParts(judged, names)}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

/** The values that are listed but benign or common, and what makes them so. */
function Uncounted({ tabId, site, count }: { tabId: number; site: Site; count: number }) {
  const page = useMatching((matcher) => readPage(matcher, tabId, site.hostname), [tabId]).value;
  const items = page?.items.filter((item) => item.status === 'muted' && isListed(item) && !isOrdinaryLink(item)) ?? [];
  if (items.length === 0) return null;
  const reasons = someOf(items.map(({ muting }) => muting?.listName ?? muting?.why));
  return (
    <p class="soft small two-lines uncounted" title={reasons}>
      {formatCount(items.length)} {count > 0 && 'more '}
      {items.length === 1 ? 'is' : 'are'} listed, but not counted: {reasons}.
    </p>
  );
}

function Standing({ site }: { site: Site }) {
  const { sources } = useWorkspace();
  const coverage = useCoverage();
  const { assessment } = site;
  if (site.isListed || !sources.length) return null;
  const related = assessment?.status === 'related' && 'Another URL on this site is listed.';
  const { muting, hits = [] } = assessment ?? {};
  const lead = hits.length > 0 ? 'Listed, but not counted. ' : '';
  const muted = muting && (lead || muting.listName) && `${lead}${whyMuted(muting)}.`;
  if (related || muted) return <p class="soft small">{related || muted}</p>;
  return <p class="soft small unlisted-site">{coverage.replace(/^Not/, 'This site is not')}</p>;
}

function countText({ count, gaps, isReading }: TabState, noun: string) {
  if (isReading && !count) return 'Reading the page…';
  if (!gaps.length) return `${counted(count, noun)} on this page`;
  return count ? `${counted(count, noun)} in what was read` : 'This page was not read in full';
}

/** With nothing to check against, all that the Page view would list is counted. */
function IndicatorCount({ tabId, site, state }: { tabId: number; site: Site; state: TabState }) {
  const { value: page, failure } = useMatching(
    (matcher) => readPage(matcher, tabId, site.hostname),
    [tabId],
    [tabState(tabId)],
  );
  const count = page?.items.filter((item) => !isOrdinaryLink(item)).length ?? 0;
  const text = countText({ ...state, count, isReading: state.isReading || !page }, 'indicator');
  return <b class="grow">{failure?.message ?? text}</b>;
}

function PageCount({ tabId, site }: { tabId: number; site: Site }) {
  const go = useGo();
  const { hasSources } = useWorkspace();
  const { value: state, isLoading } = useLoaded(tabState(tabId).get, [tabId], [tabState(tabId)]);
  if (isLoading) return null;
  return (
    <>
      <p class="line">
        {state && !hasSources ? (
          <IndicatorCount tabId={tabId} site={site} state={state} />
        ) : (
          <b class={state?.count ? 'grow known-text' : 'grow'}>
            {state ? countText(state, 'listed indicator') : 'This page has not been read yet'}
          </b>
        )}
        <LinkButton onClick={() => go({ view: 'page' })}>Show all</LinkButton>
      </p>
      {state && state.count > 0 && <MatchList tabId={tabId} state={state} />}
      {state && hasSources && !state.isReading && <Uncounted tabId={tabId} site={site} count={state.count} />}
      {state && state.suspicious > 0 && (
        <p>
          <span class="tag warning">{formatCount(state.suspicious)} Suspicious</span>
        </p>
      )}
      <GapNotices gaps={state?.gaps ?? []} />
    </>
  );
}

/** The popup's account of the tab in front. */
export function SiteSummary() {
  const tab = useActiveTab();
  const { pdf, isReader } = useTabDocument(tab);
  if (!tab) return null;
  const { site, hasAccess, tabId } = tab;
  const offer = pdf && <PdfOffer key={`${tabId} ${pdf.url}`} pdf={pdf} site={site} />;
  const otherTab = isReader
    ? `${TAB_TEXTS.reader}. ${TAB_TEXTS.inReader}`
    : `Spoor reads http and https pages, and this is not one. ${TAB_TEXTS.notWeb}`;
  return (
    <>
      {!hasAccess && <SiteAccessNotice />}
      {site && (
        <section class="inset stack site" aria-label="This site">
          <div class="line">
            <h2 class="grow mono clip">{formatSiteName(site)}</h2>
            <SiteLevelMenu site={site} />
          </div>
          <ListedSiteWarning site={site} />
          {!pdf && <Standing site={site} />}
          {site.mode !== 'off' && (offer ?? <PageCount tabId={tabId} site={site} />)}
        </section>
      )}
      {!site && hasAccess && <div class="inset stack site">{offer ?? <p class="soft small">{otherTab}</p>}</div>}
    </>
  );
}
