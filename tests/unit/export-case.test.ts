import { beforeEach, describe, expect, test } from 'vitest';
import { dossier, formatOf, indicatorOf, written } from './support/dossiers';
import { draftOf, valuesOf } from './support/lists';
import { CERTIFICATE, FETCHED_AT, freshProfile, workedCase } from './support/profiles';

let spoor;
let caseId;
beforeEach(async () => {
  spoor = await freshProfile();
  caseId = await workedCase(spoor);
});

async function exported(label, { ticked, at = Date.now() } = {}) {
  const contents = await spoor.caseContents(caseId, ticked?.map(indicatorOf));
  return written(label, dossier(contents.items, { ...contents, notes: await spoor.notesOn(contents.items), at }));
}

test('one ticket covers the case', async () => {
  for (const { id } of await spoor.loadLists()) await spoor.deleteList(id);
  const ticket = (await exported('Markdown')).replace(/\\(.)/g, '$1').replaceAll('[.]', '.');
  expect(ticket).toMatch(/^# Paper Heron/);
  expect(ticket).toContain('> Started from a mail.\n>\n> Ask the helpdesk.');
  expect(ticket).toMatch(
    /`new.example` .*Malicious, by the analyst.*Same key, block.*Vendor blog.*blog.example\/heron.*Not listed/,
  );
  expect(ticket).toMatch(/`bad.example` \| Domain \| unlisted .*Listed by A report · Tin Loader/);
  expect(ticket).toContain('- new.example: 1 phishing page.');
  expect(ticket).toMatch(/- SSH key .*bad.example \(listed earlier\) and new.example \(Malicious\)/);
  expect(ticket).toContain('`new.example` resolved to `192.0.2.2`');
  expect(ticket).toContain('Example Registrar');
});

const SHARING = 'new[.]example: Shares a certificate and an SSH key with 1';

const findingsOf = async (ticked) =>
  (await spoor.caseContents(caseId, ticked?.map(indicatorOf))).findings.map(({ text }) => text);

test('what an unlisted host shares with known ones leads the findings, in each format that has them', async () => {
  await spoor.mark('new.example', undefined);
  expect((await findingsOf()).slice(0, 2)).toEqual([`${SHARING} listed host.`, 'new[.]example: 1 phishing page.']);
  for (const label of ['Markdown', 'JSON', 'STIX 2.1', 'MISP event'])
    expect(await exported(label)).toContain(`${SHARING} listed host.`);
});

test('it stays once the host is Malicious, but counts no host that is unticked or Benign', async () => {
  const sharing = async (ticked) => (await findingsOf(ticked)).filter((text) => text.includes('Shares'));
  expect(await sharing()).toEqual([`${SHARING} listed host.`]);
  expect(await sharing(['new.example', 'odd.example'])).toEqual([]);
  await spoor.mark('bad.example', 'benign');
  expect((await sharing()).filter((text) => text.startsWith('new'))).toEqual([]);
});

test('a name and its own address count as one host, as they do in the overlaps', async () => {
  const addresses = ['192.0.2.1', '192.0.2.2'];
  for (const address of addresses) await spoor.lookedUp(address, { ssh: [{ Keys: 'ssh-ed25519 AAAA' }] });
  await spoor.addToCase(await spoor.caseStore.get(caseId), addresses.map(indicatorOf));
  await spoor.mark(addresses[0], 'malicious');
  expect((await findingsOf()).filter((text) => text.includes('Shares'))).toEqual([`${SHARING} listed host.`]);
});

test("a site's URL has the verdict and the note of its host, whichever was judged", async () => {
  const site = 'https://site.example/';
  await spoor.addToCase(await spoor.caseStore.get(caseId), [indicatorOf(site)]);
  await spoor.mark(site, 'malicious');
  await spoor.note(site, 'A panel');
  expect(await spoor.noteOn('site.example')).toBe('A panel');
  expect(await spoor.verdictsOn([indicatorOf(`${site}a`)])).toMatchObject([{ value: 'site.example' }]);
  const file = await spoor.caseText(caseId);
  spoor = await freshProfile();
  await spoor.openText(file);
  for (const label of ['Markdown', 'JSON'])
    expect((await exported(label, { ticked: [site] })).match(/A panel/g)).toHaveLength(label === 'JSON' ? 2 : 1);
});

test('a colleague with no source has that finding from what the case file keeps', async () => {
  const file = await spoor.caseText(caseId);
  spoor = await freshProfile();
  await spoor.openText(file);
  expect((await findingsOf())[0]).toBe(`${SHARING} host that was listed earlier.`);
});

test.each([
  ['/x', 'a.parent.example', true],
  ['/x', 'parent.example', true],
  ['/', 'a.parent.example', true],
  ['/x', 'https://a.parent.example/x', false],
])('a URL with the path %s, listed as %s, tells whether its host was listed', async (path, listed, wasListed) => {
  const host = 'a.parent.example';
  const list = await spoor.saveList({ name: 'Gone', enabled: true }, [spoor.withHost(indicatorOf(listed))]);
  await spoor.lookedUp(host, { ssh: [{ Keys: 'ssh-ed25519 AAAA' }] });
  await spoor.addToCase(await spoor.caseStore.get(caseId), [indicatorOf(`https://${host}${path}`)]);
  await spoor.deleteList(list.id);
  expect((await findingsOf()).includes('new[.]example: Shares an SSH key with 1 host that was listed earlier.')).toBe(
    wasListed,
  );
});

test('STIX has the relationships, and a grouping that holds everything', async () => {
  const { objects } = JSON.parse(await exported('STIX 2.1'));
  const byId = new Map(objects.map((each) => [each.id, each]));
  const nameOf = (id) => byId.get(id).value ?? byId.get(id).hashes['SHA-256'];
  const said = objects
    .filter(({ type, source_ref }) => type === 'relationship' && !source_ref.startsWith('indicator'))
    .map((each) => `${nameOf(each.source_ref)} ${each.relationship_type} ${nameOf(each.target_ref)}`);
  expect(said.toSorted()).toEqual([
    `bad.example related-to ${CERTIFICATE}`,
    'bad.example resolves-to 192.0.2.1',
    'https://new.example/login related-to new.example',
    'new.example related-to bad.example',
    `new.example related-to ${CERTIFICATE}`,
    'new.example resolves-to 192.0.2.2',
  ]);
  const grouping = objects.find(({ type }) => type === 'grouping');
  expect([grouping.name, grouping.object_refs.length]).toEqual(['Paper Heron', objects.length - 2]);
});

test("MISP's objects refer to the event's attributes", async () => {
  const { Attribute, Object: objects } = JSON.parse(await exported('MISP event')).Event;
  const values = new Map(Attribute.map(({ uuid, value }) => [uuid, value]));
  const referencesOf = (value) =>
    objects
      .find((each) => each.Attribute[0].value === value)
      .ObjectReference.map((each) => `${each.relationship_type} ${values.get(each.referenced_uuid)}`);
  expect(referencesOf('new.example')).toEqual([
    'resolves-to 192.0.2.2',
    `uses ${CERTIFICATE}`,
    'uses ssh-ed25519 AAAA',
  ]);
  expect(referencesOf('https://new.example/login')).toEqual(['related-to new.example']);
});

test('a second export has every id of the first, and another case has none of them', async () => {
  const idsIn = async (at) => {
    const stix = JSON.parse(await exported('STIX 2.1', { at })).objects.filter(({ modified }) => modified);
    const misp = [...(await exported('MISP event', { at })).matchAll(/"uuid": "(.*?)"/g)].map(([, id]) => id);
    return [...stix.map(({ id, created }) => `${id} ${created}`), ...misp];
  };
  const first = await idsIn(Date.now());
  expect(new Set(first).size).toBe(first.length);
  await spoor.note('new.example', 'Changed my mind');
  await spoor.lookedUp('a.example', { ssh: [{ Keys: 'ssh-ed25519 AAAA' }] }, FETCHED_AT);
  await spoor.addToCase(await spoor.caseStore.get(caseId), [indicatorOf('a.example')]);
  expect(await idsIn(Date.now() + 1e7)).toEqual(expect.arrayContaining(first));
  const other = spoor.blankCase('Paper Heron');
  await spoor.addToCase(other, [indicatorOf('new.example')]);
  caseId = other.id;
  expect((await idsIn(Date.now())).filter((id) => first.includes(id))).toEqual([]);
});

test.each(['Markdown', 'CSV', 'JSON', 'STIX 2.1', 'MISP event'])(
  '%s has nothing of what is unticked',
  async (label) => {
    await spoor.addToCase(await spoor.caseStore.get(caseId), [indicatorOf('192.0.2.2')]);
    const text = (await exported(label, { ticked: ['new.example'] })).replaceAll('[.]', '.');
    expect(text).toContain('Same key, block');
    expect(text).not.toMatch(/bad\.example|ours\.example|192\.0\.2\.2/);
  },
);

test.each(['CSV', 'JSON', 'STIX 2.1', 'MISP event'])(
  "a list made of a case's %s ticks what is known",
  async (label) => {
    const { groups } = await draftOf(await exported(label));
    const ticked = valuesOf(groups.filter((group) => group.ticked));
    expect(ticked.toSorted()).toEqual(['bad.example', 'https://new.example/login', 'new.example', 'odd.example']);
  },
);

test('the CSV says what it leaves out of a case', async () => {
  expect(formatOf('CSV').leavesOut(await spoor.caseContents(caseId))).toEqual(
    expect.arrayContaining(["the case's note", '3 relationships', "the results' details"]),
  );
});

test.each(['Markdown', 'STIX 2.1', 'MISP event'])('%s says when it has only a part of the case', async (label) => {
  expect(await exported(label, { ticked: ['new.example', 'odd.example'] })).toContain('This has 2 of the 7 values');
  expect(await exported(label)).not.toContain('This has');
});

test('no text is longer than MISP takes, and every finding of a large case is there', async () => {
  const contents = await spoor.caseContents(caseId);
  const findings = Array.from({ length: 3000 }, (_, at) => ({ text: `h${at}.example: ${'ü'.repeat(30)}` }));
  const notes = new Map([['new.example', '😀'.repeat(20_000)]]);
  const { Attribute } = JSON.parse(
    written('MISP event', dossier(contents.items, { ...contents, findings, notes })),
  ).Event;
  const sizes = Attribute.flatMap(({ value, comment }) => [value, comment].map((text) => Buffer.byteLength(text)));
  expect(Math.max(...sizes)).toBeLessThanOrEqual(65_535);
  const lines = Attribute.filter(({ type }) => type === 'comment').flatMap(({ value }) => value.split('\n'));
  expect(lines.filter((line) => /^h\d/.test(line))).toEqual(findings.map(({ text }) => text));
  expect(new Set(Attribute.map(({ uuid }) => uuid)).size).toBe(Attribute.length);
  expect(Attribute.find(({ value }) => value === 'new.example').comment).toMatch(/😀… \(cut to fit MISP\)$/);
});

test('objects, references and STIX objects have the members that their formats require', async () => {
  const expectMembers = (all, names) => {
    expect(all.length).toBeGreaterThan(0);
    for (const each of all) expect(Object.keys(each)).toEqual(expect.arrayContaining(names.split(' ')));
  };
  const objects = JSON.parse(await exported('MISP event')).Event.Object;
  const common = 'id uuid event_id timestamp deleted';
  expectMembers(objects, `${common} name meta-category description template_uuid template_version distribution`);
  expectMembers(
    objects.flatMap((each) => each.ObjectReference),
    `${common} object_id object_uuid referenced_uuid relationship_type`,
  );
  const stix = JSON.parse(await exported('STIX 2.1')).objects;
  const required = {
    grouping: 'context object_refs',
    note: 'content object_refs',
    relationship: 'relationship_type source_ref target_ref',
  };
  for (const [type, names] of Object.entries(required))
    expectMembers(
      stix.filter((each) => each.type === type),
      `id spec_version created modified ${names}`,
    );
});

describe('what was said of a node of the graph that is no row', () => {
  const NODES = ['192.0.2.2', 'lure.example'];
  const attributesOf = async (how) => JSON.parse(await exported('MISP event', how)).Event.Attribute;

  beforeEach(async () => {
    await spoor.addToCase(await spoor.caseStore.get(caseId), [indicatorOf('https://lure.example/a')]);
    for (const value of NODES) await spoor.mark(value, 'malicious');
    await spoor.note('192.0.2.1', 'DO NOT BLOCK');
  });

  test('is in the exports, and in those of a colleague who opens the case file', async () => {
    const file = await spoor.caseText(caseId);
    for (const isColleague of [false, true]) {
      if (isColleague) {
        spoor = await freshProfile();
        await spoor.openText(file);
      }
      const flagged = (await attributesOf()).filter(({ to_ids }) => to_ids).map(({ value }) => value);
      expect(flagged).toEqual(expect.arrayContaining(NODES));
      expect(flagged).not.toContain('192.0.2.1');
      for (const label of ['Markdown', 'CSV', 'JSON', 'STIX 2.1', 'MISP event'])
        expect(await exported(label), label).toContain('DO NOT BLOCK');
    }
  });

  test('does not bring back a row that is unticked', async () => {
    await spoor.addToCase(await spoor.caseStore.get(caseId), [...NODES, '192.0.2.1'].map(indicatorOf));
    const ticked = ['bad.example', 'new.example', 'https://lure.example/a'];
    const { indicators } = JSON.parse(await exported('JSON', { ticked }));
    expect(indicators.map(({ value }) => value)).toEqual(ticked);
    expect(JSON.stringify(await attributesOf({ ticked }))).not.toMatch(/192\.0\.2\.|DO NOT BLOCK/);
  });
});
