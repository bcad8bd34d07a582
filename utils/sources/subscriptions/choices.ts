// Applies what the user chose in the preview to a later edition of the list.

import { tryJson } from '../../base/json';
import type { Draft, Group } from '../lists/draft';
import type { Reason } from '../lists/limits';
import type { Choices } from './subscription';

interface Chosen extends Pick<Draft, 'format'> {
  groups: Pick<Group, 'key'>[];
}

export const recordChoices = ({ format, groups }: Chosen, ticked: string[]): Choices => ({
  format,
  ticked,
  unticked: groups.map(({ key }) => key).filter((key) => !ticked.includes(key)),
});

/** A group's key is the JSON of its label and its reason. */
const labelIn = (key: string): unknown => [tryJson(key)].flat()[0];

export const labelsIn = (choices?: Choices) =>
  [...(choices?.ticked ?? []), ...(choices?.unticked ?? [])].map((key) => String(labelIn(key)));

/** These depend on what else is in the file, so a group may have one in one edition and not in the next. */
const GUESSES: (Reason | undefined)[] = ['cited', 'beside', 'unclear', 'unflagged'];

const DOUBTS: Reason[] = ['mentioned', 'file-name'];

/** Values under a new heading of a text are taken. A new column or field may hold anything, so it is left out. */
export function keysToTake(groups: Group[], { ticked, unticked }: Choices, { takesNewFields = false } = {}) {
  const tickedLabels = new Set(ticked.map(labelIn));
  const knownLabels = new Set([...tickedLabels, ...unticked.map(labelIn)]);
  const isNew = ({ label }: Group) => !knownLabels.has(label);
  const hasNoTickedSibling = (group: Group) =>
    !groups.some((other) => other.label === group.label && (other.ticked || ticked.includes(other.key)));

  function isTaken(group: Group) {
    if (ticked.includes(group.key)) return true;
    if (unticked.includes(group.key)) return false;
    if (tickedLabels.has(group.label))
      return group.ticked || (GUESSES.includes(group.reason) && hasNoTickedSibling(group));
    return group.ticked && isNew(group) && (takesNewFields || !group.isField);
  }

  // The file itself says that comments, revoked values and the like are no indicators.
  const isOpen = ({ key, reason }: Group) =>
    !unticked.includes(key) && [undefined, ...GUESSES, ...DOUBTS].includes(reason);
  const leftOut = groups.filter((group) => isOpen(group) && !isTaken(group) && !group.isRest);
  return {
    keys: groups.filter(isTaken).map(({ key }) => key),
    leftOut: leftOut.reduce((sum, { listings }) => sum + listings.length, 0),
  };
}

/** A text may change all its headings, but a table that turns into a text is another list. */
export function hasOtherShape({ format, groups }: Draft, choices: Choices) {
  const tickedLabels = choices.ticked.map(labelIn);
  return format !== (choices.format ?? format) && !groups.some(({ label }) => tickedLabels.includes(label));
}
