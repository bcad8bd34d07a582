import { judge as judgeAll } from '../../../utils/matching/records/judge';
import { parsePolicy } from '../../../utils/platform/settings/policy';
import { changeSettings, loadSettings } from '../../../utils/platform/settings/store';
import { database } from '../../../utils/platform/storage/database';
import { saveAccountKey } from '../../../utils/providers/keys';
import { ACCOUNTS } from '../../../utils/providers/table';
import { saveKey } from '../../../utils/service/key';
import { chosenListings, tickedByDefault } from '../../../utils/sources/lists/draft';
import { readListFile } from '../../../utils/sources/lists/read-list';
import { saveList } from '../../../utils/sources/lists/store';
import { ask } from '../../../utils/worker/messages/to-worker';

// With no other tab open there is nobody to tell of a change, and the rescan that follows it would fall into the test.
const setInSession = chrome.storage.session.set.bind(chrome.storage.session);
chrome.storage.session.set = async (items) => (await chrome.tabs.query({})).length > 1 && setInSession(items);

export const set = (settings) => changeSettings(() => settings);

export async function connect(serviceAddress, key) {
  await set({ serviceAddress });
  await saveKey({ origin: serviceAddress, key, temporary: false });
  const failure = await ask('sync', { restart: true });
  if (failure) throw new Error(failure.message);
}

/** Turns on those with these ids, or else all, at the sandbox's imitations. */
export async function turnOnProviders(sandbox, key, ids, choices) {
  const accounts = ACCOUNTS.filter(({ id }) => ids?.includes(id) ?? true);
  const setUp = ({ id }) => [id, { isOn: true, isPaid: true, address: `${sandbox}/providers/${id}`, ...choices }];
  await set({ providers: Object.fromEntries(accounts.map(setUp)) });
  for (const account of accounts) await saveAccountKey(account, await loadSettings(), key);
}

export async function addList(fileName, base64, isPrivateList) {
  const draft = await readListFile(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], fileName));
  const about = { name: fileName.split('.')[0], enabled: true, private: isPrivateList };
  await saveList(about, chosenListings(draft, tickedByDefault(draft.groups)));
}

export const judge = async (value, kind, note) => void (await judgeAll([value], kind, note));

export const keysIn = async (store) => (await database()).getAllKeys(store);

export const valuesIn = async (store) => (await database()).getAll(store);

/** As on any start but a profile's first. */
export const rememberNoPolicy = async () => (await database()).put('state', parsePolicy({}), 'policy');

/** As after an update from a version that did not store it. */
export const forgetPolicy = async () => (await database()).delete('state', 'policy');

/** The real side panel is no page to Playwright, and would go on steering the next test's. */
export async function closeOtherViews() {
  const others = () => chrome.extension.getViews().filter((view) => view !== window);
  do {
    for (const view of others()) view.close();
  } while ((await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] })).length);
}

/**
 * Empties the database, and keeps everyone out of it until `finish` is called. In between the worker is stopped, so
 * the old one can write nothing more, and one that wakes early waits and then finds nothing to go on with.
 */
export async function startEmptying() {
  const db = await database();
  const transaction = db.transaction([...db.objectStoreNames], 'readwrite');
  await Promise.all([...db.objectStoreNames].map((name) => transaction.objectStore(name).clear()));
  await transaction.objectStore('state').put(parsePolicy({}), 'policy');
  let isHeld = true;
  const held = (async () => {
    while (isHeld) await transaction.objectStore('state').count();
    await transaction.done;
  })();
  return {
    async finish() {
      // A test that copies must not find an earlier test's text.
      await Promise.all([chrome.storage.session.clear(), chrome.alarms.clearAll(), navigator.clipboard.writeText('')]);
      const rules = await chrome.declarativeNetRequest.getSessionRules();
      await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: rules.map(({ id }) => id) });
      isHeld = false;
      await held;
      await ask('wake');
    },
  };
}
