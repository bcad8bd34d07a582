import { roleOfPlace } from '../../../indicators/context/labels';
import type { Label } from '../cells';

/** Whether a name such as `References` or `Allowlist` speaks for all that is under it. */
export const speaksForAll = (name: string) => roleOfPlace(['', name]) !== undefined;

/** `Column "URL"` under such a name is another label than `Column "URL"` elsewhere in the file. */
export function labelWithin(label: Label, outer = ''): Label {
  if (!speaksForAll(outer)) return label;
  return { ...label, title: `${label.title} in "${outer}"`, names: [label.names[0] ?? '', outer] };
}
