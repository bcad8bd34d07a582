// What the rest of its line says of a value, as a cell such as `file_name` does for a row.

import type { CellValue } from '../../formats/cell-values';
import type { Mark } from '../../indicators/context/labels';
import { isHash } from '../../indicators/indicator';
import { looksLikeFileOrCode } from '../../indicators/lookalikes';

/** `HASH  invoice.zip`, as `sha256sum` prints it. */
const isNameOfHashedFile = ({ listed: { indicator } }: CellValue, other: CellValue) =>
  indicator.type === 'domain' && isHash(other.listed.indicator) && looksLikeFileOrCode(indicator.value);

/** `a.example https://blog.example/post`. */
function isCitedFor({ listed, isDefanged, prefix }: CellValue, { listed: subject, prefix: subjectPrefix }: CellValue) {
  const isLiveLink = listed.indicator.type === 'url' && !isDefanged;
  const isElsewhere = subject.indicator.type !== 'url' && listed.host?.value !== subject.indicator.value;
  return isLiveLink && isElsewhere && prefix === subjectPrefix;
}

/** Only a pair says anything. More values on a line are a list. */
export function lineMark(value: CellValue, line: CellValue[]): Mark | undefined {
  const [first, second] = line;
  if (!first || !second || line.length > 2 || first.isMention || second.isMention) return;
  if (isNameOfHashedFile(value, value === first ? second : first)) return 'file-name';
  return value === second && isCitedFor(second, first) ? 'reference' : undefined;
}
