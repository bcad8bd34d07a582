// What the harmless lists say of a value. A listing that is more specific than their entry overrules it.
//
// With `cloud.example` harmless, a listing of that name is silenced, and `a.cloud.example` is muted. But a listing of
// `a.cloud.example` or of `cloud.example/x` still counts. An address is no more specific than a harmless range, since
// silencing the listed addresses in it is all that such a range is for.
import { type Canonical, subjectOf } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { nameAndParents } from '../indicators/patterns';
import { keyOf, nameOnlyKey, ownProbes, type Probe } from '../sources/generations/keys';
import { holdersOf } from '../sources/load';
import { isHarmlessList, type List } from '../sources/source';
import type { Hit } from './assessment';

interface Harmless {
  /** The list with the closest entry for the value, if one covers it. */
  list?: List;
  /** Whether a hit on this probe does not count. */
  silences(probe: Probe): boolean;
}

/** Given a key, the first list that has it. */
interface Entries {
  exact(key: string): List | undefined;
  withSubdomains(name: string): List | undefined;
}

const namesAbove = ({ type, value }: Indicator) => (type === 'domain' ? nameAndParents(value).slice(1, -1) : []);

async function listsByKey(keys: string[], lists: List[]) {
  const byKey = new Map<string, List[]>();
  for (const [at, holders] of (await holdersOf(keys, lists)).entries())
    if (holders) byKey.set(keys[at] as string, holders);
  return byKey;
}

async function entriesFor(values: Canonical[], lists: List[]): Promise<Entries> {
  const keys = values.flatMap((value) => {
    const host = subjectOf(value);
    return [...ownProbes(value).map(({ key }) => key), keyOf({ indicator: host }), ...namesAbove(host)];
  });
  const holders = await listsByKey(keys, lists);
  const nameOnly = await listsByKey([...holders.keys()].map(nameOnlyKey), lists);
  return {
    exact: (key) => holders.get(key)?.[0],
    withSubdomains: (name) => holders.get(name)?.find((list) => !nameOnly.get(nameOnlyKey(name))?.includes(list)),
  };
}

function judgeHarmless(value: Canonical, entries: Entries, rangeList?: List): Harmless {
  const ownKeys = ownProbes(value).map(({ key }) => key);
  const ownKey = ownKeys.find(entries.exact);
  if (ownKey) {
    // A listed URL with more of the query is the more specific.
    const closerKeys = ownKeys.slice(0, ownKeys.indexOf(ownKey));
    return { list: entries.exact(ownKey), silences: ({ key }) => !closerKeys.includes(key) };
  }

  const host = subjectOf(value);
  // Someone's mailbox at a large provider is not harmless just because the provider is.
  const unlessMailbox = (list?: List) => (value.indicator.type === 'email' ? undefined : list);
  const findList = (key: string) =>
    entries.exact(key) ?? (key.startsWith('www.') ? entries.withSubdomains(key.slice('www.'.length)) : undefined);
  const hostList = findList(keyOf({ indicator: host })) ?? rangeList;
  if (hostList) return { list: unlessMailbox(hostList), silences: ({ key }) => !ownKeys.includes(key) };

  const zone = namesAbove(host).find(entries.withSubdomains) ?? '';
  return {
    list: unlessMailbox(entries.withSubdomains(zone)),
    silences: ({ key, reason }) => reason === 'parent' && (key.length <= zone.length || Boolean(findList(key))),
  };
}

/** Gives a function that answers for any of the `values`, given the ranges that hold it. Nothing if there are no lists. */
export async function askHarmlessLists(lists: List[], values: Canonical[]) {
  if (!lists.length) return;
  const entries = await entriesFor(values, lists);
  return (value: Canonical, ranges: Hit[]) =>
    judgeHarmless(value, entries, ranges.map(({ source }) => source).find(isHarmlessList));
}
