// The campaign in the demo report: its domains share a certificate and an SSH key.

import { digest } from './random';
import { certificate, DAY, observer, type World } from './sightings';
import { ACTORS, SIGNATURES } from './vocabulary';

export const CAMPAIGN = {
  title: 'Paper Heron returns with parcel lures and ReedLoader',
  lure: 'parcel-tracking.example',
  portal: 'login.customs-fees.example',
  control: 'sync.reed-cdn.example',
  /** Part of the campaign, but no report lists it. Only the overlaps give it away. */
  unlisted: 'depot-notice.example',
  /** Has the very large result. */
  sharedHost: 'shared-hosting.example',
  payload: 'https://files.example.org/u/8841/label.zip',
  sender: 'dispatch@parcel-mail.example',
  lureAddress: '203.0.113.24',
  controlAddress: '198.51.100.77',
  sha256: digest('ReedLoader'),
  md5: digest('label.zip', 'md5'),
};

/** Published for Cobalt Strike by Salesforce. */
const KNOWN_JARM = '07d14d16d21d21d07c42d41d00041d24a458a375eef0c576d23a7bab9a9fb1';

const LARGE_RESULT_ROWS = 50_000;

function addSharedHost({ now, names, sightings }: World) {
  const addresses = Array.from({ length: 20 }, (_, at) => `2001:db8:5::${at + 1}`);
  names.set(CAMPAIGN.sharedHost, addresses);
  for (let row = 0; row < LARGE_RESULT_ROWS; row++) {
    const last = now - ((row * 7919) % 400) * DAY;
    const seen = observer(sightings, addresses[row % addresses.length] as string, [last - (row % 30) * DAY, last]);
    if (row % 5 < 3) seen.protocol(1024 + row, [['http', 'tls', 'unknown'][row % 5] as string]);
    else
      seen.phishing(
        `tenant${row}.${CAMPAIGN.sharedHost}`,
        '/signin',
        `Sign in ${row}`,
        [SIGNATURES[row % 4] as string],
        false,
      );
  }
}

export function addCampaign(world: World) {
  const { lure, portal, control, unlisted, lureAddress, controlAddress } = CAMPAIGN;
  const ago = (days: number) => world.now - days * DAY;
  const on = (ip: string, first: number, last: number) => observer(world.sightings, ip, [ago(first), ago(last)]);
  const shared = certificate([lure, portal, unlisted], ago(6), lure);
  const hosts = { [lure]: lureAddress, [portal]: '203.0.113.25', [control]: controlAddress, [unlisted]: '192.0.2.61' };

  for (const [name, ip] of Object.entries(hosts)) {
    world.names.set(name, name === lure ? [ip, '2001:db8::24'] : [ip]);
    on(ip, 5, 0.2).certificate(name === control ? certificate([name], ago(100)) : shared, name);
    on(ip, 48, 0.5).ssh('Paper Heron');
    on(ip, 40, 1).tls(443, name === portal ? digest('stack 1').slice(0, 62) : KNOWN_JARM);
    on(ip, 44, 2).http(80, name === control ? '' : 'Track your parcel');
  }
  on(lureAddress, 95, 8).certificate(certificate([lure], ago(96)), lure);
  on(lureAddress, 21, 0.3).phishing(lure, '/track/redelivery', 'Reschedule your delivery', [
    'credential-form',
    'brand-logo-clone',
  ]);
  on(lureAddress, 34, 12).phishing(lure, '/pay', 'Pay the customs fee', ['credential-form']);
  on(lureAddress, 150, 110).phishing('bank-verify.test', '/login', 'Verify your account', ['fake-captcha'], false);
  on(lureAddress, 70, 52).honeypot(['scanner', 'exploit'], [22, 8443], ACTORS[0].name);
  on(lureAddress, 18, 3).malware('ReedLoader', 443, lure);
  on(lureAddress, 15, 4).directory(lure, {
    port: 8080,
    tags: ['archive', 'script'],
    techniques: ['t1105'],
    repositories: ['example/lure-builder'],
  });
  on('203.0.113.25', 12, 1).phishing(portal, '/sso', 'Customs portal', ['credential-form']);
  on(controlAddress, 38, 1).malware('ReedLoader', 8443, control);
  addSharedHost(world);

  const about = { actor: ACTORS[0], malware: 'ReedLoader' };
  world.reports.push(
    {
      ...about,
      title: CAMPAIGN.title,
      publisher: 'research.example',
      url: '/report',
      at: ago(2),
      description: 'Parcel lures lead to a credential form and to an archive that holds ReedLoader.',
      values: [
        lure,
        'customs-fees.example',
        control,
        CAMPAIGN.payload,
        CAMPAIGN.sender,
        lureAddress,
        `${controlAddress}:8443`,
        CAMPAIGN.sha256,
        CAMPAIGN.md5,
        '10.0.0.1',
      ],
    },
    {
      ...about,
      title: 'Redelivery scams aim at freight firms',
      publisher: 'cert.test',
      url: 'https://cert.test/alerts/redelivery',
      at: ago(16),
      description: 'A warning about messages that ask for a small fee to release a parcel.',
      values: [lure, controlAddress],
    },
  );
}
