import { createHash } from 'node:crypto';
import { afterEach, describe, expect, test } from 'vitest';
import { restoreBackup } from '../../utils/cases/backup/restore';
import { writeBackup } from '../../utils/cases/backup/write';
import { itemsOf } from '../../utils/export/dossier';
import { parseListed } from '../../utils/indicators/listed';
import { matching } from '../../utils/matching/matcher';
import { whyMuted } from '../../utils/matching/muting';
import { readQuery } from '../../utils/matching/query';
import { cardFor } from '../../utils/page/card';
import { changeList, deleteList, saveList } from '../../utils/sources/lists/store';
import { loadLists } from '../../utils/sources/load';
import { draftOf, MD5, reasonsIn, tickedIn } from './support/lists';
import { setMuteList } from './support/records';

const warningList = (type, list, more) => ({ name: 'Ours', description: 'Test', version: 1, type, list, ...more });

const words = (text) => text.split(' ').filter(Boolean);

const flag = (text) => saveList({ name: 'Bad', enabled: true, private: false }, words(text).map(parseListed));

/** `plain` is a text file that the user marks as harmless. */
async function harmless(kind, text, choices) {
  const { groups } = await draftOf(kind === 'plain' ? words(text).join('\n') : warningList(kind, words(text)));
  const about = { name: 'Ours', enabled: true, private: false, harmless: true, ...choices };
  return saveList(
    about,
    groups.flatMap(({ listings }) => listings),
  );
}

const valueFor = async (text) => (await matching((matcher) => readQuery(matcher, text))).values[0];
const statusOf = async (text) => (await valueFor(text)).status;

async function deleteLists() {
  for (const { id } of await loadLists()) await (await deleteList(id)).settle();
}

afterEach(async () => {
  await deleteLists();
  await setMuteList([]);
});

describe('reading a warning list', () => {
  test('it is harmless and has its own name, and its description gives no values', async () => {
    const file = warningList('cidr', ['192.0.2.0/24', '2001:db8::1'], { description: 'See https://a.example/ips' });
    expect(await draftOf(file)).toMatchObject({ format: 'MISP warning list', isHarmless: true, title: 'Ours' });
    expect(await tickedIn(file)).toEqual(['192.0.2.0/24', '2001:db8::1']);
  });

  test('it may give each entry a comment, and leave out its kind', async () => {
    const { groups } = await draftOf(warningList(undefined, { 'a.example': 'Mail' }, { matching_attributes: [] }));
    expect(groups[0].listings).toMatchObject([{ indicator: { value: 'a.example' }, note: 'Mail' }]);
  });

  test.each([
    ['string', '3::', { matching_attributes: ['md5', 'ssdeep'] }, MD5],
    ['string', '192.0.2.0/24', {}, '192.0.2.1'],
    ['cidr', 'a.example', {}, '192.0.2.1'],
  ])('in a %s list, %s is of another kind, and is not ticked', async (kind, entry, more, kept) => {
    const file = warningList(kind, [entry, kept], more);
    expect(await tickedIn(file)).toEqual([kept]);
    expect(await reasonsIn(file)).toEqual({ [entry]: 'other-kind' });
  });

  test.each([
    ['hostname', '*-admin.cloud.example', {}, 'a.example'],
    ['hostname', 'a.*.cloud.example', {}, 'a.example'],
    ['hostname', 'com', {}, 'a.example'],
  ])('in a %s list, %s is counted as skipped', async (kind, entry, more, kept) => {
    const file = warningList(kind, [entry, kept], more);
    expect(await tickedIn(file)).toEqual([kept]);
    expect(Object.values((await draftOf(file)).skipped)).toEqual([{ count: 1, example: entry }]);
  });

  test.each(['regex', 'substring'])('the kind %s is refused', (kind) =>
    expect(draftOf(warningList(kind, ['a.example']))).rejects.toThrow(`of the kind "${kind}", which Spoor does not`),
  );

  test.each([undefined, 'blocklist'])('JSON with a name, a list and the type %s is not harmless', async (type) => {
    const draft = await draftOf(warningList(type, ['a.example']));
    expect([draft.format, draft.isHarmless]).toEqual(['JSON', undefined]);
  });
});

