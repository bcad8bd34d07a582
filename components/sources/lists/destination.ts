import type { ComponentChildren } from 'preact';
import type { Listing } from '@/utils/sources/listing';
import { type ListChoices, saveList } from '@/utils/sources/lists/store';
import type { Marking } from '@/utils/sources/subscriptions/subscription';
import type { Preview } from './reader-thread';

/** What the user accepted in a preview. */
interface Accepted {
  about: ListChoices;
  /** Those of them that this preview has set, as against those that it only showed. */
  changes: Partial<ListChoices>;
  preview: Preview;
  /** The keys of the ticked groups. */
  ticked: string[];
  listings: AsyncIterable<Listing[]>;
  signal: AbortSignal;
}

/** What a preview starts from, and how it is stored. */
export interface Destination {
  /** Used unless the file has a title of its own. */
  suggestedName: string;
  /** What has been chosen before. */
  about?: Partial<ListChoices>;
  /** Why it is to start private. The preview's own marking is such a reason too, unless `knownMarking` is the same. */
  whyPrivate?: string;
  knownMarking?: Marking;
  /** It is published to all, so no marking in it counts. */
  isPublic?: boolean;
  /** More for the user to choose. */
  more?: ComponentChildren;
  pickTicked?(groups: Preview['groups']): string[];
  store(accepted: Accepted): Promise<unknown>;
}

export const newList = (suggestedName: string): Destination => ({
  suggestedName,
  store: ({ about, listings, signal }) => saveList(about, listings, signal),
});
