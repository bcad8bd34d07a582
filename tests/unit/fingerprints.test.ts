import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { digest } from '../../sandbox/random';
import { blankCase } from '../../utils/cases/add';
import { openHistory } from '../../utils/cases/evidence';
import { loadStoredEvidence, searchStored, whatHashIsOf } from '../../utils/cases/fingerprints';
import { caseStore } from '../../utils/cases/store';
import { profilesOf } from '../../utils/evidence/analysis/overlaps';
import { fingerprintIn, readFingerprint } from '../../utils/indicators/fingerprint';
import { matching } from '../../utils/matching/matcher';
import { readQuery } from '../../utils/matching/query';
import { transact } from '../../utils/platform/storage/store';
import { TRAITS_KEPT } from '../../utils/providers/answer';
import { ANSWER_STORES, keyOfAnswer, putReply, replyStore } from '../../utils/providers/replies';
import { clearHistory, replyOf } from './support/answers';

// One key and one certificate, as ssh-keygen and openssl printed them. The key's hashes in hex are from coreutils.
const PUBLIC_KEY = 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAILNuPJyeMLzU8jVMN8H7wZcrWmsbhxBW9/8G6oznyUsd';
const KEY = 'SHA256:dJ42/DZ00IeNZAfe4ohKCWMyQkCnBxvJAlBFOSbyWUc';
const KEY_HEX = '749e36fc3674d0878d6407dee2884a0963324240a7071bc90250453926f25947';
const KEY_MD5 = 'fb:21:e7:e3:2d:49:22:3b:d6:8a:29:f2:c2:99:26:78';
const PRINTED = '10:63:2F:DD:CA:72:FB:45:E5:A4:A8:1B:A6:14:49:32:3D:FD:16:AE';
const SHA1 = '10632fddca72fb45e5a4a81ba61449323dfd16ae';
// From the READMEs of Salesforce's JARM and FoxIO's JA4X.
const JARM = '07d14d16d21d21d07c42d41d00041d24a458a375eef0c576d23a7bab9a9fb1';
const JA4X = '96a6439c8f5c_96a6439c8f5c_aae71e8db6d7';

const query = async (text) =>
  (await matching((matcher) => readQuery(matcher, text))).values.map(({ indicator }) => indicator);

describe('spellings', () => {
  test.each([
    [KEY, KEY_HEX, 'ssh'],
    [`256 ${KEY} root@host.example (ED25519)`, KEY_HEX, 'ssh'],
    [`ED25519 key fingerprint is ${KEY}.`, KEY_HEX, 'ssh'],
    ['256 SHA1:xsi+mPSzVS3tTeUsJGaTM1avzxw no comment (ED25519)', 'c6c8be98f4b3552ded4de52c2466933356afcf1c', 'ssh'],
    [`256 MD5:${KEY_MD5} root@host.example (ED25519)`, KEY_MD5.replaceAll(':', ''), 'ssh'],
    [`${PUBLIC_KEY} root@host.example`, KEY_HEX, 'ssh'],
    [`host.example ${PUBLIC_KEY}`, KEY_HEX, 'ssh'],
    [JARM.toUpperCase(), JARM, 'jarm'],
    [`JARM: ${JARM}`, JARM, 'jarm'],
    [JA4X, JA4X, 'ja4x'],
    [`ja4x="${JA4X}"`, JA4X, 'ja4x'],
  ])('%s is a fingerprint, and names nothing to send', async (text, value, kind) => {
    expect(await fingerprintIn(text)).toMatchObject({ value, kinds: [kind] });
    expect(await query(text)).toEqual([]);
  });

  test.each([
    PRINTED,
    `sha1 Fingerprint=${PRINTED}`,
    `SHA1: ${PRINTED}`,
    `\u200e${PRINTED.replaceAll(':', ' ')}\n`,
    SHA1.toUpperCase(),
  ])('%s is one hash', async (text) => {
    expect(await query(text)).toEqual([{ type: 'sha1', value: SHA1 }]);
  });

  test('other text is read as before', async () => {
    for (const text of [`${JARM}0`, '2001:db8:1:2:3:4:5:6', `${SHA1} bad.example`, 'ssh-server.example AAAA'])
      expect(await fingerprintIn(text)).toBeUndefined();
    expect(await query(`${SHA1} bad.example`)).toHaveLength(2);
  });

  test('a damaged key never throws', () =>
    fc.assert(
      fc.asyncProperty(fc.stringMatching(/^[A-Za-z\d+/=]{0,50}$/), async (rest) => {
        for (const text of [`ssh-rsa AAAA${rest}`, `SHA256:${rest}`])
          expect((await fingerprintIn(text))?.value ?? KEY_HEX).toMatch(/^[\da-f]+$/);
      }),
    ));

  test("a hash is a file's unless the evidence or its spelling says otherwise", () => {
    const of = (text, kind, hits = []) => whatHashIsOf({ hits }, text, kind ? [{ kind }] : []);
    expect([of(SHA1), of(SHA1, 'body'), of(PRINTED, 'ssh', [{}])]).toEqual(['file', 'file', 'file']);
    expect([of(SHA1, 'certificate'), of(SHA1, 'ssh'), of(PRINTED)]).toEqual(['certificate', 'other', 'other']);
  });
});

