import { onTestFinished } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';

/** Has the browser give this policy, and the worker read it. It holds for one test, in the latest profile. */
export async function setPolicy(managed) {
  const { refreshPolicy } = await import('../../../utils/platform/settings/policy');
  const give = (values) => {
    fakeBrowser.storage.managed.get = async () => values;
    return refreshPolicy();
  };
  onTestFinished(() => give({}));
  await give(managed);
}
