import { browser } from 'wxt/browser';
import { keptAlive } from '@/utils/browser/keep-alive';
import { openPanelFromPage } from '@/utils/browser/platform';
import { fail } from '@/utils/failure';
import { matching } from '@/utils/feed/matcher';
import { cancelSync, syncFeed } from '@/utils/feed/sync';
import { gate, type PageSender } from '@/utils/gate';
import type { Candidate } from '@/utils/indicators/find';
import { cancelBulk, continueBulk, startBulk } from '@/utils/lookups/bulk-queue';
import { loadReply } from '@/utils/lookups/history';
import { lookUp } from '@/utils/lookups/look-up';
import { outsideLinks } from '@/utils/lookups/outside-links';
import { keepStats, type StoredStats } from '@/utils/lookups/stats-cache';
import { joined } from '@/utils/maps';
import type { FromPage, FromViews, Handlers } from '@/utils/messages';
import { refreshBadge } from '@/utils/page/badge';
import { cardFor } from '@/utils/page/card';
import { frameMode } from '@/utils/page/site';
import { assessCandidates, verdictOf } from '@/utils/page/verdicts';
import { lookupRoute, steerPanel } from '@/utils/route';
import { fetchStats } from '@/utils/service/client';
import { originOf } from '@/utils/settings/schema';
import { loadSettings } from '@/utils/settings/store';

const card = (candidate: Candidate, { urls }: PageSender) =>
  matching(async (matcher) =>
    (await frameMode(matcher, urls)) === 'on' ? cardFor(matcher, candidate, urls[0] ?? '') : null,
  );

const forPages: Handlers<FromPage, PageSender> = {
  siteMode: (_, { urls }) => matching((matcher) => frameMode(matcher, urls)),

  match: (candidates, { urls }) =>
    matching(async (matcher) => {
      const mode = await frameMode(matcher, urls);
      if (mode === 'off') return [];
      return (await assessCandidates(matcher, candidates)).map((readings) => verdictOf(readings, mode === 'on'));
    }),

  card,

  pageChanged: (_, { tabId, frameId }) => refreshBadge(tabId, frameId),

  // Only what has a card can be enriched from one, so a page cannot have a value of its choice sent.
  async enrichFromCard(candidate, sender) {
    const checked = card(candidate, sender).then((found) => found ?? fail('bad-input', 'This value has no card.'));
    const [{ value }] = await Promise.all([checked, openPanelFromPage(sender.windowId, checked)]);
    await steerPanel(sender.windowId, lookupRoute(value));
  },
};

const fetchingStats = joined<StoredStats>();

const forViews: Handlers<FromViews, void> = {
  lookUp,

  rawReply: async ({ host, isPrivate }) =>
    (await loadReply(originOf(await loadSettings()), host.value, isPrivate))?.raw ?? null,

  links: async (indicator) => outsideLinks(indicator, await loadSettings()),

  async stats({ range, isPrivate }) {
    const settings = await loadSettings();
    const fresh = await fetchingStats(JSON.stringify([settings.serviceAddress, range]), () =>
      keptAlive(async () => ({ ...(await fetchStats(settings, range)), range, at: Date.now() })),
    );
    if (!isPrivate) await keepStats(originOf(settings), fresh);
    return fresh;
  },

  async checkKey() {
    await keptAlive(async () => fetchStats(await loadSettings(), { days: 1 }));
  },

  sync: async ({ restart }) => (await syncFeed(restart)) ?? null,
  cancelSync,
  startBulk: ({ targets, isPrivate }) => startBulk(targets, isPrivate),
  continueBulk: ({ isPrivate }) => continueBulk(isPrivate),
  cancelBulk: ({ isPrivate }) => cancelBulk(isPrivate),
  wake: () => {},
};

export function listenForMessages() {
  browser.runtime.onMessage.addListener(gate(forPages, forViews));
}
