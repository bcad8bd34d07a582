import { FORMATS } from '../../../utils/export/formats';
import { parseListed } from '../../../utils/indicators/listed';

export const indicatorOf = (value) => parseListed(value).indicator;

/** A known value gets one listing, with the members of `listing`. */
export function item(value, status, { listing, ...more } = {}) {
  const indicator = indicatorOf(value);
  const listings = status === 'known' ? [{ indicator, reason: 'exact', source: { name: 'Feed' }, ...listing }] : [];
  return { indicator, status, listings, ...more };
}

export const dossier = (items, more) => ({
  title: 'A case',
  at: Date.UTC(2026, 1, 1),
  tlp: 'amber',
  coverage: 'Not in the feed.',
  items,
  ...more,
});

export const formatOf = (label) => FORMATS.find((format) => format.label === label);

export const written = (label, contents) => formatOf(label).write(contents);

/** What an item has once the service was asked. `failed` is the message of a failure. */
export const asked = (answer, failed) => ({
  answers: [{ provider: 'service', answer, failure: failed && { kind: 'server-error', message: failed } }],
});
