import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonical } from '../../utils/indicators/canonical';
import { parsePattern } from '../../utils/indicators/patterns';
import { assessCandidates } from '../../utils/matching/candidates';
import { matching } from '../../utils/matching/matcher';
import { judge } from '../../utils/matching/records/judge';
import { checkSettings } from '../../utils/platform/settings/store';
import { readEntries } from '../../utils/platform/settings/typed-list';
import { deleteList, saveList } from '../../utils/sources/lists/store';
import { loadVerdicts, muteList, setMuteList } from './support/records';
import { oneOf, value } from './support/spellings';

const mute = ({ value }) => judge([value], 'benign');

/** A value as a view has it. */
const assessed = async (text) =>
  (await matching((matcher) => assessCandidates(matcher, [{ text, spelling: 'marked' }])))[0][0];

async function whileListed(texts, work) {
  const { id } = await saveList({ name: 'Test', enabled: true, private: false }, texts.map(canonical));
  await work().finally(() => deleteList(id));
}

const entries = fc.array(fc.oneof(value, oneOf('*.bad.example|203.0.113.0/24|203.0.113.16/28|2001:db8::/32|corp')), {
  maxLength: 5,
});

test('Benign mutes the value as its own verdict, and Undo restores the rest', () =>
  fc.assert(
    fc.asyncProperty(value, entries, (text, others) =>
      whileListed([text], async () => {
        await setMuteList(others);
        const before = await muteList();
        const { indicator, status } = await assessed(text);
        const undo = await mute(indicator);
        expect((await assessed(text)).status).toBe('muted');
        if (status === 'known')
          expect((await assessed(text)).verdict).toMatchObject({ kind: 'benign', reason: 'exact' });
        await undo();
        expect(await muteList()).toEqual(before);
      }),
    ),
  ));

test('the entry that mutes a value can be taken back, and Undo puts it back', () =>
  fc.assert(
    fc.asyncProperty(entries, value, async (others, text) => {
      await setMuteList([...others, text]);
      const before = await muteList();
      const { entry } = (await assessed(text)).muting;
      const undo = await judge([entry], undefined);
      expect(await muteList()).toEqual(before.filter((each) => each !== entry));
      await undo();
      expect(await muteList()).toEqual(before);
    }),
  ));

test('any verdict is the value’s own, whatever is muted, and Undo restores all', () =>
  fc.assert(
    fc.asyncProperty(value, entries, oneOf('malicious|suspicious'), async (text, others, kind) => {
      await setMuteList(others);
      const [verdicts, before] = [await loadVerdicts(), await assessed(text)];
      const undo = await judge([before.indicator.value], kind);
      expect((await assessed(text)).verdict).toMatchObject({ kind, reason: 'exact' });
      await undo();
      expect([await loadVerdicts(), await assessed(text)]).toEqual([verdicts, before]);
    }),
  ));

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
  const undo = await judge(['a.example'], undefined);
  await mute({ type: 'domain', value: 'c.example' });
  await undo();
  expect(await muteList()).toEqual(['a.example', 'b.example', 'c.example']);
});

test('an entry in its stored spelling is read as it is', () => {
  const allowlist =
    `a.example *.a.example corp *.corp 192.0.2.1 192.0.2.7/24 2001:db8::/32 a@a.example ${'e'.repeat(32)}
    https://a.example/a?b=1 tcp://192.0.2.1:8443`.split(/\s+/);
  expect(allowlist.map(parsePattern)).toEqual(allowlist);
});

test('a pasted address of a site means the site, on the never-send list whatever its port or scheme', () => {
  const allowlist = readEntries('https://example.com/,\nhxxp://a[.]example\nhttps://b.example/x;');
  expect(allowlist.map(parsePattern)).toEqual(['example.com', 'a.example', 'https://b.example/x']);
  const neverSend = [
    'https://example.com/',
    'https://me@example.com:8443/',
    'ftp://example.com',
    'https://example.com/.',
  ];
  expect(checkSettings({ neverSend }).neverSend).toEqual(neverSend.map(() => 'example.com'));
  expect(() => checkSettings({ neverSend: ['https://example.com/a'] })).toThrow('is not a domain');
});

test('more than 10,000 values can be Benign', async () => {
  await judge(
    Array.from({ length: 10_001 }, (_, at) => `h${at}.example`),
    'benign',
  );
  expect((await assessed('h10000.example')).status).toBe('muted');
});
