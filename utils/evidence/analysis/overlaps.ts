import { entryOf, groupBy } from '../../base/maps';
import { type Indicator, isAddress } from '../../indicators/indicator';
import type { Answer } from '../../providers/answer';
import { STRENGTHS, TRAIT_KINDS, type TraitKind, type Traits, weigh } from '../../providers/sections/traits';

export interface Overlap extends ReturnType<typeof weigh> {
  kind: TraitKind;
  value: string;
  hosts: Indicator[];
}

export interface Profile {
  subject: Indicator;
  traits: Traits;
}

/** A name's result includes all that was seen on its addresses, so the two having it in common is no news. */
const isAddressOf = (address: Profile, name: Profile) =>
  isAddress(address.subject) && name.traits.address.includes(address.subject.value);

const isSameServer = (a: Profile, b: Profile) => isAddressOf(a, b) || isAddressOf(b, a);

type Choice = (holders: Profile[], kind: TraitKind) => Profile[];

/** For each value that any profile has, the overlap among the holders that `choose` keeps, if it keeps any. */
function overlaps(profiles: Profile[], choose: Choice): Overlap[] {
  const rank = ({ strength, kind }: Overlap) =>
    STRENGTHS.indexOf(strength) * TRAIT_KINDS.length + TRAIT_KINDS.indexOf(kind);
  return TRAIT_KINDS.flatMap((kind) => {
    const holders = new Map<string, Profile[]>();
    for (const profile of profiles)
      for (const value of profile.traits[kind]) entryOf(holders, value, () => []).push(profile);
    return [...holders].flatMap(([value, all]) => {
      const hosts = all.length > 1 ? choose(all, kind).map(({ subject }) => subject) : [];
      return hosts.length ? [{ kind, value, hosts, ...weigh(kind, value) }] : [];
    });
  }).sort((a, b) => rank(a) - rank(b) || b.hosts.length - a.hosts.length);
}

/** Each address in a set that one of its names has used, with those names. */
export function ownAddressesWithin(profiles: Profile[]): Map<Profile, Profile[]> {
  const addresses = new Map(
    profiles.filter(({ subject }) => isAddress(subject)).map((each) => [each.subject.value, each]),
  );
  const namesOf = new Map<Profile, Profile[]>();
  for (const name of profiles.filter(({ subject }) => !isAddress(subject))) {
    for (const value of name.traits.address) {
      const address = addresses.get(value);
      if (address) entryOf(namesOf, address, () => []).push(name);
    }
  }
  return namesOf;
}

/** Gives the function that drops an address from among holders that have one of its names: the two are one host. */
function oneForEachServer(profiles: Profile[]) {
  const namesOf = ownAddressesWithin(profiles);
  return (holders: Profile[]) => {
    const all = new Set(holders);
    return holders.filter((holder) => !namesOf.get(holder)?.some((name) => all.has(name)));
  };
}

/** What `one` shares with the others, strongest evidence first. */
export function overlapsWith(one: Profile, all: Profile[]) {
  const others = all.filter(({ subject }) => subject.value !== one.subject.value);
  const apart = oneForEachServer(others);
  return overlaps([one, ...others], ([first, ...rest], kind) => {
    if (first !== one) return [];
    return apart(rest.filter((other) => kind === 'address' || !isSameServer(one, other)));
  });
}

/** What any two of a set share, strongest evidence first. */
export function overlapsWithin(profiles: Profile[]) {
  const apart = oneForEachServer(profiles);
  return overlaps(profiles, (holders) => {
    const hosts = apart(holders);
    return hosts.length > 1 ? hosts : [];
  });
}

/** Each host once, with all that any of its answers has. */
export function profilesOf(answers: (Answer | undefined)[]): Profile[] {
  const compared = answers.flatMap((answer) =>
    answer?.traits ? { subject: answer.question, traits: answer.traits } : [],
  );
  return [...groupBy(compared, ({ subject }) => subject.value).values()].map((copies) => {
    const first = copies[0] as Profile;
    if (copies.length === 1) return first;
    const merged = TRAIT_KINDS.map((kind) => [kind, [...new Set(copies.flatMap(({ traits }) => traits[kind]))]]);
    return { ...first, traits: Object.fromEntries(merged) };
  });
}
