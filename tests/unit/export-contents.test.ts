import { expect, test } from 'vitest';
import { failure } from '../../utils/base/failure';
import { pageContents } from '../../utils/export/contents';
import { notesOn } from '../../utils/export/prose';
import { service } from '../../utils/providers/service';
import { summariseLookups } from '../../utils/providers/wording';
import { asked, indicatorOf, item } from './support/dossiers';
import { note } from './support/records';

const result = { at: 1000, hasData: true };
const fetchedAt = '1970-01-01T00:00:01Z';
const refused = failure('unauthorized', 401, []);

test.each([
  [result, undefined, { outcome: 'result', fetchedAt }],
  [{ at: 1000 }, undefined, { outcome: 'no-data', fetchedAt }],
  [undefined, undefined, { outcome: 'not-asked' }],
  [undefined, failure('withheld', 'Never sent.'), { outcome: 'not-asked', failure: 'Never sent.' }],
  [undefined, refused, { outcome: 'failed', failure: refused.message }],
  [result, refused, { outcome: 'failed', failure: refused.message, fetchedAt }],
])('the result %j with the failure %j is %j', (shown, failed, state) => {
  expect(service.exported({ answer: shown, failure: failed }).json.lookup).toEqual(state);
});

test('lookups that ended in different ways are counted', () => {
  const hosts = [asked(result), asked(undefined, 'Refused.'), asked(undefined, 'Refused.')];
  const byHost = new Map(hosts.map(({ answers }, at) => [`${at}.example`, answers]));
  expect(summariseLookups(byHost)).toBe('3 lookups: 1 with a result, 2 failed.');
});

test("a note goes with its own value, not with its host's other URLs", async () => {
  for (const value of ['https://files.example/a', 'other.example']) await note(value, 'Ours');
  const items = ['https://files.example/a', 'https://files.example/b', 'files.example'].map((value) => item(value));
  expect([...(await notesOn(items))]).toEqual([['https://files.example/a', 'Ours']]);
});

test("a page's export names a misleading link, and has no password", async () => {
  const link = { indicator: indicatorOf('https://bad.example/'), hits: [], posesAs: indicatorOf('bank.example') };
  const { page, items } = await pageContents('a.example', { url: 'https://me:secret@a.example/b' }, [link]);
  expect([page.url, items[0].context]).toEqual([
    'https://a.example/b',
    'Misleading link: its text names bank[.]example',
  ]);
});
