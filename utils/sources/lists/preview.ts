// What the preview shows of a draft. A draft may hold a million listings, which stay where they were read.

import { keyOf } from '../generations/keys';
import type { Listing } from '../listing';
import { chosenListings, type Draft, type Group } from './draft';

const EXAMPLES = 3;
const VALUES_SHOWN = 1000;

export interface Preview extends Omit<Draft, 'groups'> {
  /** `listings` has only the first few. */
  groups: (Group & { count: number })[];
}

export const previewOf = (draft: Draft): Preview => ({
  ...draft,
  groups: draft.groups.map((group) => ({
    ...group,
    count: group.listings.length,
    listings: group.listings.slice(0, EXAMPLES),
  })),
});

/** What an import of some of the groups would give. */
export interface Choice {
  rows: number;
  /** Distinct ones. */
  values: number;
  first: Listing[];
}

/** Holds one draft, and hands it out in pieces. */
export class HeldDraft {
  private chosen: Listing[] = [];

  constructor(private readonly draft: Draft) {}

  choose(keys: string[]): Choice {
    this.chosen = chosenListings(this.draft, keys);
    return {
      rows: this.chosen.length,
      values: new Set(this.chosen.map(keyOf)).size,
      first: this.slice(0, VALUES_SHOWN),
    };
  }

  /** Of the latest choice. */
  slice(start: number, end: number) {
    return this.chosen.slice(start, end);
  }
}
