import { entryOf } from '../../base/maps';
import { type Indicator, isAddress } from '../../indicators/indicator';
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

/** What `one` shares with the others, strongest evidence first. */
export const overlapsWith = (one: Profile, others: Profile[]) =>
  overlaps([one, ...others.filter(({ subject }) => subject.value !== one.subject.value)], ([first, ...rest], kind) =>
    first === one ? rest.filter((other) => kind === 'address' || !isSameServer(one, other)) : [],
  );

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

/** What any two of a set share, strongest evidence first. */
export function overlapsWithin(profiles: Profile[]) {
  const namesOf = ownAddressesWithin(profiles);
  return overlaps(profiles, (holders) => {
    const all = new Set(holders);
    const apart = holders.filter((holder) => !namesOf.get(holder)?.some((name) => all.has(name)));
    return apart.length > 1 ? apart : [];
  });
}
