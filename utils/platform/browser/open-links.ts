import { browser } from 'wxt/browser';

/** Opens each in a tab with no opener and no referrer. Several open behind the tab in front. */
export async function openLinks(links: { href: string }[], windowId: number) {
  for (const { href } of links) await browser.tabs.create({ windowId, url: href, active: links.length === 1 });
}
