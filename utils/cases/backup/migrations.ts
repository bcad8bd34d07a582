// The history of the backup format. A step turns the outline of a file, which is all but its listings, from one version
// into the next, and never changes once released. The outline is checked only afterwards, so a step checks only what it
// converts.
import * as z from 'zod/mini';
import { fail } from '../../base/failure';
import type { Ladder } from '../../base/ladder';
import { VERDICT_KINDS } from '../../formats/verdict';
import { convertLinks, convertRecords, pinnedCases } from '../../platform/storage/old-shapes';
import { timeSchema } from '../../sources/listing';
import { caseOfVersion2 } from '../files/migrations';
import { checked } from '../files/read-case';
import { valueSchema } from '../files/record';

export const refuseDamaged = (path: PropertyKey[] = []) =>
  fail('bad-input', `This backup is damaged at ${path.join('.')}. Nothing was changed.`);

/** Version 1 kept pins and notes by service and host. A host may come twice, which a restore merges. */
const annotationsByValue = ({ lookups, ...rest }: Record<string, unknown>) => ({
  ...rest,
  annotations: Array.isArray(lookups) ? lookups.map((lookup) => ({ ...lookup, value: lookup?.subject })) : lookups,
});

const addVerdictsAndCases = (outline: Record<string, unknown>) => ({ ...outline, verdicts: [], cases: [] });

const canonicalValue = z.pipe(
  valueSchema,
  z.transform(({ indicator }) => indicator.value),
);
const version3 = z.looseObject({
  settings: z.looseObject({
    allowlist: z.optional(z.array(z.string())),
    links: z.optional(z.array(z.looseObject({}))),
  }),
  annotations: z.array(z.object({ value: canonicalValue, at: timeSchema, pinned: z.boolean(), note: z.string() })),
  verdicts: z.array(z.object({ value: canonicalValue, kind: z.enum(VERDICT_KINDS), at: timeSchema })),
  cases: z.array(z.unknown()),
});

/** Verdicts, notes and the mute list become records, and pins become a case. */
function joinRecords(outline: Record<string, unknown>) {
  const { annotations, verdicts, cases, ...rest } = checked(version3, outline, refuseDamaged);
  const { allowlist: muteList = [], ...settings } = rest.settings;
  const pinned = new Map(annotations.filter((each) => each.pinned).map((each) => [each.value, each]));
  return {
    ...rest,
    settings: { ...settings, ...(settings.links && { links: convertLinks(settings.links) }) },
    records: convertRecords({ annotations, verdicts, muteList }),
    cases: [
      ...cases.map((each, at) =>
        caseOfVersion2(each, (path) => refuseDamaged(['cases', at, ...path]), { isOwn: true }),
      ),
      ...pinnedCases([...pinned.values()]).map(({ about, pins }) => ({
        ...about,
        notes: [],
        values: pins.map(({ value, at }) => ({ value, addedAt: at, foundIn: [], listings: [], isUnchecked: true })),
        answers: [],
      })),
    ],
  };
}

export const BACKUP_MIGRATIONS: Ladder<Record<string, unknown>> = [
  annotationsByValue,
  addVerdictsAndCases,
  joinRecords,
];
