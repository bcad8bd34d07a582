// The history of the backup format. A step turns the outline of a file, which is all but its listings, from one version
// into the next, and never changes once released. The outline is checked only afterwards, so a step passes on whatever
// it does not understand.
import type { Ladder } from '../../base/ladder';

/** Version 1 kept pins and notes by service and host. A host may come twice, which a restore merges. */
const annotationsByValue = ({ lookups, ...rest }: Record<string, unknown>) => ({
  ...rest,
  annotations: Array.isArray(lookups) ? lookups.map((lookup) => ({ ...lookup, value: lookup?.subject })) : lookups,
});

const addVerdictsAndCases = (outline: Record<string, unknown>) => ({ ...outline, verdicts: [], cases: [] });

export const BACKUP_MIGRATIONS: Ladder<Record<string, unknown>> = [annotationsByValue, addVerdictsAndCases];
