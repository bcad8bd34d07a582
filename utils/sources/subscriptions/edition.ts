// What is known of the edition of a list that is stored, so that the next request can ask only for what is new.

import { Store } from '../../platform/storage/store';
import type { Likeness } from '../lists/surroundings';

export interface Edition {
  /** When the server last gave or confirmed it. */
  checkedAt: number;
  /** How many of its values are left out although the user has not chosen that, as those of a new column are. */
  leftOut?: number;
  /** When the first of its indicators expires, or `null` if none will. Absent until a refresh has read the file. */
  firstExpiry?: number | null;
  /** What the next download is compared with. Absent if version 1.1.0 read this one. */
  likeness?: Likeness;
  etag?: string;
  lastModified?: string;
  taxii?: {
    /** The latest version of each object, as a STIX bundle. */
    objects: Blob;
    /** The server's own time of the last object that it gave. */
    addedAfter?: string;
    /** When the collection was last read from its start. */
    readWholeAt: number;
  };
}

export interface Download {
  file: Blob;
  edition: Edition;
  sample: boolean;
  /** Whether it was made by applying changes or is the stored edition again, so that its size says nothing of its soundness. */
  isUpdate?: boolean;
}

const editions = new Store<['edition', id: string], Edition>('state');

export const loadEdition = (id: string) => editions.get(['edition', id]);

export const saveEdition = (id: string, edition?: Edition) =>
  edition ? editions.put(['edition', id], edition) : editions.delete(['edition', id]);
