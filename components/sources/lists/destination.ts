import type { ComponentChildren } from 'preact';
import type { Listing } from '@/utils/sources/listing';
import { deleteList, type ListChoices, saveList } from '@/utils/sources/lists/store';
import { loadLists } from '@/utils/sources/load';
import { isVerdictList, type List } from '@/utils/sources/source';
import type { Marking } from '@/utils/sources/subscriptions/subscription';
import type { Deed } from '../../ui/undo';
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
  /** A file of verdicts takes the place of the imported one of the same name. */
  replacesVerdicts?: boolean;
  /** More for the user to choose. */
  more?: ComponentChildren;
  pickTicked?(groups: Preview['groups']): string[];
  /** It may give the way to undo that. */
  store(accepted: Accepted): Promise<Deed | undefined>;
}

/** Kept beside a newer file, it would go on giving the verdicts that its author has taken back. */
export const findImportedVerdicts = (lists: List[], name: string) =>
  lists.find((list) => isVerdictList(list) && !list.subscription && list.name === name);

export const newList = (suggestedName: string): Destination => ({
  suggestedName,
  replacesVerdicts: true,
  async store({ about, preview, listings, signal }) {
    const replaced = preview.hasVerdicts && findImportedVerdicts(await loadLists(), about.name);
    const { id } = await saveList({ ...about, savedAt: preview.savedAt }, listings, signal);
    if (!preview.hasVerdicts) return;
    const earlier = replaced ? await deleteList(replaced.id) : undefined;
    async function undo() {
      await earlier?.undo();
      await (await deleteList(id)).settle();
    }
    return { text: `Imported ${about.name}`, undo, settle: earlier?.settle };
  },
});
