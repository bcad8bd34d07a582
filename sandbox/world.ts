// One seeded world of dated reports and sightings, from which every answer is computed.

import { addCampaign } from './campaign';
import { digest, type Random, seeded } from './random';
import { certificate, DAY, observer, type Span, type World } from './sightings';
import * as words from './vocabulary';

/** The campaign has the addresses below these to itself. */
const address = (random: Random) => `${random.pick(words.NETWORKS)}.${random.between(100, 254)}`;

function addHost(world: World, random: Random, at: number, malware?: string) {
  const name = `${random.pick(words.WORDS)}-${random.pick(words.WORDS)}${random.between(1, 99)}.${random.pick(words.SUFFIXES)}`;
  const ip = address(random);
  const span: Span = [at - random.between(3, 60) * DAY, Math.min(world.now, at + random.between(0, 40) * DAY)];
  const seen = observer(world.sightings, ip, span);
  const some = (items: string[], most: number) => [
    ...new Set(Array.from({ length: random.between(1, most) }, () => random.skewed(items))),
  ];
  world.names.set(name, [ip]);
  seen.certificate(certificate([name], span[0] - DAY), name);
  seen.tls(443, digest(`stack ${random.between(1, 8)}`).slice(0, 62));
  seen.http(80, random.chance(0.3) ? '' : name);
  if (random.chance(0.4)) seen.ssh(ip);
  if (malware && random.chance(0.4)) seen.malware(malware, 443, name);
  if (random.chance(0.2)) seen.honeypot(some(['scanner', 'crawler', 'exploit'], 2), [random.skewed(words.PORTS)]);
  if (random.chance(0.25)) seen.phishing(name, '/signin', 'Sign in to your account', some(words.SIGNATURES, 2));
  if (random.chance(0.6)) {
    const files = {
      tags: some(words.FILE_TAGS, 3),
      techniques: some(Object.keys(words.TECHNIQUES), 3),
      repositories: some(words.REPOSITORIES, 2),
    };
    seen.directory(random.chance(0.5) ? name : ip, { port: random.skewed(words.PORTS), ...files });
  }
  return { name, ip };
}

function addReport(world: World, random: Random, number: number) {
  // Denser towards today, so that even a one-day window has something in it.
  const at = world.now - (0.4 + number ** 1.5 * 0.54) * DAY;
  const actor = random.chance(0.8) ? random.pick(words.ACTORS) : undefined;
  const [malware, publisher, theme] = [
    random.pick(words.MALWARE),
    random.skewed(words.PUBLISHERS),
    random.pick(words.THEMES),
  ];
  const values = Array.from({ length: random.between(3, 8) }, () => {
    const { name, ip } = addHost(world, random, at, malware);
    const hash = digest(name, random.skewed(['sha256', 'md5', 'sha1']));
    return [name, hash, random.chance(0.3) ? ip : `https://${name}/${random.pick(words.WORDS)}.php`];
  }).flat();
  const title = `${actor ? `${actor.name} spreads ${malware}` : `${malware} spreads`} through ${theme}`;
  const description = `An invented account of ${malware} and the ${theme} that deliver it.`;
  world.reports.push({
    title,
    publisher,
    url: `https://${publisher}/reports/${number}`,
    at,
    description,
    actor,
    malware,
    values,
  });
}

export function createWorld(seed: string, now: number): World {
  const random = seeded(seed);
  const world: World = { now, reports: [], sightings: [], names: new Map() };
  for (let number = 0; number < 120; number++) addReport(world, random, number);
  // Hosts that no report names.
  for (let count = 0; count < 300; count++) addHost(world, random, now - random.between(0, 365) * DAY);
  addCampaign(world);
  return world;
}
