import { loadRecord, recordChanges } from '@/utils/matching/records/store';
import { useLoaded } from '../ui/use-loaded';

/** A value's record, kept current. */
export const useRecord = (value: string) => useLoaded(() => loadRecord(value), [value], [recordChanges]).value;
