import { counted } from '@/utils/base/wording';
import type { Choice } from '../ui/fields';

const USUAL_HOURS = [1, 6, 12, 24, 168, 0];

const NAMES: Record<number, string> = { 0: 'Only on request', 1: 'Every hour', 24: 'Every day', 168: 'Every week' };

/** The hours between downloads of the feed or of a list. A policy or a backup may have set `current` to any others. */
export const scheduleChoices = (current: number): Choice<number>[] =>
  [...new Set([...USUAL_HOURS, current])].map((hours) => [hours, NAMES[hours] ?? `Every ${counted(hours, 'hour')}`]);
