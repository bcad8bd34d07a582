// Steps through a tab's matches. Each frame goes through its own places, and hands over when it comes to a frame in it.

import { sessionItem } from '../platform/storage/session';
import type { Anchor } from './anchor';
import type { Spellings, Step } from './scanner/cursor';
import type { Direction } from './scanner/nodes';
import { framesIn, tabState } from './tab-state';
import { askFrame } from './to-frame';

const steppingIn = sessionItem<{ tabId: number; frameId: number }>('stepping');

/** The frames to step through, each with the spellings that count in it. With none, every known mark does. */
export type Stops = { frameId: number; only?: Spellings }[];

const TOP = 0;
const NO_SPELLINGS: Spellings = { texts: [], areLinks: false };

/** Each frame with where it is, and the nearest of the others that it is in. */
async function locateFrames(tabId: number, stops: Stops) {
  const asked = stops.filter(({ frameId }) => frameId !== TOP);
  const anchors = await Promise.all(asked.map(({ frameId }) => askFrame({ tabId, frameId }, 'anchor')));
  const frames = asked.flatMap(({ frameId }, at) => (anchors[at] ? { frameId, anchor: anchors[at] } : []));
  frames.sort((a, b) => a.anchor.path.length - b.anchor.path.length || a.frameId - b.frameId);
  const holds = ({ path }: Anchor, inner: Anchor) =>
    path.length < inner.path.length && path.every((number, at) => number === inner.path[at]);
  return frames.map((frame) => ({
    ...frame,
    parent: frames.findLast(({ anchor }) => holds(anchor, frame.anchor))?.frameId ?? TOP,
  }));
}

async function step(tabId: number, stops: Stops, direction: Direction): Promise<boolean> {
  const [frames, last] = await Promise.all([locateFrames(tabId, stops), steppingIn.get()]);
  const goesOn = last?.tabId === tabId && stops.some(({ frameId }) => frameId === last.frameId);
  let frameId = goesOn ? last.frameId : TOP;
  let from: Step['from'] = goesOn ? undefined : 'start';
  for (let rounds = 0; rounds < 2; ) {
    const { only } = stops.find((stop) => stop.frameId === frameId) ?? { only: NO_SPELLINGS };
    const within = frames.filter(({ parent }) => parent === frameId);
    const request: Step = { direction, only, from };
    const reply = await askFrame({ tabId, frameId }, 'step', { ...request, frames: within });
    if (reply === true) return steppingIn.set({ tabId, frameId }).then(() => true);
    if (typeof reply === 'number') [frameId, from] = [reply, 'start'];
    else if (frameId !== TOP)
      [frameId, from] = [frames.find((frame) => frame.frameId === frameId)?.parent ?? TOP, frameId];
    else [rounds, from] = [rounds + 1, 'start'];
  }
  return false;
}

/** Goes to the next or the previous place, and round again. Gives whether there is one that shows. */
export const stepThrough = (tabId: number, stops: Stops, direction: Direction) =>
  navigator.locks.request(`stepping:${tabId}`, () => step(tabId, stops, direction));

export async function stepThroughMatches(tabId: number, direction: Direction) {
  const stops = framesIn(await tabState(tabId).get()).map((frameId) => ({ frameId }));
  await stepThrough(tabId, stops, direction);
}
