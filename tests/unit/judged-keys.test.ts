import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { hashKey } from '../../utils/base/hash';
import { canonicalOrRange } from '../../utils/indicators/cidr';
import { parsePattern } from '../../utils/indicators/patterns';
import { muter } from '../../utils/matching/muting';
import { addVerdict, indexVerdicts, keysOver } from '../../utils/matching/verdicts';
import { mayBeJudged, NONE_JUDGED, withVerdictChanges } from '../../utils/platform/storage/judged-keys';
import { freshProfile } from './support/profiles';
import { oneOf, value } from './support/spellings';

const names = (count, prefix) => Array.from({ length: count }, (_, at) => `${prefix}${at}.example`);

async function addVerdictList(spoor, given) {
  const verdicts = given.map(([value, verdict]) => ({ value, verdict, author: 'Night' }));
  const file = new File([JSON.stringify({ format: 'spoor-verdicts', version: 1, verdicts })], 'team.json');
  const draft = await spoor.readListFile(file);
  const listings = spoor.chosenListings(draft, spoor.tickedByDefault(draft.groups));
  return spoor.saveList({ name: 'Team', enabled: true, private: true }, listings);
}

const kind = oneOf('malicious|suspicious|benign');
const range = oneOf('203.0.113.0/24|203.0.113.16/28|192.0.2.0/24|2001:db8::/32');
const wider = oneOf('*.bad.example|*.example|corp|192.0.2.1|203.0.113.77/24|203.0.113.24/32|2001:db8::1/128');
const odd = oneOf('0.0.0.0/0|203.0.113.9/1|::/0');
const shared = fc.oneof(fc.tuple(fc.oneof(value, range), kind), fc.tuple(wider, oneOf('benign')));
const own = fc.oneof({ arbitrary: shared, weight: 9 }, fc.tuple(odd, oneOf('benign')));

/** All that the verdicts do to a value. */
function effectOf(verdicts, found) {
  const index = indexVerdicts(verdicts);
  const mutings = [found.indicator, found.host ?? []].flat().map(muter(index.mutedEntries));
  const muting = mutings.find(Boolean);
  return [mutings, addVerdict(index, found, { status: 'unlisted', hits: [], muting }, muting?.entry)];
}

test('the verdicts that are read by key do to a value what all of them would', async () => {
  const spoor = await freshProfile();
  // Among few, all would be read at once.
  await spoor.judge(names(300, 'own'), 'suspicious');
  const others = names(300, 'team').map((name) => [name, 'benign']);
  await fc.assert(
    fc.asyncProperty(
      fc.array(own, { maxLength: 6 }),
      fc.array(shared, { maxLength: 6 }),
      fc.array(fc.oneof({ arbitrary: value, weight: 5 }, range), { minLength: 20, maxLength: 20 }),
      async (given, listed, texts) => {
        const undos = [];
        for (const [text, each] of given) undos.unshift(await spoor.judge([parsePattern(text)], each));
        const { id } = await addVerdictList(spoor, [...others, ...listed]);
        const standing = await spoor.loadStandingVerdicts();
        const values = texts.map(canonicalOrRange);
        const byKey = [];
        for (const found of values)
          byKey.push(effectOf(await standing.at(keysOver([found], standing.prefixes)), found));
        const all = await standing.all();
        await (await spoor.deleteList(id)).settle();
        for (const undo of undos) await undo();
        expect(byKey).toEqual(values.map((found) => effectOf(all, found)));
      },
    ),
    { numRuns: 40, examples: [[[], [['tcp://bad.example:8080/', 'benign']], ['tcp://bad.example:8080/']]] },
  );
});

test('matching a few values reads their records, and no others', async () => {
  const spoor = await freshProfile();
  await spoor.judge(names(200, 'own'), 'malicious');
  await spoor.judge(['late.example'], 'benign');
  await spoor.judge(['last.example'], 'benign');
  const reads = ['get', 'getAll'].map((method) => vi.spyOn(IDBObjectStore.prototype, method));
  expect(await spoor.kindsOf('a.own7.example', 'late.example', 'new.example')).toEqual([
    'malicious',
    'benign',
    undefined,
  ]);
  const ofRecords = ({ mock }) => mock.calls.filter((_, at) => mock.contexts[at].name === 'records').flat();
  expect(reads.map(ofRecords)).toEqual([['own7.example', 'late.example'], []]);
  vi.restoreAllMocks();
});

test('there is something to check against while anyone has said Malicious or Suspicious', async () => {
  const spoor = await freshProfile();
  const hasAlarms = () => spoor.matching(async ({ hasVerdicts }) => hasVerdicts);
  await spoor.mark('a.example', 'suspicious');
  await spoor.mark('a.example', 'malicious');
  expect(await hasAlarms()).toBe(true);
  await spoor.mark('a.example', 'benign');
  await addVerdictList(spoor, [['b.example', 'benign']]);
  expect(await hasAlarms()).toBe(false);
  await addVerdictList(spoor, [['c.example', 'suspicious']]);
  expect(await hasAlarms()).toBe(true);
});

test('of two keys with one hash, one stays judged when the other is taken back', () => {
  const byHash = new Map();
  let keys;
  for (let at = 0; !keys; at++) {
    const [key, [hash]] = [`h${at}.example`, hashKey(`h${at}.example`)];
    keys = byHash.has(hash) && [byHash.get(hash), key];
    byHash.set(hash, key);
  }
  const verdict = { kind: 'malicious', value: 'h.example' };
  const both = withVerdictChanges(
    NONE_JUDGED,
    keys.map((key) => ({ key, after: verdict })),
  );
  const one = withVerdictChanges(both, [{ key: keys[0], before: verdict }]);
  const none = withVerdictChanges(one, [{ key: keys[1], before: verdict }]);
  expect([both, one, none].map((judged) => mayBeJudged(judged, keys[1]))).toEqual([true, true, false]);
  expect(none).toEqual(NONE_JUDGED);
});

test('a few verdicts are read by key too, since the records may hold many that were taken back', async () => {
  const spoor = await freshProfile();
  await (await spoor.judge(names(50, 'gone'), 'malicious'))();
  await spoor.mark('a.example', 'malicious');
  const getAll = vi.spyOn(IDBObjectStore.prototype, 'getAll');
  await spoor.mark('b.example', 'benign');
  expect(await spoor.kindsOf('a.example')).toEqual(['malicious']);
  expect(getAll.mock.contexts.map(({ name }) => name)).not.toContain('records');
  vi.restoreAllMocks();
});
