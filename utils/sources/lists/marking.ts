// Whether a list says that it must not be made public, by the Traffic Light Protocol.

import type { Marking } from '../subscriptions/subscription';

const WRITTEN = /(?<![a-z])(?:TLP|Traffic Light Protocol)[\s:_=*[()–—-]{0,6}(AMBER|RED)(?![a-z])/i;

/** A lure's name or address may have the words in it. */
const NAME_OR_ADDRESS = /(?<!\S)(?=\S*[\w\]][./][\w\]])\S+/g;

/** A column or a field whose value is only the colour. STIX 1 has it in an attribute. */
const FIELD = /(?<![a-z])tlp|traffic.?light|^Marking_Structure @color/i;
const COLOUR = /^\s*(AMBER|RED)(?![a-z])/i;

/** The ids that STIX 2.1 and OASIS's extension for TLP 2.0 give their markings. */
const STIX_MARKINGS = new Map<string, Marking>([
  ['marking-definition--f88d31f6-486f-44da-b317-01333bde0b82', 'AMBER'],
  ['marking-definition--55d920b0-5e8b-4f79-9ee9-91f868d9b421', 'AMBER'],
  ['marking-definition--939a9414-2ddd-4d32-a0cd-375ea402b003', 'AMBER'],
  ['marking-definition--5e57c739-391a-4eb3-b6be-7d15ca92d5ed', 'RED'],
  ['marking-definition--e828b379-4e03-4974-9ac4-e53a884c97c1', 'RED'],
]);

/** `field` gives what the file calls the place of the text. */
export function markingIn(text: string, field?: () => string | undefined): Marking | undefined {
  if (text.startsWith('marking-definition--')) return STIX_MARKINGS.get(text);
  // A list may have millions of cells, and few have either word.
  if (!/amber|red/i.test(text)) return;
  const colour = COLOUR.exec(text);
  const inText = WRITTEN.test(text) ? WRITTEN.exec(text.replace(NAME_OR_ADDRESS, '')) : null;
  const [, written] = (colour && FIELD.test(field?.() ?? '') ? colour : inText) ?? [];
  return written?.toUpperCase() as Marking | undefined;
}

export const stricter = (a?: Marking, b?: Marking) => (a === 'RED' ? a : (b ?? a));
