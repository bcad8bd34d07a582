// Whether a download that could be read is a new edition of its list. Servers send errors with status 200, in any
// wording and any language, so no error is looked for. The download has to be the same kind of thing as the last.

import { Failed } from '../base/attempt';
import { fail } from '../base/failure';
import { REVOKED } from '../lists/cells';
import type { Draft } from '../lists/draft';
import { PLAIN_TEXT } from '../lists/formats/text';
import type { Surroundings } from '../lists/surroundings';
import { wordsIn } from '../lists/surroundings';
import type { Listing } from '../model/listing';
import type { Choices } from '../model/subscription';
import { sourcesListing } from '../sources/search-all';
import type { List } from '../sources/source';
import { readerOf } from '../sources/store';
import { hasOtherShape, labelsIn } from './choices';

/** What the last edition was like. Of a list that has not been read by this version, only the user's choices tell. */
class Known {
  readonly words: Set<string>;
  readonly comments: Set<string>;
  readonly fields: Set<string>;
  readonly hasNotes: boolean;

  constructor({ surroundings }: Draft, last?: Surroundings, choices?: Choices) {
    const labels = labelsIn(choices);
    // With no last edition to go by, a heading is taken for one.
    const { headings, prose, ending } = last ?? { ...surroundings, prose: labels.flatMap(wordsIn), ending: [] };
    this.words = new Set([...headings, ...prose, ...ending]);
    this.comments = new Set(last?.comments);
    this.fields = new Set(last ? Object.keys(last.fields) : choices ? labels : Object.keys(surroundings.fields));
    this.hasNotes = !last || last.notes.length > 0;
  }
}

/** How many of the things around the values the last edition had too, and how many it did not. */
function compare({ records, comments, headings, prose, fields, notes }: Surroundings, known: Known) {
  // What a record says is its content, unless its field is new. So is a line's note, if several lines have one.
  const newFields = Object.keys(fields).filter((title) => !known.fields.has(title));
  const inNewFields = newFields.flatMap((title) => fields[title] ?? []);
  const words = new Set([...headings, ...prose, ...inNewFields, ...(known.hasNotes && records > 1 ? [] : notes)]);
  const newWords = [...words].filter((word) => !known.words.has(word));
  const newComments = comments.filter((word) => !known.comments.has(word));
  const all = words.size + Object.keys(fields).length + comments.length;
  const foreign = newWords.length + newFields.length;
  return { foreign, newComments: newComments.length, familiar: all - foreign - newComments.length };
}

/** An error may name the caller's address, a mailbox and a few links. */
const MOST_VALUES_IN_ERROR = 10;

/** One value could be the user's own address, which a list may well have. */
async function keepsValuesOf(list: List, listings: Listing[]) {
  const kept = await Promise.all(listings.map(({ indicator }) => sourcesListing(indicator, [list])));
  return list.generation.rows > 0 && kept.flat().length >= Math.min(2, list.generation.rows);
}

/** A server that fails halfway can say so only at the end, where the list's last value should have been. */
async function breaksOff(list: List, listings: Listing[], { ending }: Surroundings, known: Known) {
  if (listings.length >= list.generation.rows || ending.every((word) => known.words.has(word))) return false;
  const last = await readerOf(list).listing(list.generation.rows - 1);
  return !listings.some(({ indicator }) => indicator.value === last.indicator.value);
}

/** A long list is steadier than a short one. */
const LONG = 1000;

const hasShrunk = (rows: number, before: number) =>
  (before >= LONG && rows < before / 2) || (before >= 10 && rows < before / 5);

/** What its publisher has withdrawn is still there, and so is no sign of a fault. */
function countWithdrawn({ groups, skipped }: Draft) {
  const withdrawn = groups.filter(({ reason }) => reason === 'revoked' || reason === 'expired');
  return withdrawn.reduce((sum, { listings }) => sum + listings.length, skipped[REVOKED]?.count ?? 0);
}

function refuseAsError(why: string): never {
  throw new Failed({ kind: 'no-values', message: why });
}

function refuseUnfit({ subscription }: List): never {
  const message = subscription?.choices
    ? 'The list has changed its shape, so your choices no longer fit it. Choose Edit to preview it again.'
    : 'The list does not say which of its values are the indicators. Choose Edit to tick them.';
  return fail('needs-attention', message);
}

export interface Offered {
  draft: Draft;
  /** Those that the user's choices take from it. */
  listings: Listing[];
  /** Its protocol says that it is a list, as TAXII does. */
  isVouchedFor: boolean;
  /** It may be much smaller than the stored list. */
  mayShrink: boolean;
}

/** Whether a download with no values is the list's own frame. If only most of it is, the user has to say. */
function checkEmpty(list: List, { draft, mayShrink }: Offered, known: Known, hasLast: boolean) {
  const { foreign, newComments, familiar } = compare(draft.surroundings, known);
  const isSameFormat = draft.format !== PLAIN_TEXT && draft.format === list.subscription?.choices?.format;
  const news = foreign + (hasLast ? newComments : 0);
  const isFrame = news > 0 ? familiar >= news : familiar + newComments > 0 || isSameFormat;
  if (!isFrame) refuseAsError('The download holds no indicators.');
  const isSure = hasLast && news === 0 && list.generation.rows < LONG;
  if (!isSure && !mayShrink && list.generation.rows > 0) fail('list-shrunk', 0, list.generation.rows);
}

/** Fails unless the download may take the place of the stored list. `last` is of the edition that is stored. */
export async function checkEdition(list: List, offered: Offered, last?: Surroundings) {
  const { draft, listings, isVouchedFor, mayShrink } = offered;
  const { choices } = list.subscription ?? {};
  const known = new Known(draft, last, choices);
  const withdrawn = countWithdrawn(draft);
  if (!isVouchedFor && !withdrawn) {
    const values = draft.groups.flatMap(({ reason, listings }) => (reason === 'comment' ? [] : listings));
    if (!values.length) return checkEmpty(list, offered, known, Boolean(last));
    const { foreign, familiar } = compare(draft.surroundings, known);
    const isMostlyNew = values.length <= MOST_VALUES_IN_ERROR && foreign >= Math.max(listings.length, familiar, 1);
    if (isMostlyNew && !(await keepsValuesOf(list, listings)))
      refuseAsError(
        'The download looks like a message from the server, not like this list. If it is the list, choose Edit to preview it.',
      );
    if (last && (await breaksOff(list, listings, draft.surroundings, known)))
      fail('damaged', 'it breaks off, and ends in a text that the list did not have');
  }
  const hasValuesLeft = draft.groups.some(({ ticked }) => ticked) || (!isVouchedFor && !withdrawn);
  if ((!listings.length && hasValuesLeft) || (choices && listings.length && hasOtherShape(draft, choices)))
    refuseUnfit(list);
  if (!mayShrink && hasShrunk(listings.length + withdrawn, list.generation.rows))
    fail('list-shrunk', listings.length, list.generation.rows);
}
