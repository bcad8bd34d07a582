import { meantValue } from '@/utils/indicators/site-urls';
import type { Annotation } from '@/utils/matching/annotations/store';
import { annotationChanges, annotationStore, blankAnnotation } from '@/utils/matching/annotations/store';
import type { Assessed } from '@/utils/matching/candidates';
import type { Watchable } from '@/utils/platform/storage/session';
import { useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../workspace/workspace';

/** A value's pin and note, which may be blank. Nothing in a window where they could not be kept. */
export function useAnnotation(value: Assessed): Annotation | undefined {
  const { history } = useWorkspace();
  const key = meantValue(value.indicator.value);
  const ownChanges: Watchable = {
    watch: (listener) => annotationChanges.watch((changed) => (changed ?? key) === key && listener(changed)),
  };
  async function load() {
    if (history.isOnDisk) return (await annotationStore.get(key)) ?? blankAnnotation(value, value.status === 'known');
  }
  return useLoaded(load, [history, value], [ownChanges]).value;
}
