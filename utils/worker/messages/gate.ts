// The one check of who sent a message. It is synchronous, because opening the panel needs the click's gesture.

import { type Browser, browser } from 'wxt/browser';
import * as z from 'zod/mini';
import { attempt } from '../../base/attempt';
import { fail } from '../../base/failure';
import { LONGEST_ENCODED } from '../../indicators/encoded';
import { SPELLINGS } from '../../indicators/find';
import { CANDIDATES_PER_MESSAGE } from '../../page/scanner/gaps';
import type { FrameAddress } from '../../page/site';
import { BUILD_ID, type Handlers, type WorkerReply } from '../../platform/browser/messaging';
import type { FromPage, FromViews } from './to-worker';

export interface PageSender {
  tabId: number;
  windowId: number;
  frameId: number;
  isPrivateWindow: boolean;
  address: FrameAddress;
}

const candidate = z.object({ text: z.string().check(z.maxLength(LONGEST_ENCODED)), spelling: z.enum(SPELLINGS) });
const box = z.object({ left: z.number(), top: z.number(), right: z.number(), bottom: z.number() });
const anchor = z.object({ path: z.array(z.int()).check(z.maxLength(100)), width: z.number(), height: z.number(), box });
const nothing = z.nullish(z.undefined());

const PAGE_REQUESTS: Record<keyof FromPage, z.ZodMiniType> = {
  siteMode: nothing,
  match: z.array(candidate).check(z.maxLength(CANDIDATES_PER_MESSAGE)),
  card: candidate,
  showCard: z.object({ candidate, anchor, isPinned: z.boolean() }),
  hideCard: z.object({ evenIfInUse: z.boolean() }),
  loadOnDemand: nothing,
  pageChanged: z.object({ isEmpty: z.boolean() }),
  enrichFromCard: candidate,
  openFromCard: z.object({ candidate, link: z.optional(z.int().check(z.gte(0))) }),
  logError: z.object({ name: z.string(), message: z.string(), stack: z.string() }),
};

const envelope = z.object({
  name: z.string(),
  build: z.optional(z.string()),
  request: z.optional(z.unknown()),
  ancestors: z.optional(z.array(z.string()).check(z.maxLength(100))),
});

type Table = Record<string, (request: unknown, context?: unknown) => unknown>;

export function gate(forPages: Handlers<FromPage, PageSender>, forViews: Handlers<FromViews, void>) {
  function handle(
    message: unknown,
    { id, url = '', origin = 'null', tab, frameId = 0 }: Browser.runtime.MessageSender,
  ) {
    const refuse = () => fail('bad-input', 'This message is not allowed.');
    const { name, build, request, ancestors = [] } = envelope.safeParse(message).data ?? refuse();
    if (id !== browser.runtime.id) refuse();
    if (build !== BUILD_ID) fail('other-build');
    if (`${origin}/` === browser.runtime.getURL('/')) {
      return Object.hasOwn(forViews, name) ? (forViews as Table)[name]?.(request) : refuse();
    }
    const parsed = Object.hasOwn(PAGE_REQUESTS, name)
      ? PAGE_REQUESTS[name as keyof FromPage].safeParse(request)
      : undefined;
    if (!parsed?.success || tab?.id === undefined) return refuse();
    const address = { tabUrl: tab.url ?? url, url, origin, ancestors, isTop: frameId === 0 };
    const sender: PageSender = {
      tabId: tab.id,
      windowId: tab.windowId,
      frameId,
      isPrivateWindow: tab.incognito,
      address,
    };
    return (forPages as Table)[name]?.(parsed.data, sender);
  }

  return async (message: unknown, sender: Browser.runtime.MessageSender): Promise<WorkerReply<unknown>> => ({
    ...(await attempt(() => handle(message, sender))),
    build: BUILD_ID,
  });
}
