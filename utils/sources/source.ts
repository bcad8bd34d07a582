// A source is something to match against: a service's feed, or one of the user's lists.

import type { Failure } from '../base/failure';
import { someOf } from '../base/wording';
import type { Skipped, Unread } from '../formats/unread';
import type { Generation } from './generations/layout';
import type { Subscription } from './subscriptions/subscription';

interface Stored {
  id: string;
  name: string;
  generation: Generation;
  storedAt: number;
}

export interface Feed extends Stored {
  kind: 'feed';
  days: number;
  publicationDomain: string;
  sample: boolean;
  /** Indicators that the feed before this one did not have. Absent on a first sync. */
  added?: number;
  skipped: Skipped;
  /** Absent from a feed that version 1.0.0 stored. */
  unread?: Unread;
  /** Its file ended in something that is no record, such as a summary. */
  hasOtherEnding?: true;
}

export interface List extends Stored {
  kind: 'list';
  enabled: boolean;
  /** Its matches are painted only on a trusted site. */
  private: boolean;
  subscription?: Subscription;
  /** A policy has added it, and only the policy can change or remove it. */
  isManaged?: boolean;
  sample?: boolean;
  /** When its file of verdicts was saved. */
  savedAt?: number;
  /** The latest refresh that changed which values it has. */
  lastChange?: { at: number; added: number; removed: number };
  /** It mutes its values, and makes none known. On screen it is a benign list. */
  harmless?: boolean;
  /** Why it cannot be used now. This is never stored. */
  failure?: Failure;
}

export type Source = Feed | List;

export const feedId = (origin: string) => `feed:${origin}`;

export const isPrivateList = (source: Source) => source.kind === 'list' && source.private;

/** What stands for its name where that must not be given. */
export const A_PRIVATE_LIST = 'A private list';

export const isHarmlessList = (source: Source): source is List & { harmless: true } =>
  source.kind === 'list' && Boolean(source.harmless) && !source.generation.hasVerdicts;

/** Its rows count as colleagues' verdicts, and not as listings. */
export const isVerdictList = (source: Source): source is List & { generation: { hasVerdicts: true } } =>
  Boolean(source.generation.hasVerdicts);

/** Whether its values are known by being in it. */
export const listsIndicators = (source: Source) => !isHarmlessList(source) && !isVerdictList(source);

/** A subscription that has not been downloaded yet is nothing to check against. */
export const isInUse = (list: List) => list.enabled && !list.failure && list.generation.rows > 0;

/** "Feed, Case 12 and Phishing", with none left out. */
export const namesOf = (sources: Source[]) =>
  someOf(
    sources.map(({ name }) => name),
    sources.length,
  );
