import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonical } from '../../utils/indicators/canonical';
import { assessCandidates } from '../../utils/matching/candidates';
import { matching } from '../../utils/matching/matcher';
import { judge, liftMuteEntry } from '../../utils/matching/records/judge';
import { meaningOf, muteEntryOf } from '../../utils/matching/records/mute-entries';
import { AS_TEXT } from '../../utils/platform/settings/as-text';
import { changeSettings, checkSettings, loadSettings } from '../../utils/platform/settings/store';
import { deleteList, saveList } from '../../utils/sources/lists/store';

const mute = (indicator) => judge([indicator], 'benign');
const setMuteList = (allowlist) => changeSettings(() => ({ allowlist }));
const muteList = async () => (await loadSettings()).allowlist;

/** A value as a view has it. */
const assessed = async (text) =>
  (await matching((matcher) => assessCandidates(matcher, [{ text, spelling: 'marked' }])))[0][0];

async function whileListed(texts, work) {
  const { id } = await saveList({ name: 'Test', enabled: true, private: false }, texts.map(canonical));
  await work().finally(() => deleteList(id));
}

const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
const oneOf = (words) => fc.constantFrom(...words.split('|'));
const name = oneOf('bad.example|cdn.bad.example|bücher.example|a_b.test');
const url = joined(
  oneOf('http://|https://|tcp://|ftp://|wss://|smb://'),
  oneOf('||me@|me:pw@'),
  fc.oneof(name, oneOf('203.0.113.24|[2001:db8::1]|[::ffff:192.0.2.1]')),
  oneOf('||:80|:443|:8080'),
  oneOf('|/|/|/a|/a/|/24|/a[.]b|/(dot)|/a,b|/hxxp://a'),
  oneOf('|||?|?a=1|?a=1&b=2|#|#top'),
  oneOf("|||||.|..|,|;|'"),
);
const value = fc
  .oneof(
    { arbitrary: url, weight: 6 },
    name,
    oneOf('203.0.113.24|2001:db8::1|2001:db8::|::ffff:192.0.2.1'),
    joined(oneOf("a|A.b|o'hara|'a|.a|*.a|a+b"), oneOf('@'), name),
    fc.constantFrom(32, 40, 64, 128).map((length) => 'e'.repeat(length)),
  )
  .map((text) => canonical(text)?.indicator.value)
  .filter(Boolean);
const entries = fc.array(fc.oneof(value, oneOf('*.bad.example|203.0.113.0/24|203.0.113.16/28|2001:db8::/32|corp')), {
  maxLength: 5,
});

test('Benign mutes the value by the entry that it names, and Undo restores the settings', () =>
  fc.assert(
    fc.asyncProperty(value, entries, (text, others) =>
      whileListed([text], async () => {
        await setMuteList(others);
        const before = await loadSettings();
        const { indicator, status } = await assessed(text);
        const [entry, undo] = [muteEntryOf(indicator), await mute(indicator)];
        expect(await muteList()).toEqual(
          before.allowlist.includes(entry) ? before.allowlist : [...before.allowlist, entry],
        );
        expect((await assessed(text)).status).toBe('muted');
        if (status === 'known') expect((await assessed(text)).muting.entry).toBe(entry);
        await undo();
        expect(await loadSettings()).toEqual(before);
      }),
    ),
  ));

test('lifting an entry takes it off, and Undo puts it back where it was', () =>
  fc.assert(
    fc.asyncProperty(entries, value, entries, async (earlier, text, later) => {
      await setMuteList([...earlier, text, ...later, ...earlier]);
      const before = await loadSettings();
      const { entry } = (await assessed(text)).muting;
      const undo = await liftMuteEntry(entry);
      expect(await muteList()).toEqual(before.allowlist.filter((each) => meaningOf(each) !== meaningOf(entry)));
      await undo();
      expect(await loadSettings()).toEqual(before);
    }),
  ));

test('any verdict is the value’s own, whatever is muted, and Undo restores all', () =>
  fc.assert(
    fc.asyncProperty(value, entries, oneOf('malicious|suspicious'), async (text, others, kind) => {
      await setMuteList(others);
      const [settings, before] = [await loadSettings(), await assessed(text)];
      const undo = await judge([before.indicator], kind);
      expect((await assessed(text)).verdict).toMatchObject({ kind, reason: 'exact' });
      await undo();
      expect([await loadSettings(), await assessed(text)]).toEqual([settings, before]);
    }),
  ));

test('the entries stay the same when the list is edited as text', () => {
  fc.assert(
    fc.property(entries, (typed) => {
      const { allowlist } = checkSettings({ allowlist: typed });
      const { read, write } = AS_TEXT.allowlist;
      expect(checkSettings({ allowlist: read(write(allowlist)) })).toEqual({ allowlist });
    }),
  );
});

test.each(['http://203.0.113.24:8080/', 'tcp://203.0.113.24:8443', 'ftp://203.0.113.24/'])(
  'muting %s leaves its address known',
  (text) =>
    whileListed(['203.0.113.24'], async () => {
      await setMuteList([]);
      await mute((await assessed(text)).indicator);
      expect(await muteList()).toEqual([text]);
      const found = await Promise.all([text, '203.0.113.24', 'http://203.0.113.24:81/'].map(assessed));
      expect(found.map(({ status }) => status)).toEqual(['muted', 'known', 'known']);
    }),
);

test('Undo keeps what another window changed meanwhile', async () => {
  await setMuteList(['a.example', 'b.example']);
  const undo = await liftMuteEntry('a.example');
  await mute({ type: 'domain', value: 'c.example' });
  await undo();
  expect(await muteList()).toEqual(['a.example', 'b.example', 'c.example']);
});

test('a full mute list refuses one more, and says so', async () => {
  await setMuteList(Array.from({ length: 10_000 }, (_, at) => `h${at}.example`));
  await expect(mute({ type: 'domain', value: 'bad.example' })).rejects.toThrow('at most 10,000 entries');
  expect(await muteList()).toHaveLength(10_000);
});

test('what version 1.0 stored is stored again as it is', () => {
  const allowlist =
    `a.example *.a.example corp *.corp 192.0.2.1 192.0.2.7/24 2001:db8::/32 a@a.example ${'e'.repeat(32)}
    https://a.example/a?b=1 tcp://192.0.2.1:8443`.split(/\s+/);
  expect(checkSettings({ allowlist })).toEqual({ allowlist });
});

test('a pasted address of a site means the site, on the never-send list whatever its port or scheme', () => {
  const allowlist = AS_TEXT.allowlist.read('https://example.com/,\nhxxp://a[.]example\nhttps://b.example/x;');
  expect(checkSettings({ allowlist }).allowlist).toEqual(['example.com', 'a.example', 'https://b.example/x']);
  const neverSend = [
    'https://example.com/',
    'https://me@example.com:8443/',
    'ftp://example.com',
    'https://example.com/.',
  ];
  expect(checkSettings({ neverSend }).neverSend).toEqual(neverSend.map(() => 'example.com'));
  expect(() => checkSettings({ neverSend: ['https://example.com/a'] })).toThrow('is not a domain');
});
