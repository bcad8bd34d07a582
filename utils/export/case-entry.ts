// What a case says of one of its values, as text.

import { isoTime } from '../base/time';
import { joinParts } from '../base/wording';
import type { Place } from '../platform/secrets/place';
import type { Item } from './dossier';

const describePlace = ({ title, url }: Place) => (title && url ? `${title} (${url})` : (title ?? url));

export const placesOf = ({ inCase }: Item) => inCase?.foundIn.map(describePlace).join('; ');

export const listedThenOf = ({ inCase }: Item) => inCase?.listedThen;

export function describeCaseEntry(item: Item): string | undefined {
  if (!item.inCase) return;
  const [places, then] = [placesOf(item), listedThenOf(item)];
  return joinParts(
    `Added to the case at ${isoTime(item.inCase.addedAt)}`,
    places && `Found in: ${places}`,
    then && `When added: ${then}`,
  );
}