test.each([
  ['hostname', 'c.example', '', 'c.example a.b.c.example https://a.c.example/x', 'muted'],
  ['hostname', 'c.example', '', 'abc.example c.example.test me@c.example', 'unlisted'],
  ['hostname', '.c.example', '', 'c.example a.c.example', 'muted'],
  ['hostname', 'pages.dev', '', 'tenant.pages.dev', 'muted'],
  ['hostname', 'c.example', 'c.example www.c.example', 'c.example www.c.example a.c.example c.example/x', 'muted'],
  ['hostname', 'c.example', 'c.example', 'me@c.example', 'unlisted'],
  ['hostname', 'c.example', 'c.example t.c.example', 't.c.example a.t.c.example me@t.c.example', 'known'],
  ['hostname', 'c.example', 'c.example/x me@c.example', 'https://c.example/x?a=1 me@c.example', 'known'],
  ['hostname', 'c.example', 'c.example/x', 'c.example c.example/y', 'muted'],
  ['hostname', 'c.example', 't.c.example/x', 't.c.example', 'related'],
  ['hostname', 'cdn.c.example', 'c.example', 'cdn.c.example a.cdn.c.example', 'muted'],
  ['hostname', 'cdn.c.example', 'c.example', 'c.example a.c.example', 'known'],
  ['string', 'c.example', 'c.example', 'c.example https://c.example/x', 'muted'],
  ['string', 'c.example', 'c.example', 'a.c.example www.c.example', 'unlisted'],
  ['string', 'cdn.c.example', 'c.example', 'a.cdn.c.example', 'known'],
  ['string', 'c.example .c.example *.d.example', '', 'a.c.example d.example a.d.example', 'muted'],
  ['string', MD5.toUpperCase(), MD5, MD5, 'muted'],
  ['cidr', '192.0.2.0/24', '192.0.2.7 192.0.2.8/29', '192.0.2.7 192.0.2.9 192.0.2.99 192.0.2.8/29', 'muted'],
  ['cidr', '192.0.2.0/24', '192.0.2.7/x 192.0.2.7', 'http://192.0.2.7/x', 'known'],
  ['cidr', '192.0.2.0/24', '192.0.2.7/x 192.0.2.7', 'http://192.0.2.7/y', 'muted'],
  ['cidr', '192.0.2.0/26 192.0.2.99', '192.0.2.0/24', '192.0.2.1 192.0.2.99', 'muted'],
  ['cidr', '192.0.2.0/26', '192.0.2.0/24', '192.0.2.64 192.0.2.0/24', 'known'],
  ['cidr', '2001:db8::/32', '2001:db8::1', '2001:db8::1', 'muted'],
  ['plain', 'c.example', '', 'c.example a.c.example', 'muted'],
  ['plain', 'c.example/r me@c.example', 'c.example c.example/r', 'c.example/r c.example/r?a=1 me@c.example', 'muted'],
  ['plain', 'c.example/r', 'c.example', 'c.example c.example/other', 'known'],
  ['plain', 'c.example/r', 'c.example/r?to=1', 'c.example/r?to=1', 'known'],
  ['plain', 'c.example/r', '', 'c.example', 'unlisted'],
])('with the %s list "%s" and "%s" listed, each of "%s" is %s', async (kind, entries, listed, texts, status) => {
  await harmless(kind, entries);
  await flag(listed);
  for (const text of words(texts)) {
    const value = await valueFor(text);
    expect(value.status, text).toBe(status);
    expect(value.muting?.listName, text).toBe(status === 'muted' ? 'Ours' : undefined);
    expect(value.hits.filter(({ source }) => source.harmless)).toEqual([]);
  }
});

test('a list mutes only while it is on and harmless, and is then nothing to check against', async () => {
  const { id } = await harmless('hostname', 'c.example');
  expect(await matching(async ({ sources }) => sources)).toEqual([]);
  await changeList(id, { enabled: false });
  expect(await statusOf('c.example')).toBe('unlisted');
  await changeList(id, { enabled: true, harmless: false });
  expect(await statusOf('c.example')).toBe('known');
});

test('the mute list is named first, then the closest harmless list, then what is built in', async () => {
  await harmless('hostname', 'c.example bit.ly own.example', { name: 'Wide' });
  await harmless('hostname', 'a.c.example', { name: 'Narrow' });
  await setMuteList(['own.example']);
  const whys = [];
  for (const text of ['own.example', 'b.a.c.example', 'bit.ly']) whys.push(whyMuted((await valueFor(text)).muting));
  expect(whys).toEqual(['Marked Benign', 'On the benign list "Narrow"', 'On the benign list "Wide"']);
});

test("an export names the list, and a page's card does not", async () => {
  await harmless('hostname', 'c.example', { private: true });
  await flag('c.example t.c.example');
  expect(await itemsOf([await valueFor('c.example')])).toMatchObject([
    { status: 'muted', context: 'On the benign list "Ours"', listings: [{ reason: 'exact' }] },
  ]);
  for (const text of ['c.example', 't.c.example']) {
    const card = await matching((matcher) => cardFor(matcher, { text, spelling: 'plain' }, 'https://page.example/'));
    expect(JSON.stringify(card)).not.toContain('Ours');
  }
});

test('a backup keeps what a list mutes, and what it does not', async () => {
  await harmless('string', 'c.example .d.example');
  const backup = await writeBackup();
  await deleteLists();
  await restoreBackup(backup);
  const statuses = await Promise.all(['c.example', 'a.c.example', 'a.d.example'].map(statusOf));
  expect(statuses).toEqual(['muted', 'unlisted', 'muted']);
  expect((await loadLists())[0].generation.indicators).toBe(2);
});

describe('built in', () => {
  test.each(['md5', 'sha1', 'sha256', 'sha512'])('the %s of an empty file is muted', async (algorithm) => {
    const hash = createHash(algorithm).digest('hex');
    await flag(hash);
    expect(await valueFor(hash)).toMatchObject({ status: 'muted', muting: { why: 'Hash of an empty file' } });
  });

  test.each(
    words(
      'example.com example.net example.org aliyuncs.com oss-cn-hongkong.aliyuncs.com atlassian.net b-cdn.net mooo.com',
    ),
  )('a listing of %s reaches no tenant, and a listed tenant or URL stays known', async (name) => {
    await flag(`${name} listed.${name} ${name}/x`);
    const texts = [name, `other.${name}`, `listed.${name}`, `a.listed.${name}`, `https://${name}/x`];
    expect(await Promise.all(texts.map(statusOf))).toEqual(['muted', 'unlisted', 'known', 'known', 'known']);
  });
});
