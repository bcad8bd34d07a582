// What a list says of its values besides their type, which search and the card need.

import { expect, test } from 'vitest';
import { listingsIn, saveList } from '../../utils/sources/lists/store';
import { searchAll } from '../../utils/sources/search-all';
import { draftOf } from './support/lists';

const listingsOf = async (file) =>
  (await draftOf(file)).groups.flatMap(({ ticked, listings }) => (ticked ? listings : []));

const gistOf = async (file) =>
  (await listingsOf(file)).map(({ indicator, malware, actor, publication }) =>
    [indicator.value, malware, actor?.name, publication?.title].join('|'),
  );

const object = (id, more) => ({ type: id.split('--')[0], id, name: id.split('--')[1], ...more });
const indicator = (name) => object(`indicator--${name}`, { pattern: `[domain-name:value = '${name}']` });
const link = (source_ref, relationship_type, target_ref, more) =>
  object(`relationship--${source_ref}${target_ref}`, { source_ref, relationship_type, target_ref, ...more });

test('STIX ties an indicator to its malware, its actor and its report by relationships', async () => {
  const objects = [
    ...['a.test', 'b.test', 'c.test', 'd.test'].map(indicator),
    object('malware--Reed'),
    object('campaign--Parcel'),
    object('intrusion-set--Heron', { aliases: ['Grey Wader'] }),
    object('threat-actor--Egret'),
    object('identity--Lab'),
    object('report--Winter', {
      created_by_ref: 'identity--Lab',
      published: '2026-01-10T00:00:00Z',
      external_references: [{ source_name: 'Lab' }, { url: 'https://lab.example/winter' }],
      object_refs: ['indicator--a.test', 'intrusion-set--Heron'],
    }),
    link('indicator--a.test', 'indicates', 'malware--Reed'),
    link('intrusion-set--Heron', 'uses', 'malware--Reed'),
    // Others may use the same malware, and no report ties this one to the actor.
    link('indicator--b.test', 'indicates', 'malware--Reed'),
    link('indicator--c.test', 'indicates', 'campaign--Parcel'),
    link('campaign--Parcel', 'attributed-to', 'threat-actor--Egret'),
    link('indicator--d.test', 'indicates', 'threat-actor--Egret', { revoked: true }),
  ];
  expect(await gistOf({ objects })).toEqual([
    'a.test|Reed|Heron|Winter',
    'b.test|Reed||',
    'c.test||Egret|',
    'd.test|||',
  ]);
  const [first, second, third] = await listingsOf({ objects });
  expect([first.actor.synonyms, first.publication, second.note, third.note]).toEqual([
    ['Grey Wader'],
    { title: 'Winter', publisher: 'Lab', url: 'https://lab.example/winter', date: Date.UTC(2026, 0, 10) },
    'Its malware is used by Heron',
    'Campaign: Parcel',
  ]);
});

test("with no relationship, a report's only malware is its indicators', and several actors are only named", async () => {
  const objects = [
    indicator('a.test'),
    object('malware--Reed'),
    object('threat-actor--Heron'),
    object('threat-actor--Egret'),
  ];
  objects.push(object('report--Winter', { object_refs: objects.map(({ id }) => id) }));
  expect([await gistOf({ objects }), (await listingsOf({ objects }))[0].note]).toEqual([
    ['a.test|Reed||Winter'],
    'Its report names Heron, Egret',
  ]);
});

test("MISP's galaxy tags name the actor and the malware, and an attribute's own come first", async () => {
  const tags = (...names) => names.map((name) => ({ name: `misp-galaxy:${name}` }));
  const Event = {
    info: 'Winter',
    Tag: tags('mitre-intrusion-set="Heron - G9999"', 'malpedia="Reed"', 'sector="Energy"'),
    Galaxy: [
      {
        GalaxyCluster: [{ tag_name: 'misp-galaxy:mitre-intrusion-set="Heron - G9999"', meta: { synonyms: ['Wader'] } }],
      },
    ],
    Attribute: [
      { type: 'domain', value: 'a.test' },
      { type: 'domain', value: 'b.test', Tag: tags('ransomware="Sedge"') },
    ],
  };
  expect(await gistOf({ Event })).toEqual(['a.test|Reed|Heron|Winter', 'b.test|Sedge|Heron|Winter']);
  expect((await listingsOf({ Event }))[0].actor.synonyms).toEqual(['Wader']);
});

test.each([
  '# id,url,threat,tags\n"1","http://a.test/x","malware_download","elf,Reed"\n"2","http://b.test/y","malware_download","None"',
  { 1: [{ url: 'http://a.test/x', tags: ['elf', 'Reed'] }], 2: [{ url: 'http://b.test/y', tags: [] }] },
])("a row's tags can be searched for (%#)", async (file) => {
  const list = await saveList({ name: 'Tagged', enabled: true, private: false }, await listingsOf(file));
  expect((await listingsIn(list)).map(({ note }) => note)).toEqual(['Tags: elf, Reed', undefined]);
  let results;
  await searchAll([list], { text: 'reed' }, new AbortController().signal, (found) => (results = found));
  expect(results.count).toBe(1);
});
