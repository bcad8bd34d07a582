// What the hosts of a case or a run have in common, as an export has it.

import { inSlices } from '../base/slices';
import { loadStandings } from '../cases/standings';
import { overlapsWithin, type Profile } from '../evidence/analysis/overlaps';
import { sharingWithin } from '../evidence/analysis/sharers';
import { canonicalHost } from '../indicators/canonical';
import { matching } from '../matching/matcher';
import { withholder } from '../platform/settings/never-send';
import { loadSettings } from '../platform/settings/store';

/** Neither the `unticked` values nor an address that is never sent may come back as what is shared. */
export async function sharingAmong(profiles: Profile[], unticked?: Set<string>) {
  const hosts = profiles.map(({ subject }) => subject);
  const standings = await matching((matcher) => loadStandings(matcher, hosts));
  const withheld = withholder(await loadSettings());
  const overlaps = overlapsWithin(profiles).filter(({ kind, value }) => {
    const address = kind === 'address' && canonicalHost(value);
    return !unticked?.has(value) && !(address && withheld(address));
  });
  return { standings, overlaps, findings: await inSlices(sharingWithin(overlaps, standings)) };
}
