// The hosts that an export has only as URLs. A hunt seeks them, and a blocklist offers to add them.

import { mapInBatches } from '../base/slices';
import { subjectOf, withHost } from '../indicators/canonical';
import { isGateway } from '../indicators/gateways';
import { ownerOf } from '../indicators/links';
import { matching } from '../matching/matcher';
import { serviceOf } from '../matching/shared-hosts';
import { ownTest } from '../platform/settings/never-send';
import type { Contents } from './dossier';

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
