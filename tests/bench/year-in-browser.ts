// Runs in a blank page of the extension, and fills the profile through the product's own code.
import { addToCase, blankCase } from '../../utils/cases/add';
import { refreshNews } from '../../utils/cases/news';
import { judge } from '../../utils/matching/records/judge';
import { indicatorOfRecord } from '../../utils/matching/records/store';
import { chosenListings, tickedByDefault } from '../../utils/sources/lists/draft';
import { readListFile } from '../../utils/sources/lists/read-list';
import { saveList } from '../../utils/sources/lists/store';
import { ask } from '../../utils/worker/messages/to-worker';

export async function addList(name, content, choices) {
  const draft = await readListFile(new File([content], name));
  const listings = chosenListings(draft, tickedByDefault(draft.groups));
  await saveList({ name, enabled: true, private: false, ...choices }, listings);
}

export async function lookUp(origin, hosts) {
  const asked = {
    history: { origin, isPrivateWindow: false },
    provider: 'service',
    since: Date.now(),
    address: origin,
  };
  const outcomes = await Promise.all(
    hosts.map((host) => ask('lookUp', { ...asked, subject: indicatorOfRecord(host) })),
  );
  const failed = outcomes.find(({ result }) => !result);
  if (failed) throw new Error(failed.failure?.message ?? 'A lookup gave no result.');
}

export const judgeAll = async (values, kind, note) => void (await judge(values, kind, note));

export const addCase = async (name, values) =>
  void (await addToCase(blankCase(name), values.map(indicatorOfRecord), { title: `Report for ${name}` }));

export { refreshNews };
