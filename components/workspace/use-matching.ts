import { type Matcher, matching } from '@/utils/matching/matcher';
import { verdictChanges } from '@/utils/matching/records/store';
import type { Watchable } from '@/utils/platform/storage/session';
import { useLoaded } from '../ui/use-loaded';
import { useWorkspace } from './workspace';

/** Like `useLoaded`, for work with the matcher. It also loads again when the sources or the verdicts change. */
export function useMatching<T>(work: (matcher: Matcher) => Promise<T>, inputs: unknown[], watched: Watchable[] = []) {
  const { matchingInputs } = useWorkspace();
  return useLoaded(() => matching(work), [matchingInputs, ...inputs], [verdictChanges, ...watched]);
}
