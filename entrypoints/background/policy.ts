import { browser } from 'wxt/browser';
import { attempt } from '@/utils/base/attempt';
import { oneAtATime } from '@/utils/base/concurrency';
import { policySubscriptions, refreshPolicy } from '@/utils/platform/settings/policy';
import { followPolicy } from '@/utils/sources/subscriptions/jobs';

const followLists = oneAtATime(async () => void (await attempt(followPolicy)));

export function listenForPolicy() {
  browser.storage.onChanged.addListener((_changes, area) => {
    if (area === 'managed') void attempt(refreshPolicy);
  });
  policySubscriptions.watch(followLists);
  void attempt(refreshPolicy);
  // The last worker may have been stopped half-way.
  void followLists();
}
