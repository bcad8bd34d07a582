// Whether a download that could be read is a new edition of its list. Servers send errors with status 200, in any
// wording and any language, so no error is looked for. The download has to be the same kind of thing as the last.

import { Failed, fail } from '../../base/failure';
import type { Indicator } from '../../indicators/indicator';
import type { Listing } from '../listing';
import { REVOKED } from '../lists/cells';
import type { Draft } from '../lists/draft';
import { PLAIN_TEXT } from '../lists/formats/text';
import { type Likeness, recordLikeness, type Surrounding, type Surroundings, wordsIn } from '../lists/surroundings';
import { sourcesListing } from '../search-all';
import type { List } from '../source';
import { readerOf } from '../store';
import { hasOtherShape, labelsIn } from './choices';
import type { Choices } from './subscription';

interface Offered {
  draft: Draft;
  /** Those that the user's choices take from it. */
  listings: Listing[];
  /** Its protocol says that it is a list, as TAXII does. */
  isVouchedFor: boolean;
  /** It may be much smaller than the stored list. */
  mayShrink: boolean;
}

const OR_EDIT = 'If it is the list, choose Edit to preview it.';

/** An error may name the caller's address, a mailbox and a few links. */
const MOST_VALUES_IN_ERROR = 10;

/** In rows. A long list is steadier than a short one, and one that is shorter still may change in any way. */
const LONG = 1000;
const SHORT = 10;

/** Stands in for a last edition that is not on record. It has the labels that the user chose, or else all but prose. */
function assumedLikeness({ first }: Surroundings, choices?: Choices): Likeness {
  const isTrusted = ({ kind, signs }: Surrounding) =>
    kind === 'comment' || signs[0]?.endsWith('cells)') || (!choices && kind !== 'prose');
  const { signs, types } = recordLikeness({ first: first.filter(isTrusted), last: [] });
  return { signs: [...signs, ...labelsIn(choices).flatMap(wordsIn)], opening: [], types };
}

/** Counts the signs that both have, those that are new, and those of `expected` that are gone. */
function compare(signs: string[], last: Likeness, expected: string[]) {
  const [own, known] = [new Set(signs), new Set(last.signs)];
  const shared = [...own].filter((sign) => known.has(sign)).length;
  return { shared, added: own.size - shared, gone: expected.filter((sign) => !own.has(sign)).length };
}

/** A list repeats itself, and a message does not: it has no two records of one form. */
function isUnlikeList({ first }: Surroundings, last: Likeness, isOnRecord: boolean) {
  const records = first.filter(({ kind }) => kind === 'record');
  if (new Set(records.map(({ signs }) => signs.join())).size < records.length) return false;
  const types = records.flatMap(({ indicator }) => indicator?.type ?? []);
  const newTypes = isOnRecord ? types.filter((type) => !last.types.includes(type)) : [];
  const signs = [...first.flatMap(({ signs, note = [] }) => [...signs, ...note]), ...newTypes];
  const { shared, added, gone } = compare(signs, last, isOnRecord ? last.signs : []);
  return added > 0 && added + gone >= shared;
}

const isIn = async (list: List, indicator?: Indicator) =>
  Boolean(indicator && list.generation.rows && (await sourcesListing(indicator, [list])).length);

/** It takes two values, since an error may name the user's own address, and the list may have that too. */
async function keepsListedValues(list: List, listings: Listing[]) {
  const kept = await Promise.all(listings.map(({ indicator }) => isIn(list, indicator)));
  return kept.filter(Boolean).length >= (list.generation.rows === 1 ? 1 : 2);
}

