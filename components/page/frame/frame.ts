// Puts the parts together for one frame, and answers the worker and the views.

import type { Browser } from 'wxt/browser';
import { attempt } from '@/utils/base/attempt';
import { inSlices } from '@/utils/base/slices';
import { sleep } from '@/utils/base/time';
import type { Candidate } from '@/utils/indicators/find';
import type { Cursor } from '@/utils/page/scanner/cursor';
import { selectedText } from '@/utils/page/scanner/fields';
import type { Gap } from '@/utils/page/scanner/gaps';
import type { takeInventory } from '@/utils/page/scanner/inventory';
import { Marks } from '@/utils/page/scanner/marks';
import { lastWithin } from '@/utils/page/scanner/nodes';
import { type Pointed, pointedAt } from '@/utils/page/scanner/pointer';
import { readRuns } from '@/utils/page/scanner/runs';
import { Scanner } from '@/utils/page/scanner/scanner';
import type { ToFrame } from '@/utils/page/to-frame';
import { type Handlers, runtime } from '@/utils/platform/browser/messaging';
import type { SiteMode } from '@/utils/platform/settings/schema';
import { anchorAt, CORNER, frameAround, liftAnchor } from './anchors';
import { type AskOrLog, connectToWorker, removePageNotice } from './ask-worker';
import type { CardLayer } from './card-layer';
import { Cards, SHIELDED_EVENTS } from './cards';
import { Hover } from './hover';

/**
 * Says whether any Page view shows this frame, whenever that may have changed. Each that does holds a port to the frame.
 * The browser closes it however the view ends, and the worker has no part in it.
 */
function followPageViews(onChange: (isShown: boolean) => void, signal: AbortSignal) {
  const ports = new Set<Browser.runtime.Port>();

  function drop(port: Browser.runtime.Port) {
    ports.delete(port);
    if (ports.size === 0) onChange(false);
  }

  function add(port: Browser.runtime.Port) {
    if (signal.aborted) return;
    ports.add(port);
    port.onDisconnect.addListener(() => drop(port));
    onChange(true);
  }

  runtime().onConnect.addListener(add);
  return {
    /** For a page that is being left. While it waits in the back-forward cache, it does not hear a port close. */
    dropAll() {
      for (const port of ports) {
        drop(port);
        port.disconnect();
      }
    },
  };
}

const ANNOUNCE_DELAY = 50;

/** A key press waits no longer than this for a scan. */
const LONGEST_CATCH_UP = 500;

// Most frames never show a card, and are never stepped through or listed, so they get that code only when they need it.
declare global {
  /** Set by the script `on-demand.js`. */
  var spoorOnDemand:
    | { CardLayer: typeof CardLayer; Cursor: typeof Cursor; takeInventory: typeof takeInventory }
    | undefined;
}

/** Gives nothing if the worker could not put the script into this frame. */
async function loadOnDemand(askWorker: AskOrLog) {
  if (!globalThis.spoorOnDemand) await askWorker('loadOnDemand');
  return globalThis.spoorOnDemand;
}

