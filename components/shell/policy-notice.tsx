import { ShieldEllipsis } from 'lucide-preact';
import { policyUnreadable } from '@/utils/platform/settings/policy';
import { Notice } from '../ui/notice';
import { useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../workspace/workspace';

/** Says why nothing is sent, or that the policy in force may be outdated. */
export function PolicyNotice() {
  const { isUnknown } = useWorkspace().policy;
  const isUnreadable = useLoaded(policyUnreadable.get, [], [policyUnreadable]).value;
  if (isUnreadable)
    return (
      <Notice tone="warning">
        The browser could not tell Spoor whether an administrator has set a policy.{' '}
        {isUnknown ? 'Nothing is sent until it can.' : 'What it said last stays in force.'}
      </Notice>
    );
  if (!isUnknown) return null;
  return (
    <Notice icon={ShieldEllipsis}>
      Nothing is sent until the browser says whether an administrator has set a policy. It does so once the tab in front
      has loaded.
    </Notice>
  );
}
