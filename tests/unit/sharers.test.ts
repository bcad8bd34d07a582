import { expect, test } from 'vitest';
import { isGrave } from '../../utils/evidence/analysis/finding';
import { overlapsWith, overlapsWithin } from '../../utils/evidence/analysis/overlaps';
import { sharersByGroup, sharersByHost, withSharing } from '../../utils/evidence/analysis/sharers';
import { traitsOf } from '../../utils/providers/sections/traits';

const EMPTY_BODY = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';
const [certificate, ssh, body, jarm] = [{ certificate: ['c'] }, { ssh: ['k'] }, { body: ['b'] }, { jarm: ['j'] }];

function profile(value, ...parts) {
  const subject = { type: /^\d/.test(value) ? 'ipv4' : 'domain', value };
  return { subject, traits: Object.assign(traitsOf(subject, undefined), ...parts) };
}

/** A host's name says its status. */
const assessmentsOf = (profiles) =>
  new Map(
    profiles.map(({ subject: { value } }) => [
      value,
      {
        status: /^(?:known|\d)/.test(value) ? 'known' : 'unlisted',
        verdict: value.includes('suspicious') ? { kind: 'suspicious' } : undefined,
      },
    ]),
  );

const mine = profile('mine', certificate, ssh, jarm, {
  body: ['b', EMPTY_BODY],
  address: ['192.0.2.1', '104.16.0.1'],
  ja4x: ['x'],
});

const findingsWith = (others, earlier = [], one = mine) =>
  withSharing(earlier, one.subject, overlapsWith(one, others), assessmentsOf(others));

test.each([
  [
    [
      [certificate, ssh, body],
      [certificate, ssh],
    ],
    'Shares a certificate and an SSH key with 2 listed hosts.',
  ],
  [[[certificate], [ssh]], 'Shares a certificate with 1 listed host, and an SSH key with 1 more.'],
  [
    [[body], [ssh], [certificate, ssh], [jarm]],
    'Shares a certificate and an SSH key with 1 listed host, an SSH key with 1 more, and a body hash with 1 more.',
  ],
  [[[{ address: ['192.0.2.1'] }, jarm]], 'Shares an address with 1 listed host.'],
])('the finding is true of each host that it counts: %#', (hosts, text) => {
  const others = [...hosts.map((parts, at) => profile(`known${at}`, ...parts)), profile('plain', certificate)];
  expect(findingsWith(others)).toMatchObject([{ text, evidence: 'overlaps' }]);
});

test('weak traits make no finding, nor does a name with its own address', () => {
  const weak = profile('known', jarm, { ja4x: ['x'], body: [EMPTY_BODY], address: ['104.16.0.1'] });
  const address = profile('192.0.2.1', certificate, ssh);
  expect(overlapsWith(mine, [weak, address])).toHaveLength(5);
  expect(findingsWith([weak, address])).toEqual([]);
  expect(findingsWith([profile('known', certificate, { address: ['192.0.2.1'] })], [], address)).toEqual([]);
});

test('listed hosts lead the findings, and suspicious ones the hints', () => {
  const earlier = [
    { text: 'Listed', isListing: true },
    { text: 'A hint', isListing: false },
  ];
  const findings = findingsWith([profile('suspicious', ssh), profile('known-suspicious', certificate)], earlier);
  expect(findings.map((finding) => [finding.text, isGrave(finding)])).toEqual([
    ['Shares a certificate with 1 listed host.', true],
    ['Listed', true],
    ['Shares an SSH key with 1 host marked Suspicious.', false],
    ['A hint', false],
  ]);
});

test("a lookup's hosts come known and strongest first, and those with only weak traits last", () => {
  const others = [
    profile('known-weak', jarm),
    profile('plain', certificate, ssh),
    profile('suspicious', ssh),
    profile('known-moderate', body),
    profile('known-strong', ssh, jarm),
  ];
  const groups = sharersByHost(overlapsWith(mine, others), assessmentsOf(others));
  expect(groups.map(({ hosts, shared }) => `${hosts[0].value} ${shared.map(({ kind }) => kind)}`)).toEqual([
    'known-strong ssh,jarm',
    'known-moderate body',
    'suspicious ssh',
    'plain certificate,ssh',
    'known-weak jarm',
  ]);
});

test("a set's hosts are named once for all that they share, the known ones first", () => {
  const crowd = Array.from({ length: 498 }, (_, at) => profile(`host${at}`, jarm));
  const all = [...crowd, profile('plain', certificate, ssh, jarm), profile('known', certificate, ssh, jarm)];
  const groups = sharersByGroup(overlapsWithin(all), assessmentsOf(all));
  expect(groups.map(({ hosts, shared }) => [hosts.length, hosts[0].value, shared.map(({ kind }) => kind)])).toEqual([
    [2, 'known', ['certificate', 'ssh']],
    [500, 'known', ['jarm']],
  ]);
});
