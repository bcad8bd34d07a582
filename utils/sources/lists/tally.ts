// Reads the rows of a file, and files each value under its label. Nothing is judged here.

import { type CellValue, possibleValuesIn, statedValuesIn } from '../../formats/cell-values';
import { STIX_CERTIFICATE } from '../../formats/own-files';
import { isDetectionRule } from '../../formats/rule-syntax';
import { noteSkipped, type Skipped } from '../../formats/unread';
import { describesFile, type Mark, markOf, namesIndicators } from '../../indicators/context/labels';
import { isHash } from '../../indicators/indicator';
import { looksLikeFileOrCode } from '../../indicators/lookalikes';
import { LOST_CHARACTER } from '../../indicators/text';
import type { Listing } from '../listing';
import type { Marking } from '../subscriptions/subscription';
import { type Bucket, Buckets, type Find } from './bucket';
import { type Cell, type Context, nameField, type Row, type Sheet, UNMATCHED_TYPE } from './cells';
import { LIST_LIMITS, type Reason, refuseCount } from './limits';
import { markingIn, stricter } from './marking';
import { lineMark, type ReadCell, readContext, rowMark } from './row-context';
import { SurroundingsReader } from './surroundings';

/** What holds no value is counted by what is wrong with it. */
const DAMAGED: [RegExp, string][] = [
  [/^\d[.,]\d+E\+\d{2,3}$/i, 'a hash that a spreadsheet turned into a number'],
  [/^(?=.*[a-f])[\da-f]{28,130}$/i, 'a hash of the wrong length'],
  [new RegExp(`^(?=.*${LOST_CHARACTER})\\S+$`), 'a value that lost characters'],
];

const trimCell = ({ cell }: ReadCell) => cell.text.trim();
const findDamage = (text: string) => DAMAGED.find(([pattern]) => pattern.test(text))?.[1];
const skipText = (skipped: Skipped, text: string) => noteSkipped(skipped, findDamage(text) ?? 'not an indicator', text);

function skipRow(skipped: Skipped, { skipAs, example }: Row, cells: ReadCell[], mark?: Mark) {
  const whole = example ?? cells.map(trimCell).join(' · ');
  if (skipAs === false || !whole) return;
  if (skipAs) return noteSkipped(skipped, skipAs, whole);
  if (mark === 'file-name' || mark === 'other-kind') return noteSkipped(skipped, UNMATCHED_TYPE, whole);
  const culprit =
    cells.find((cell) => findDamage(trimCell(cell))) ?? cells.find(({ bucket }) => namesIndicators(bucket.role));
  skipText(skipped, culprit ? trimCell(culprit) : whole);
}

/** In a row that has other values, a cell counts if it should have held one. */
function skipCell(skipped: Skipped, cell: ReadCell) {
  const { role, listing } = cell.bucket;
  if ((role === 'main' && listing) || (role === 'typed' && findDamage(trimCell(cell))))
    skipText(skipped, trimCell(cell));
}

const SAYS_HARMLESS = /^\W*(?:legitimate|benign|not malicious|false positive)/i;
const SINKHOLES = ['0.0.0.0', '127.0.0.1', '::', '::1'];

/** `bill.zip` is a file if its note says "Mail attachment". */
function isCalledFile({ listed: { indicator }, isDefanged }: CellValue, note?: string) {
  if (!note || indicator.type !== 'domain' || isDefanged) return false;
  return looksLikeFileOrCode(indicator.value) && describesFile(note);
}

function whySetAside(value: CellValue, context: Context, company?: Bucket[]): Reason | undefined {
  const { listed, note, isDoubtful } = value;
  if (isDoubtful || isCalledFile(value, context.note ?? note)) return 'file-name';
  if (note && SAYS_HARMLESS.test(note)) return 'allowed';
  return company && SINKHOLES.includes(listed.indicator.value) ? 'sinkhole' : undefined;
}

function makeListing(value: CellValue, bucket: Bucket, context: Context): Listing {
  const { indicator, host, port = context.port } = value.listed;
  const { publication, actor, malware, note = value.note } = context;
  const label = bucket.isOfCertificates && isHash(indicator) ? STIX_CERTIFICATE : context.label;
  return { indicator, host, port, publication, actor, malware, label, note };
}

export class Tally {
  readonly buckets = new Buckets();
  readonly skipped: Skipped = {};
  readonly surroundings = new SurroundingsReader();
  marking?: Marking;
  private finds = 0;

  add(row: Row, sheet: Sheet) {
    if (row.example) this.marking = stricter(this.marking, markingIn(row.example));
    const cells = row.cells.filter(({ text }) => text.trim()).map((cell) => this.read(cell, sheet));
    this.surroundings.add(row, cells);
    const hasSeveral = cells.length > 1;
    const markOfRow = hasSeveral ? rowMark(cells) : undefined;
    if (cells.every(({ values }) => !values.length)) return skipRow(this.skipped, row, cells, markOfRow);
    const context = row.context ?? (hasSeveral ? readContext(cells) : {});
    const company = this.buckets.shareCompany(
      cells.filter(({ listsValues }) => listsValues).map(({ bucket }) => bucket),
    );
    const valuesOfRow = company && new Set(cells.map(({ values }) => values[0]?.listed.indicator.value));
    for (const read of cells) {
      if (!read.values.length) skipCell(this.skipped, read);
      const asideOfCell = read.cell.aside ?? (isDetectionRule(read.cell.text) ? 'rule' : undefined);
      for (const value of read.values.concat(read.doubts)) {
        const { listed, isDefanged, isMention, prefix } = value;
        const aside = asideOfCell ?? whySetAside(value, context, company);
        const bucket = prefix && !aside ? this.buckets.afterPrefix(prefix, read.bucket, sheet) : read.bucket;
        const isOnListedHost = listed.host && valuesOfRow?.has(listed.host.value);
        const mark = markOfRow ?? (bucket.kind === 'text' ? lineMark(value, read.values) : undefined);
        const listing = makeListing(value, bucket, context);
        this.keep(bucket, { listing, isDefanged, isMention, aside, mark, company, isOnListedHost });
      }
    }
  }

  private read(cell: Cell, sheet: Sheet): ReadCell {
    const bucket = this.buckets.findOrAdd(cell.label, sheet);
    const found = cell.label.kind === 'stated' ? statedValuesIn(cell.text) : possibleValuesIn(cell.text);
    const values = found.filter(({ isDoubtful }) => !isDoubtful);
    const doubts = found.filter(({ isDoubtful }) => isDoubtful);
    const listsValues = values.some(({ isMention }) => !isMention);
    const marking = markingIn(cell.text, () => cell.field ?? nameField(cell.label));
    this.marking = stricter(this.marking, marking);
    bucket.filled++;
    if (listsValues) bucket.listing++;
    const mark = values.length ? undefined : markOf(cell.text, bucket.role);
    return { cell, bucket, values, doubts, listsValues, mark };
  }

  private keep({ finds }: Bucket, find: Find) {
    // A hosts file repeats its sinkhole on every line.
    if (find.aside === 'sinkhole' && finds.at(-1)?.listing.indicator.value === find.listing.indicator.value) return;
    finds.push(find);
    if (finds.length > LIST_LIMITS.values || ++this.finds > LIST_LIMITS.valuesAndCitations) refuseCount();
  }
}