/** Whether it has lost the end of the stored list, and has a row of a new kind in its place. */
async function breaksOff(list: List, { draft, listings }: Offered, last: Likeness) {
  if (listings.length >= list.generation.rows) return false;
  const end = await readerOf(list).listing(list.generation.rows - 1);
  if (listings.some(({ indicator }) => indicator.value === end.indicator.value)) return false;
  let hasValuesAfter = false;
  for (const { kind, signs, indicator } of draft.surroundings.last.toReversed()) {
    const { shared, added } = compare(signs, last, []);
    const opensPart = hasValuesAfter && (kind === 'heading' || kind === 'comment');
    if (added > 0 && added >= shared && !opensPart) return true;
    if (await isIn(list, indicator)) return false;
    hasValuesAfter ||= kind === 'record';
  }
  return false;
}

/** How much a download with nothing to take is like the list's own banner, header or wrapper. */
function likenessOfFrame({ surroundings: { first }, format }: Draft, last: Likeness, choices?: Choices) {
  if (first.filter(({ kind }) => kind === 'record').length > 1) return 'none';
  const { shared, added, gone } = compare(
    first.flatMap(({ signs }) => signs),
    last,
    last.opening,
  );
  // Such as `[]`, of a list that is a bare array.
  const isBare = shared + added + gone === 0 && format !== PLAIN_TEXT && format === choices?.format;
  if (isBare || (added === 0 && shared > gone)) return 'whole';
  return shared > 2 * (added + gone) ? 'most' : 'none';
}

const hasShrunk = (rows: number, before: number) =>
  (before >= LONG && rows < before / 2) || (before >= SHORT && rows < before / 5);

/** What its publisher has withdrawn is still there, and so is no sign of a fault. */
function countWithdrawn({ groups, skipped }: Draft) {
  const withdrawn = groups.filter(({ reason }) => reason === 'revoked' || reason === 'expired');
  return withdrawn.reduce((sum, { listings }) => sum + listings.length, skipped[REVOKED]?.count ?? 0);
}

function refuseAsError(message: string): never {
  throw new Failed({ kind: 'no-values', message });
}

function refuseUnfit(choices?: Choices): never {
  const message = choices
    ? 'The list has changed its shape, so your choices no longer fit it. Choose Edit to preview it again.'
    : 'The list does not say which of its values are the indicators. Choose Edit to tick them.';
  return fail('needs-attention', message);
}

/** Fails unless the download may take the place of the stored list. `recorded` is the likeness of that. */
export async function checkEdition(list: List, offered: Offered, recorded?: Likeness) {
  const { draft, listings, isVouchedFor, mayShrink } = offered;
  const choices = list.subscription?.choices;
  const before = list.generation.rows;
  const withdrawn = countWithdrawn(draft);
  const isSurelyList = isVouchedFor || withdrawn > 0;
  if (!isSurelyList) {
    const last = recorded ?? assumedLikeness(draft.surroundings, choices);
    const values = draft.groups.flatMap(({ reason, listings }) => (reason === 'comment' ? [] : listings));
    const frame = listings.length || (!choices && values.length) ? 'none' : likenessOfFrame(draft, last, choices);
    if (frame !== 'none') {
      const isSure = frame === 'whole' && recorded && before < LONG;
      return isSure || mayShrink || before === 0 ? undefined : fail('list-shrunk', 0, before);
    }
    if (!values.length) refuseAsError('The download holds no indicators.');
    const mayBeError =
      values.length <= MOST_VALUES_IN_ERROR && isUnlikeList(draft.surroundings, last, Boolean(recorded));
    if (mayBeError && !(await keepsListedValues(list, listings)))
      refuseAsError(`The download looks like a message from the server, not like this list. ${OR_EDIT}`);
    if (recorded && listings.length && (await breaksOff(list, offered, recorded)))
      refuseAsError(`The download breaks off, and ends in something that this list did not have. ${OR_EDIT}`);
  }
  const isUnfit = listings.length
    ? choices && hasOtherShape(draft, choices)
    : !isSurelyList || draft.groups.some(({ key, ticked }) => ticked && !choices?.unticked.includes(key));
  if (isUnfit) refuseUnfit(choices);
  if (!mayShrink && hasShrunk(listings.length + withdrawn, before)) fail('list-shrunk', listings.length, before);
}
