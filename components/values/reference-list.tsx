import { groupBy } from '@/utils/base/maps';
import { counted, formatCount, joinParts } from '@/utils/base/wording';
import type { Reference } from '@/utils/indicators/references';
import { CopyButton, OutsideLink } from '../ui/buttons';
import './references.css';

/** More than this would push the indicators down, so they start folded. */
const FEW = 6;
const MOST_SHOWN = 500;

function Catalogue({ name, references }: { name: string; references: Reference[] }) {
  return (
    <div class="line top">
      <ul class="grow" aria-label={`${name} ids`}>
        {references.slice(0, MOST_SHOWN).map(({ id, kind, href }) => (
          <li key={id} class="mono" title={kind}>
            <OutsideLink href={href}>{id}</OutsideLink>
          </li>
        ))}
        {references.length > MOST_SHOWN && <li class="soft">and {formatCount(references.length - MOST_SHOWN)} more</li>}
      </ul>
      <CopyButton label={`Copy the ${name} ids`} text={() => references.map(({ id }) => id).join('\n')} />
    </div>
  );
}

/** CVE and ATT&CK ids, each a link to its owner's page. */
export function ReferenceList({ references, isOpen }: { references: Reference[]; isOpen?: boolean }) {
  if (!references.length) return null;
  const catalogues = [...groupBy(references, ({ catalogue }) => catalogue)].sort(([a], [b]) => b.localeCompare(a));
  return (
    <details class="references small" aria-label="CVE and ATT&CK ids" open={isOpen || references.length <= FEW}>
      <summary>{joinParts(...catalogues.map(([name, own]) => counted(own.length, `${name} id`)))}</summary>
      <div>
        {catalogues.map(([name, own]) => (
          <Catalogue key={name} name={name} references={own} />
        ))}
      </div>
    </details>
  );
}
