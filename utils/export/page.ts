// What an export of a page's or a file's indicators holds.

import { joinParts } from '../base/wording';
import { defang } from '../indicators/defang';
import type { PageItem } from '../page/items';
import { flagDetail, flagLabel } from '../page/name-flags';
import { placeWithoutSecrets } from '../platform/secrets/place';
import { type Contents, type ExportedPage, itemsOf } from './dossier';

/** What a row of the list warns of. */
const warningsOf = ({ posesAs, nameFlag }: PageItem) => [
  posesAs && `Misleading link: its text names ${defang(posesAs)}`,
  nameFlag && `${flagLabel(nameFlag)}: ${flagDetail(nameFlag)}`,
];

const exported = <Row extends PageItem>(ticked: Row[], whereIs?: (row: Row) => string | undefined) =>
  itemsOf(ticked.map((row) => ({ ...row, context: joinParts(whereIs?.(row), ...warningsOf(row)) || undefined })));

export async function pageContents(
  hostname: string,
  page: ExportedPage & { url: string },
  ticked: PageItem[],
): Promise<Contents> {
  return {
    title: `Indicators on ${hostname}`,
    page: placeWithoutSecrets(page),
    items: await exported(ticked),
  };
}

/** `whereIs` gives a value's place in the file, such as "pp. 4, 7". */
export async function fileContents<Row extends PageItem>(
  { name, isWhole }: { name: string; isWhole: boolean },
  ticked: Row[],
  whereIs: (row: Row) => string | undefined,
): Promise<Contents> {
  return { title: `Indicators in ${name}`, page: { title: name, isWhole }, items: await exported(ticked, whereIs) };
}
