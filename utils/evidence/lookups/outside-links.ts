import { subjectOf, withHost } from '../../indicators/canonical';
import { type Indicator, isHash } from '../../indicators/indicator';
import { linksFor } from '../../platform/settings/link-templates';
import { mayCarryWithheld, withholder } from '../../platform/settings/never-send';
import { loadPolicy } from '../../platform/settings/policy';
import type { Settings } from '../../platform/settings/schema';
import { loadSettings } from '../../platform/settings/store';

/** Links to other tools. Following one sends the value, so there are none for what is never sent. */
export async function outsideLinks(indicator: Indicator, settings: Settings) {
  const withheld = withholder(settings);
  const subject = subjectOf(withHost(indicator));
  if (!isHash(subject) && withheld(subject)) return [];
  const links = await linksFor(subject, settings.links);
  if (subject === indicator) return links;
  if (mayCarryWithheld(indicator.value, settings)) return links;
  const label = indicator.type === 'url' ? 'URL' : 'e-mail';
  return [
    ...links,
    ...(await linksFor(indicator, settings.links)).map((link) => ({ ...link, name: `${link.name} (${label})` })),
  ];
}

/** By the settings in force. None is offered before it is known what a policy withholds. */
export const offeredLinks = async (indicator: Indicator) =>
  (await loadPolicy()).isUnknown ? [] : outsideLinks(indicator, await loadSettings());
