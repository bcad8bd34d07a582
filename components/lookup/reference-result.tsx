import type { Reference } from '@/utils/indicators/references';
import { CopyButton, OutsideLink } from '../ui/buttons';
import { ReferenceList } from '../values/reference-list';

function Single({ id, kind, href }: Reference) {
  return (
    <>
      <h2 class="subject">{id}</h2>
      <div class="line">
        <span class="tag">{kind}</span>
        <span class="grow">
          <OutsideLink href={href}>Open at {new URL(href).hostname}</OutsideLink>
        </span>
        <CopyButton text={() => id} />
      </div>
    </>
  );
}

/** The answer for a text that has CVE or ATT&CK ids and no indicator. */
export function ReferenceResult({ references }: { references: Reference[] }) {
  const [first, second] = references;
  return (
    <div class="stack tight">
      {first && !second ? <Single {...first} /> : <ReferenceList references={references} isOpen />}
      <p class="soft small">An id is not an indicator, so it is neither matched nor sent.</p>
    </div>
  );
}
