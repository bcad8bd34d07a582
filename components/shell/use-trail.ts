// The panel's way back and forward, and the place in each view where the user left it.

import { useCallback, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { lookupRoute, panelRoute, type Route, revisited, steerPanel, tabOf } from '@/utils/worker/panel/route';
import { sectionsInView } from '../ui/section';
import { useMemorySlot, type ViewMemory } from '../ui/view-memory';

interface Step {
  route: Route;
  /** Kept when a step is replaced by another of the same view, which then keeps its state and its focus. */
  key: string;
  memory: ViewMemory;
}

const LONGEST_TRAIL = 100;

const visited = (steps: Step[]) => steps.map((step) => ({ ...step, route: revisited(step.route) }));

/** The views that the panel has shown, with back and forward. It follows the route that is stored for its window. */
export function useTrail(windowId: number) {
  const [{ steps, at }, setTrail] = useState({ steps: [] as Step[], at: -1 });
  const seen = useRef<string>(undefined);
  const isSidePanel = useRef(false);
  const hasMoved = useRef(false);

  const go = useCallback((route: Route, replace = false, memory: ViewMemory = new Map()) => {
    hasMoved.current = true;
    setTrail((old) => {
      const current = old.steps[old.at];
      const kept = replace && current?.route.view === route.view ? current : { key: crypto.randomUUID(), memory };
      const trail = [...visited(old.steps.slice(0, replace ? old.at : old.at + 1)), { ...kept, route }].slice(
        -LONGEST_TRAIL,
      );
      return { steps: trail, at: trail.length - 1 };
    });
  }, []);

  useEffect(() => {
    const asked = new URLSearchParams(location.search).get('q');
    if (asked !== null) return go(lookupRoute(asked));
    const follow = async () => {
      isSidePanel.current = !(await browser.tabs.getCurrent());
      const { route = lookupRoute(''), stamp = '' } = (await panelRoute(windowId).get()) ?? {};
      // The user may have chosen a view while the first route was being read.
      const isOvertaken = seen.current === undefined && hasMoved.current;
      if (stamp !== seen.current && !isOvertaken) go(route);
      seen.current = stamp;
    };
    void follow();
    return panelRoute(windowId).watch(follow);
  }, [windowId, go]);

  const current = steps[at];
  useEffect(() => {
    if (!current || !isSidePanel.current) return;
    const timer = setTimeout(async () => {
      // A request that has not been followed yet must not be written over. The stamp stays, since this is no new request.
      const { stamp = '' } = (await panelRoute(windowId).get()) ?? {};
      if (stamp === seen.current) await steerPanel(windowId, revisited(current.route), stamp);
    }, 500);
    return () => clearTimeout(timer);
  }, [current, windowId]);

  const move = (by: number) => (steps[at + by] ? () => setTrail({ steps: visited(steps), at: at + by }) : undefined);
  return {
    current,
    go,
    back: move(-1),
    forward: move(1),
    /** Goes to where the user last was under a tab, or else to `start`. */
    resume(start: Route) {
      const latest = steps.findLast(({ route }, index) => index <= at && tabOf(route) === tabOf(start));
      go(latest?.route ?? start, false, new Map(latest?.memory));
    },
  };
}

const TAKING_OVER = ['pointerdown', 'keydown', 'wheel'];

/** Measured from a section if there is one, since those above it may change meanwhile, as overlaps do after a pivot. */
interface ScrollPosition {
  section?: string | null;
  offset: number;
}

const measureTop = (section?: HTMLElement) => (section ? section.getBoundingClientRect().top + scrollY : 0);

function currentPosition(): ScrollPosition | undefined {
  if (scrollY === 0) return;
  const section = sectionsInView().findLast((each) => measureTop(each) < scrollY + innerHeight / 2);
  return { section: section?.ariaLabel, offset: scrollY - measureTop(section) };
}

/** A view loads piece by piece, so the page is scrolled to the place whenever it grows, until the user takes over. */
function holdAt({ section, offset }: ScrollPosition, hold: AbortController) {
  const { signal } = hold;
  let reached = 0;
  const growth = new ResizeObserver(() => {
    scrollTo(0, measureTop(sectionsInView().find(({ ariaLabel }) => ariaLabel === section)) + offset);
    reached = scrollY;
  });
  growth.observe(document.body);
  // Otherwise the browser would scroll too, to follow what the new pieces push down.
  document.body.style.overflowAnchor = 'none';
  addEventListener('scroll', () => scrollY !== reached && hold.abort(), { signal });
  for (const type of TAKING_OVER) addEventListener(type, () => hold.abort(), { signal });
  signal.addEventListener('abort', () => {
    growth.disconnect();
    document.body.style.overflowAnchor = '';
  });
}

/** Starts a view at its top, or where the user left it. */
export function useScrollPlace() {
  const place = useMemorySlot<ScrollPosition | undefined>('scroll');
  useLayoutEffect(() => {
    const left = place.get();
    const hold = new AbortController();
    scrollTo(0, 0);
    if (left) holdAt(left, hold);
    return () => {
      place.set(currentPosition());
      hold.abort();
    };
  }, []);
}
