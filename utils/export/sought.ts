// What queries and blocklists share: they hold values and nothing else, and each can hold only some kinds.

import { fail } from '../base/failure';
import { entryOf, groupBy } from '../base/maps';
import { mapInBatches } from '../base/slices';
import { counted } from '../base/wording';
import { subjectOf, withHost } from '../indicators/canonical';
import { isGateway } from '../indicators/gateways';
import { TYPE_LABELS } from '../indicators/indicator';
import { ownerOf } from '../indicators/links';
import { matching } from '../matching/matcher';
import { serviceOf } from '../matching/shared-hosts';
import { ownTest } from '../platform/settings/never-send';
import { certificateHashes } from './certificates';
import type { Contents, Item } from './dossier';
import type { Sought } from './queries/terms';

/** If the format cannot hold a value, what to call such values, as in "range". */
export type Exclusion = (value: Sought, item?: Item) => string | false;

export const typeName = ({ type, isCertificate }: Sought) =>
  `${isCertificate ? 'certificate' : TYPE_LABELS[type]} value`;

const plural = (name: string) => name.replace('value', 'values');

function sortOut(contents: Contents, exclusion: Exclusion) {
  const certificates = certificateHashes(contents);
  const sorted = contents.items.map((item) => {
    const value = { ...item.indicator, isCertificate: certificates.has(item.indicator.value) };
    const isUnwritable = /[\p{C}\p{Z}]/u.test(value.value);
    return { value, leftOutAs: isUnwritable ? 'unprintable value' : exclusion(value, item) };
  });
  const groups = groupBy(sorted, ({ leftOutAs }) => leftOutAs || '');
  return {
    kept: groups.get('')?.map(({ value }): Sought => value) ?? [],
    hosts: (contents.urlHosts ?? []).filter((host) => !exclusion(host)),
    leftOut: [...groups].flatMap(([name, { length }]) => (name ? counted(length, name, plural(name)) : [])),
  };
}

/**
 * Gives a function that tells the values that a format holds, the hosts of URLs that it could hold, and the rest in
 * words. The menu asks several things of the same contents, which are sorted once.
 */
export function sorterBy(exclusion: Exclusion) {
  const sorted = new WeakMap<Contents, ReturnType<typeof sortOut>>();
  return (contents: Contents) => entryOf(sorted, contents, () => sortOut(contents, exclusion));
}

export function refuseIfEmpty(label: string, values: Sought[], leftOut: string[]) {
  if (!values.length) fail('bad-input', `${label} would be empty, as it leaves out ${leftOut.join(', ') || 'all'}.`);
}

// The hosts that an export has only as URLs. A hunt seeks them, and a blocklist offers to add them.

/** Not a shared, popular or muted host, nor one of the user's own: most who go there are not going to the URL. */
export const withUrlHosts = (contents: Contents): Promise<Contents> =>
  matching(async (matcher) => {
    const values = contents.items.map(({ indicator }) => indicator);
    const given = new Set(values.map(({ value }) => value));
    const urls = values.filter(({ type, value }) => type === 'url' && !isGateway(value));
    const hosts = new Map(urls.map((url) => subjectOf(withHost(url))).map((host) => [host.value, host]));
    const isOwn = ownTest(matcher.settings);
    const urlHosts = await mapInBatches([...hosts.values()], async (batch) => {
      const assessments = await matcher.assess(batch.map((indicator) => ({ indicator })));
      return batch.filter(
        (host, at) =>
          !given.has(host.value) &&
          assessments[at]?.status !== 'muted' &&
          !serviceOf(host, ownerOf(host), false) &&
          !isOwn(host),
      );
    });
    return { ...contents, urlHosts };
  });
