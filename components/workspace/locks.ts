import type { SettingName } from '@/utils/platform/settings/schema';
import { useWorkspace } from './workspace';

/** Gives a function for the attributes of a setting's control: locked and saying so, or with its usual hint. */
export function useLock() {
  const { values } = useWorkspace().policy;
  return (name: SettingName, hint?: string) =>
    name in values ? { disabled: true, hint: 'Set by your administrator.' } : { disabled: false, hint };
}
