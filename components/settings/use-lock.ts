import { loadPolicy } from '@/utils/settings/policy';
import type { Settings } from '@/utils/settings/schema';
import { useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../ui/workspace';

export const usePolicy = () => useLoaded(loadPolicy, [useWorkspace()]).value;

/** Gives a function for the attributes of a setting's control: locked and saying so, or with its usual hint. */
export function useLock() {
  const values = usePolicy()?.values ?? {};
  return (name: keyof Settings, hint?: string) =>
    name in values ? { disabled: true, hint: 'Set by your administrator.' } : { disabled: false, hint };
}
