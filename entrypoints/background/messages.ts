import { browser } from 'wxt/browser';
import { CARD_STYLE } from '@/components/page/frame/card-style';
import { fail } from '@/utils/base/failure';
import { editCaseNote } from '@/utils/cases/edit';
import { openHistory } from '@/utils/cases/evidence';
import { cancelRun, continueRun, forgetRun, startRun } from '@/utils/cases/runs/queue';
import { evictSoon } from '@/utils/evidence/lookups/history';
import { frameCard, offeredLinks } from '@/utils/evidence/lookups/outside-links';
import { noteLookups } from '@/utils/evidence/lookups/store';
import { statsFor } from '@/utils/evidence/stats/refresh';
import type { Candidate } from '@/utils/indicators/find';
import { matching } from '@/utils/matching/matcher';
import { editNote } from '@/utils/matching/records/judge';
import { countFrame, expectReport } from '@/utils/page/badge';
import type { Card } from '@/utils/page/card';
import { presentInTop, rescanOpenTabs } from '@/utils/page/open-tabs';
import { matchInFrame } from '@/utils/page/paint';
import { frameMode, noteIfListed } from '@/utils/page/site';
import { askFrame } from '@/utils/page/to-frame';
import { keptAlive } from '@/utils/platform/browser/long-work';
import type { Handlers } from '@/utils/platform/browser/messaging';
import { openLinks, openPanelFromPage } from '@/utils/platform/browser/platform';
import { loadSettings } from '@/utils/platform/settings/store';
import { storeTextEdit } from '@/utils/platform/settings/typed-list';
import { STORED_ONLY } from '@/utils/providers/answer';
import { cancelLookUp, forgetLookUps, lookUp } from '@/utils/providers/runner';
import { providerById } from '@/utils/providers/table';
import { placeOfTab } from '@/utils/reader/handoff/pass';
import { fetchStats } from '@/utils/service/client';
import { acceptHeldFeed } from '@/utils/sources/feed/held';
import { syncFeed } from '@/utils/sources/feed/sync';
import { downloadForPreview } from '@/utils/sources/subscriptions/file';
import { refreshList } from '@/utils/sources/subscriptions/jobs';
import { cancelTurn } from '@/utils/sources/sync/turns';
import { keepError } from '@/utils/worker/diagnostics/errors';
import { gate, type PageSender } from '@/utils/worker/messages/gate';
import { answerRead } from '@/utils/worker/messages/relayed-reads';
import type { FromPage, FromViews } from '@/utils/worker/messages/to-worker';
import { lookupRoute, steerPanel } from '@/utils/worker/panel/route';

async function card(candidate: Candidate, sender: PageSender): Promise<Card | null> {
  const found = await frameCard(candidate, sender);
  return found && { ...found.facts, links: found.links.map(({ name }) => name), style: CARD_STYLE };
}

const forPages: Handlers<FromPage, PageSender> = {
  siteMode(_, { tabId, address }) {
    if (address.isTop) expectReport(tabId);
    return matching(async (matcher) => {
      if (await noteIfListed(matcher, address)) void rescanOpenTabs();
      return frameMode(matcher, address);
    });
  },
  match: (candidates, { address }) => matching((matcher) => matchInFrame(matcher, candidates, address)),
  card,
  async showCard(request, sender) {
    const found = await card(request.candidate, sender);
    return found !== null && presentInTop(sender.tabId, { ...request, card: found, owner: sender.frameId });
  },
  hideCard: (request, { tabId, frameId }) =>
    askFrame({ tabId, frameId: 0 }, 'withdrawCard', { ...request, owner: frameId }),
  loadOnDemand: (_, { tabId, frameId }) =>
    browser.scripting.executeScript({
      target: { tabId, frameIds: [frameId] },
      files: ['/on-demand.js'],
      injectImmediately: true,
    }),
  logError: (logged) => keepError('page', logged),
  pageChanged: ({ isEmpty }, { tabId, frameId }) => countFrame(tabId, frameId, isEmpty),

  // Only what has a card can be enriched from one, so a page cannot have a value of its choice sent.
  async enrichFromCard(candidate, sender) {
    const checked = card(candidate, sender).then((found) => found ?? fail('bad-input', 'This value has no card.'));
    const [{ value }] = await Promise.all([checked, openPanelFromPage(sender.windowId, checked)]);
    const place = await placeOfTab(await browser.tabs.get(sender.tabId));
    await steerPanel(sender.windowId, lookupRoute(value, place));
  },
  async openFromCard({ candidate, link }, sender) {
    const { links } = (await frameCard(candidate, sender)) ?? fail('bad-input', 'This value has no card.');
    await openLinks(link === undefined ? links : links.slice(link, link + 1), sender.windowId);
  },
};

const forViews: Handlers<FromViews, void> = {
  async lookUp({ history: id, ...asked }) {
    const history = openHistory(id);
    const outcome = await lookUp(history, asked);
    if (asked.since !== STORED_ONLY) evictSoon(history);
    return outcome;
  },
  async noteLookups({ history: id, indicators }) {
    const history = openHistory(id);
    await noteLookups(history, indicators);
    evictSoon(history);
  },
  cancelLookUp: ({ history, isShared, ...asked }) => cancelLookUp(openHistory(history), asked, isShared),
  forgetLookUps: ({ history }) => forgetLookUps(openHistory(history)),
  rawReply: async ({ history, provider, subject }) =>
    (await openHistory(history).reply(providerById(provider), subject))?.raw ?? null,
  links: offeredLinks,
  stats: ({ history, range, since }) => statsFor(range, openHistory(history), since),
  editNeverSend: storeTextEdit,
  editNote: async ({ value, before, after }) => void (await editNote(value, before, after)),
  editCaseNote: ({ caseId, before, after }) => editCaseNote(caseId, before, after),
  read: answerRead,
  checkKey: () => keptAlive(async () => void (await fetchStats(await loadSettings(), { days: 1 }))),
  sync: async ({ restart }) => (await syncFeed(restart)) ?? null,
  cancelSync: ({ name }) => cancelTurn(name),
  downloadForPreview: ({ name, subscription }) => downloadForPreview(name, subscription),
  refreshList: async ({ id, acceptsSmaller }) => (await refreshList(id, acceptsSmaller)) ?? null,
  acceptFeed: ({ origin, generationId }) => acceptHeldFeed(origin, generationId),
  startRun: ({ history, ...request }) => startRun(openHistory(history), request),
  continueRun: ({ history }) => continueRun(openHistory(history)),
  cancelRun: ({ history }) => cancelRun(openHistory(history)),
  forgetRun: ({ history }) => forgetRun(openHistory(history)),
  wake: () => {},
};

export function listenForMessages() {
  browser.runtime.onMessage.addListener(gate(forPages, forViews));
}
