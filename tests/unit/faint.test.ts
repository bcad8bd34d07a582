import { beforeAll, expect, test } from 'vitest';
import { parseListed } from '../../utils/indicators/listed';
import { matching } from '../../utils/matching/matcher';
import { cardFor } from '../../utils/page/card';
import { matchInFrame } from '../../utils/page/paint';
import { saveList } from '../../utils/sources/lists/store';

const url = 'https://console.example/';
const plain = (text) => ({ text, spelling: 'plain' });
const matchAt = (url, text) =>
  matching(
    async (matcher) =>
      (await matchInFrame(matcher, [plain(text)], { tabUrl: url, url, origin: new URL(url).origin, ancestors: [] }))[0],
  );
const card = (text, showsFaint = true) =>
  matching((matcher) => cardFor(matcher, plain(text), { pageUrl: url, showsFaint }));

beforeAll(async () => {
  const listings = (...values) => values.map((value) => ({ ...parseListed(value), note: 'A note' }));
  await saveList({ name: 'Open', enabled: true, private: false }, listings('open.example'));
  await saveList(
    { name: 'Secret', enabled: true, private: true },
    listings('open.example', 'secret.example', 'setup[.]py'),
  );
});

test.each(['fine.example', 'secret.example', 'google.com'])(
  '%s is faint, with a card that has no rows',
  async (text) => {
    expect(await matchAt(url, text)).toMatchObject({ faint: true });
    expect((await card(text)).facts.rows).toEqual([]);
    expect(await card(text, false)).toBeNull();
  },
);

test('what looks like a file is not faint just because it is on a private list', async () => {
  expect(await matchAt(url, 'setup.py')).toEqual({ known: ['setup.py'], isWithheld: true });
  expect(await card('setup.py')).toBeNull();
});

test('neither a painted value nor one on a listed site is faint', async () => {
  expect(await matchAt(url, 'open.example')).toEqual({ known: ['open.example'], paint: 'whole' });
  expect(await matchAt('https://open.example/', 'fine.example')).toEqual({ known: [] });
});

test('a card never names a private list', async () => {
  for (const text of ['open.example', 'secret.example'])
    expect(JSON.stringify(await card(text))).not.toContain('Secret');
});
