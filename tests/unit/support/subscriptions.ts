import { onTestFinished } from 'vitest';
import { listingsIn, saveList } from '../../../utils/sources/lists/store';
import { listStore } from '../../../utils/sources/store';
import { partSecrets } from '../../../utils/sources/subscriptions/address';
import { refreshList } from '../../../utils/sources/subscriptions/jobs';
import { saveSecret } from '../../../utils/sources/subscriptions/secrets';
import { removeList } from '../../../utils/sources/subscriptions/store';

/** A subscription with no content yet, as a restore or a policy leaves one. */
export async function subscribed(address, { credentials, ...more } = {}) {
  const { secret, ...shown } = partSecrets(address, credentials);
  const { id } = await saveList(
    { name: 'Test', enabled: true, private: false, subscription: { ...shown, hours: 6, ...more } },
    [],
  );
  await saveSecret(id, secret);
  onTestFinished(() => removeList(id));
  const list = () => listStore.get(id);
  return {
    id,
    list,
    refresh: (acceptsSmaller) => refreshList(id, acceptsSmaller),
    values: async () => (await listingsIn(await list())).map(({ indicator }) => indicator.value),
  };
}
