import { IDBFactory } from 'fake-indexeddb';
import { vi } from 'vitest';
import { indicatorOf } from './dossiers';

export const ORIGIN = 'https://service.example';
export const KEY = 'not-a-real-key';
export const [CERTIFICATE, FILE_HASH] = ['cd'.repeat(32), 'ab'.repeat(32)];
export const FETCHED_AT = Date.UTC(2025, 5, 1);

/** The modules of an empty profile. The profile before it stays usable only if it has read its database. */
export async function freshProfile() {
  globalThis.indexedDB = new IDBFactory();
  vi.resetModules();
  const modules = [
    await import('../../../utils/matching/records/store'),
    await import('../../../utils/matching/records/statements'),
    await import('../../../utils/matching/matcher'),
    await import('../../../utils/matching/candidates'),
    await import('../../../utils/sources/generations/layout'),
    await import('./records'),
    await import('../../../utils/cases/files/format'),
    await import('../../../utils/cases/files/open'),
    await import('../../../utils/cases/files/read'),
    await import('../../../utils/cases/files/save'),
    await import('../../../utils/cases/add'),
    await import('../../../utils/cases/edit'),
    await import('../../../utils/cases/store'),
    await import('../../../utils/cases/whole'),
    await import('../../../utils/cases/joined'),
    await import('../../../utils/export/prose'),
    await import('../../../utils/export/csv'),
    await import('../../../utils/indicators/canonical'),
    await import('../../../utils/sources/lists/store'),
    await import('../../../utils/cases/evidence'),
    await import('../../../utils/providers/replies'),
    await import('./answers'),
    await import('../../../utils/evidence/lookups/store'),
    await import('../../../utils/service/key'),
    await import('../../../utils/platform/settings/store'),
    await import('../../../utils/sources/load'),
    await import('../../../utils/platform/storage/store'),
    await import('../../../utils/matching/records/judge'),
    await import('./backups'),
    await import('../../../utils/matching/records/said'),
    await import('../../../utils/matching/seen'),
    await import('../../../utils/cases/news'),
    await import('../../../utils/export/verdicts'),
    await import('../../../utils/sources/lists/read-list'),
    await import('../../../utils/sources/lists/draft'),
  ];
  const spoor = Object.assign({}, ...modules);

  const replyOf = (host, json, at = FETCHED_AT, more = {}) =>
    spoor.replyOf(ORIGIN, indicatorOf(host), json, { at, ...more });

  return Object.assign(spoor, {
    lookedUp: (host, ...given) => spoor.historyOf(ORIGIN).remember(indicatorOf(host), replyOf(host, ...given)),
    refreshed: (caseId, ...given) =>
      spoor.changeCase((transaction) => spoor.mergeEvidence(caseId, { latest: replyOf(...given) }, transaction)),
    mark: (value, kind) => spoor.judge([value], kind),
    verdictsOn: (indicators) =>
      spoor.matching(async (matcher) => (await spoor.assessAll(matcher, indicators)).map(({ verdict }) => verdict)),
    kindsOf: async (...values) => (await spoor.verdictsOn(values.map(indicatorOf))).map((verdict) => verdict?.kind),
    caseText: async (...given) => (await spoor.writeCaseFile(...given)).text(),
    readText: (text) => spoor.readCaseFile(new Blob([text])),
    openText: async (text, choices) => spoor.openCaseFile(await spoor.readText(text), choices),
  });
}

/** Colleagues who all have the same case. */
export async function team(size, values) {
  const people = [];
  let made;
  for (let at = 0; at < size; at++) {
    const spoor = await freshProfile();
    made ??= spoor.blankCase('Shared');
    await spoor.changeSettings(() => ({ serviceAddress: ORIGIN }));
    await spoor.addToCase(made, values.map(indicatorOf));
    people.push(spoor);
  }
  const send = async (from, to, choices) => to.openText(await from.caseText(made.id), choices);
  const preview = async (from, to) => to.previewCaseFile(await to.readText(await from.caseText(made.id)));
  return { people, send, preview, caseId: made.id };
}

const server = (ip, more) => ({
  ips: [ip],
  certificates: [{ HashHexedSha256: CERTIFICATE }],
  ssh: [{ Keys: 'ssh-ed25519 AAAA' }],
  ...more,
});

export const CASE_VALUES = [
  'bad.example',
  'new.example',
  'https://new.example/login',
  'odd.example',
  'ours.example',
  FILE_HASH,
  '198.51.100.0/24',
];

/** A case with one of everything. Gives its id. */
export async function workedCase(spoor) {
  await spoor.changeSettings(() => ({ serviceAddress: ORIGIN }));
  await spoor.saveKey({ origin: ORIGIN, key: KEY, temporary: false });
  const listed = (value, more) => [{ indicator: indicatorOf(value), ...more }];
  await spoor.saveList(
    { name: 'Shared', enabled: true, private: false },
    listed('bad.example', { malware: 'Tin Loader', publication: { title: 'A report' } }),
  );
  await spoor.saveList(
    { name: 'Insider probe', enabled: true, private: true },
    listed('odd.example', { note: 'Hush' }),
  );
  await spoor.lookedUp('bad.example', server('192.0.2.1'));
  await spoor.lookedUp('new.example', server('192.0.2.2'));
  const made = spoor.blankCase('Paper Heron');
  await spoor.addToCase(made, CASE_VALUES.map(indicatorOf), {
    title: 'Vendor blog',
    url: 'https://blog.example/heron',
  });
  await spoor.refreshed(
    made.id,
    'new.example',
    server('192.0.2.2', { phishing: [{ URL: 'https://new.example/login' }] }),
    FETCHED_AT + 1e6,
  );
  const record = {
    registeredAt: Date.UTC(2025, 4, 1),
    registrar: 'Example Registrar',
    nameServers: [],
    statuses: [],
    abuseContacts: [],
  };
  await spoor.refreshed(made.id, 'new.example', record, FETCHED_AT, { provider: 'rdap', server: 'rdap.example' });
  await spoor.editCaseNote(made.id, '', 'Started from a mail.\n\nAsk the helpdesk.');
  await spoor.mark('new.example', 'malicious');
  await spoor.mark('odd.example', 'suspicious');
  await spoor.mark('ours.example', 'benign');
  await spoor.note('new.example', 'Same key, block');
  return made.id;
}