export function startFrame(instance: AbortController) {
  const { signal } = instance;
  const { askOrFail, askOrLog } = connectToWorker(instance);
  const marks = new Marks(document);
  const cards = new Cards(askOrLog, async () => (await loadOnDemand(askOrLog))?.CardLayer);
  const hover = new Hover(marks, cards);
  const pageViews = followPageViews((isShown) => {
    marks.showFaint(isShown);
    if (isShown) return;
    cards.hide();
    cursor?.dim();
  }, signal);
  let cursor: Cursor | undefined;
  let scanner: Scanner | undefined;
  let mode: SiteMode | undefined;
  let pointed: Pointed = {};
  let hasFailed = false;
  let isAnnouncing = false;

  function announceChange() {
    cursor?.follow();
    if (isAnnouncing) return;
    isAnnouncing = true;
    setTimeout(() => {
      isAnnouncing = false;
      void askOrLog('pageChanged', { isEmpty: marks.all.size === 0 && progress().gaps.length === 0 });
    }, ANNOUNCE_DELAY);
  }

  async function rescan({ ifModeChanged = false } = {}) {
    const newMode = await askOrLog('siteMode');
    hasFailed = !newMode;
    if (!newMode) return announceChange();
    if (ifModeChanged && newMode === mode) return;
    mode = newMode;
    cards.hide();
    if (mode !== 'on') stop();
    if (mode !== 'off') {
      const match = (candidates: Candidate[]) => askOrFail('match', candidates);
      scanner ??= new Scanner(document, marks, { match, onChange: announceChange, onRewritten: listen });
      scanner.rescan();
    }
    // The scanner announces the end of its reading, but it does not read while the tab is hidden.
    if (mode === 'off' || (window === window.top && document.hidden)) announceChange();
  }

  function stop() {
    scanner?.stop();
    scanner = undefined;
    cursor?.forget();
    marks.clear();
  }

  const events: Record<string, (event: never) => unknown> = {
    contextmenu(event: MouseEvent) {
      pointed = pointedAt(document, event);
    },
    pointermove: (event: PointerEvent) => hover.move(event),
    pointerout({ relatedTarget }: PointerEvent) {
      if (!relatedTarget || 'contentWindow' in relatedTarget) hover.leave();
    },
    wheel: () => cards.showing?.isPinned && cards.hide(),
    keyup({ key }: KeyboardEvent) {
      if (key !== 'Escape') return;
      cards.hide();
      cursor?.dim();
      removePageNotice();
    },
    pagehide() {
      cards.hide();
      pageViews.dropAll();
    },
    pageshow: ({ persisted }: PageTransitionEvent) => persisted && rescan(),
  };
  const dispatch = (event: Event) => event.isTrusted && events[event.type]?.(event as never);
  const shield = (event: Event) => event.isTrusted && cards.layer?.shield(event);

  /** `document.open`, with which webmail fills its frames, removes all listeners. Adding one twice does nothing. */
  function listen() {
    for (const type of Object.keys(events)) addEventListener(type, dispatch, { capture: true, passive: true, signal });
    for (const type of SHIELDED_EVENTS) addEventListener(type, shield, { capture: true, signal });
  }

  function progress(): { gaps: Gap[]; isReading: boolean } {
    if (hasFailed || mode === 'off') return { gaps: [hasFailed ? 'error' : 'off'], isReading: false };
    return { gaps: scanner?.gaps ?? [], isReading: scanner?.isReading ?? true };
  }

  const handlers: Handlers<Omit<ToFrame, 'place'>, void> = {
    summary: () => ({ ...marks.values(), hasMarks: marks.all.size > 0, origin, ...progress() }),
    firstKnown: (most) => marks.firstKnown(most),
    async inventory() {
      const state = { text: '', finds: [], loadedAt: performance.timeOrigin, ...progress() };
      if (!marks.all.size) return state;
      const loaded = await loadOnDemand(askOrLog);
      if (!loaded) return { ...state, gaps: ['error'] };
      return { ...state, ...(await inSlices(loaded.takeInventory(document, marks, readRuns))) };
    },
    async step({ frames = [], ...step }) {
      const loaded = await loadOnDemand(askOrLog);
      if (!loaded) return false;
      const catchUp = () => Promise.race([scanner?.catchUp(), sleep(LONGEST_CATCH_UP)]);
      cursor ??= new loaded.Cursor(document, marks, cards, catchUp);
      return cursor.step(
        step,
        frames.map(({ frameId, anchor }) => ({ frameId, node: frameAround(anchor) ?? lastWithin(document) })),
      );
    },
    anchor: () => anchorAt(CORNER),
    takeCard: () => cards.take(),
    selection: () => selectedText(document),
    rightClicked: () => ({ selection: selectedText(document), ...pointed }),
    rescan,
    liftAnchor: (anchor) => liftAnchor(anchor)?.anchor ?? anchor,
    presentCard: (request) => cards.presentFor(request),
    withdrawCard: ({ owner, evenIfInUse }) => (evenIfInUse ? cards.hide() : cards.layer?.withdraw(owner)),
  };

  function answer(
    { name, request }: { name: keyof typeof handlers; request: never },
    _sender: unknown,
    reply: (value: unknown) => void,
  ) {
    // These go to every frame, and the first answer counts.
    if (name === 'selection' && !(document.hasFocus() && selectedText(document))) return;
    if (name === 'takeCard' && !cards.layer?.pinnedValue) return;
    if (name === 'liftAnchor' && !liftAnchor(request)) return;
    void attempt(() => handlers[name](request)).then(({ value }) => reply(value));
    return true;
  }

  runtime().onMessage.addListener(answer);
  signal.addEventListener('abort', () => {
    stop();
    cards.layer?.remove();
    if (runtime()?.id) runtime().onMessage.removeListener(answer);
  });
  listen();
  void rescan();
}
