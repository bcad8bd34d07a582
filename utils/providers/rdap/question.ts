// What a registry would be asked about a host, and whether that may leave the browser.

import { getDomain } from 'tldts';
import { registrableDomain } from '../../indicators/canonical';
import { blockOf, indicatorOf } from '../../indicators/cidr';
import { type Indicator, isAddress } from '../../indicators/indicator';
import { nameAndParents } from '../../indicators/patterns';
import { HARMLESS_NAMES } from '../../matching/harmless-names';
import { withholder } from '../../platform/settings/never-send';
import type { Settings } from '../../platform/settings/schema';
import type { Question } from './registration';

const SHARED_CATEGORIES = /hosting|dynamic dns/i;

/** Whether the host lies in a zone of `name` in which anyone can get a name of their own. */
function isTenant(host: string, name: string) {
  if (registrableDomain(host) !== name) return true;
  // The public suffix list lacks many shared hosts. A name that is itself built in is the provider's own.
  if (HARMLESS_NAMES.has(host.replace(/^www\./, ''))) return false;
  return nameAndParents(host).some((parent) => SHARED_CATEGORIES.test(HARMLESS_NAMES.get(parent) ?? ''));
}

/** Nothing for what no registry knows of, such as a hash. */
export function questionOn(host: Indicator): Question | undefined {
  if (isAddress(host)) {
    // `::ffff:192.0.2.1` is registered as the IPv4 address that it spells.
    const block = blockOf(host.value);
    return { kind: block.family, name: indicatorOf(block).value, relation: 'itself' };
  }
  if (host.type !== 'domain') return;
  const name = getDomain(host.value, { extractHostname: false, validateHostname: false }) ?? host.value;
  if (name === host.value) return { kind: 'domain', name, relation: 'itself' };
  return { kind: 'domain', name, relation: isTenant(host.value, name) ? 'shared-host' : 'parent' };
}

/** Why no registry may be asked, or nothing if one may. A parent would give away most of a never-send name. */
export function whyWithheld(host: Indicator, { kind, name }: Question, settings: Pick<Settings, 'neverSend'>) {
  const withheld = withholder(settings);
  const reason = withheld(host) ?? withheld({ type: kind, value: name });
  if (reason) return reason;
  const isParent = kind === 'domain' && settings.neverSend.some((entry) => entry.endsWith(`.${name}`));
  return isParent ? 'A name under this domain is on your never-send list, so no registry is asked.' : undefined;
}