describe('searching stored lookups', () => {
  const origin = 'https://service.example';
  const history = openHistory({ origin, isPrivateWindow: false });
  const certificates = [{ HashHexedSha256: digest('one'), HashHexedSha1: SHA1.toUpperCase(), JA4X }];

  beforeEach(() => clearHistory('cases'));

  async function store(host, wire, { keptBy, sample = false, from = origin } = {}) {
    const reply = replyOf(from, { type: 'domain', value: host }, wire, { sample });
    if (keptBy) await caseStore.put(keptBy.id, keptBy);
    await transact(ANSWER_STORES, (transaction) =>
      putReply(keyOfAnswer(keptBy?.id ?? from, reply), reply, transaction),
    );
  }

  const search = (text) => searchStored(history, readFingerprint(text));
  const found = async (text) =>
    (await search(text)).overlaps.map(({ kind, hosts }) => `${kind} ${hosts.map(({ value }) => value).sort()}`);

  test('finds a certificate by a hash that its answer does not keep, in the history and in cases', async () => {
    const keptBy = blankCase('Parcels');
    await store('a.example', { certificates });
    await store('a.example', { certificates }, { keptBy });
    await store('b.example', { certificates }, { keptBy, from: 'https://colleague.example' });
    await store('c.example', { certificates: [{ HashHexedSha256: digest('two'), Serial: SHA1 }] });
    for (const text of [PRINTED, digest('one')]) expect(await found(text)).toEqual(['certificate a.example,b.example']);
    expect(await found(JA4X)).toEqual(['ja4x a.example,b.example']);
    const { foundIn, searched, caveat } = await search(SHA1);
    expect([...foundIn.values()].map((each) => each.keptBy?.name)).toEqual([undefined, 'Parcels']);
    expect([searched, caveat]).toEqual([3, '']);
  });

  test('finds a key however the service spelled it', async () => {
    await store('a.example', { ssh: [{ Keys: KEY_HEX.toUpperCase() }] });
    await store('b.example', { ssh: [{ Keys: `${KEY},${KEY_MD5}` }] });
    for (const text of [KEY, KEY_HEX]) expect(await found(text)).toEqual(['ssh a.example,b.example']);
    expect(await found(`MD5:${KEY_MD5}`)).toEqual(['ssh b.example']);
  });

  test('finds what an answer had no room for, and says so when the reply is gone', async () => {
    const http = Array.from({ length: TRAITS_KEPT + 1 }, (_, at) => ({ BodySHA256: digest(`page ${at}`) }));
    await store('a.example', { http });
    const last = digest(`page ${TRAITS_KEPT}`);
    expect(await found(last)).toEqual(['body a.example']);
    await replyStore.delete([origin, 'a.example', 'service']);
    expect(await search(last)).toMatchObject({ overlaps: [], caveat: expect.stringContaining('in part: 1 host') });
  });

  test('never mixes sample data with real data', async () => {
    await store('real.example', { certificates });
    await store(
      'demo.example',
      { certificates },
      { keptBy: blankCase('Demo'), sample: true, from: 'http://127.0.0.1' },
    );
    expect(await found(SHA1)).toEqual(['certificate real.example']);
    expect((await search(SHA1)).caveat).toBe('Left out: 1 host with sample data.');
    const { stored } = await loadStoredEvidence(history, true);
    expect(stored.map(({ answer }) => answer.question.value)).toEqual(['demo.example']);
  });

  test('a host is compared once, by all that was ever kept of it', async () => {
    await store('a.example', { ips: ['192.0.2.1'] });
    await store('a.example', { ips: ['192.0.2.2'] }, { keptBy: blankCase('Last week') });
    expect(profilesOf((await loadStoredEvidence(history)).stored.map(({ answer }) => answer))).toMatchObject([
      { traits: { address: ['192.0.2.1', '192.0.2.2'] } },
    ]);
  });
});
