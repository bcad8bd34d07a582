// The TLP markings of STIX. Every member of one is fixed by OASIS, so that all tools recognise it.

import type { Tlp } from '../platform/settings/schema';

/** The four of the specification. It predates TLP 2.0, in which WHITE became CLEAR. */
const SPECIFIED = {
  clear: ['white', '613f2e26-407d-48c7-9eca-b8e91df99dc9'],
  green: ['green', '34098fce-860f-48ae-8e50-ebd3cc5e41da'],
  amber: ['amber', 'f88d31f6-486f-44da-b317-01333bde0b82'],
  red: ['red', '5e57c739-391a-4eb3-b6be-7d15ca92d5ed'],
} as const;

/** Only the TLP 2.0 extension has this one. */
const AMBER_STRICT = {
  type: 'marking-definition',
  spec_version: '2.1',
  id: 'marking-definition--939a9414-2ddd-4d32-a0cd-375ea402b003',
  created: '2022-10-01T00:00:00.000Z',
  name: 'TLP:AMBER+STRICT',
  extensions: {
    'extension-definition--60a3c5c5-0d10-413e-aab3-9e08dde9e88d': {
      extension_type: 'property-extension',
      tlp_2_0: 'amber+strict',
    },
  },
};

export function markingOf(level: Tlp) {
  if (level === 'amber+strict') return AMBER_STRICT;
  const [tlp, id] = SPECIFIED[level];
  return {
    type: 'marking-definition',
    spec_version: '2.1',
    id: `marking-definition--${id}`,
    created: '2017-01-20T00:00:00.000Z',
    definition_type: 'tlp',
    name: `TLP:${tlp.toUpperCase()}`,
    definition: { tlp },
  };
}
