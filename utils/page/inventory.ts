// Every indicator on a tab's page, for the panel.

import { groupBy } from '../base/maps';
import { inSlices, mapInBatches } from '../base/slices';
import { canonical } from '../indicators/canonical';
import type { Placed } from '../indicators/context/context';
import { Outline } from '../indicators/context/outline';
import { readEncoded } from '../indicators/decoded';
import { withoutRepeats } from '../indicators/record-key';
import { referencesAmong } from '../indicators/references';
import { assessFinds, withOwnNamesCut } from '../matching/as-given';
import type { Matcher } from '../matching/matcher';
import { type Find, itemsOfFinds, type PageItem } from './items';
import { mergeGaps } from './scanner/gaps';
import type { Inventory, PageFind } from './scanner/inventory';
import type { Stops } from './stepping';
import { framesIn, tabState } from './tab-state';
import { askFrame } from './to-frame';

const isPlaced = (find: PageFind): find is PageFind & Placed => find.start !== undefined;

/** Each frame is a document of its own. */
async function withContexts({ text, finds }: Inventory): Promise<Find[]> {
  const placed = finds.filter(isPlaced).sort((a, b) => a.start - b.start);
  return [...(await inSlices(new Outline().read(text, placed))), ...finds.filter((find) => !isPlaced(find))];
}

export async function readPage(matcher: Matcher, tabId: number, hostname: string) {
  const frameIds = framesIn(await tabState(tabId).get());
  const frames = await Promise.all(frameIds.map((frameId) => askFrame({ tabId, frameId }, 'inventory')));
  const inFrames = await Promise.all(frames.map((frame) => (frame ? withContexts(frame) : [])));
  const finds = inFrames.flatMap((own, at) => own.map((find) => ({ ...find, frameId: frameIds[at] ?? 0 })));
  const encoded = new Set(finds.flatMap(({ text, spelling }) => (spelling === 'encoded' ? text : [])));
  return {
    ...(await itemsOfFinds(...(await withOwnNamesCut(matcher, finds, await assessFinds(matcher, finds))), {
      site: hostname,
      own: matcher.settings.neverSend,
    })),
    references: referencesAmong(finds.map(({ text }) => text)),
    decodings: await mapInBatches([...encoded], async (batch) => batch.flatMap((text) => readEncoded(text).decodings)),
    gaps: mergeGaps(frames),
    loadedAt: frames[0]?.loadedAt,
    isReading: frames.some((frame) => frame?.isReading),
  };
}

/** Where a click on an item's row leads, one place after the other. */
export const listStops = ({ places, isLinkOnly }: PageItem<PageFind & { frameId: number }>): Stops =>
  [...groupBy(places, ({ frameId }) => frameId)].map(([frameId, own]) => ({
    frameId,
    only: { texts: [...new Set(own.map(({ text }) => text))], areLinks: isLinkOnly },
  }));

/** Its host, and its URL with `http` and with `https`. */
const SPELLINGS_OF_A_SITE = 3;

/** The first few known values of a tab. Only these are assessed, however much is on the page. */
export async function firstMatches(matcher: Matcher, tabId: number, frameIds: number[], most: number) {
  const frames = await Promise.all(
    frameIds.map((frameId) => askFrame({ tabId, frameId }, 'firstKnown', most * SPELLINGS_OF_A_SITE)),
  );
  const known = withoutRepeats(frames.flatMap((values) => values ?? []));
  const values = known.slice(0, most).flatMap((value) => canonical(value) ?? []);
  const assessments = await matcher.assess(values);
  return values.map((value, at) => Object.assign(value, assessments[at]));
}
