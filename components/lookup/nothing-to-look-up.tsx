import { SearchX } from 'lucide-preact';
import type { JSX } from 'preact';
import { type Fingerprint, fingerprintIn } from '@/utils/indicators/fingerprint';
import { type Reference, referencesIn } from '@/utils/indicators/references';
import { CopyButton, OutsideLink } from '../ui/buttons';
import { Empty } from '../ui/notice';
import { useLoaded } from '../ui/use-loaded';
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
function ReferenceResult({ references }: { references: Reference[] }) {
  const [first, second] = references;
  return (
    <div class="stack tight">
      {first && !second ? <Single {...first} /> : <ReferenceList references={references} isOpen />}
      <p class="soft small">An id is not an indicator, so it is neither matched nor sent.</p>
    </div>
  );
}

interface Props {
  text?: string;
  /** The caller's, so that the popup need not load the panel's list and its exports. */
  children?: (fingerprint: Fingerprint) => JSX.Element;
}

/** For a text with no indicator in it, which may yet have CVE or ATT&CK ids, or be a fingerprint of stored lookups. */
export function NothingToLookUp({ text = '', children }: Props) {
  const { value: fingerprint, isLoading } = useLoaded(() => fingerprintIn(text), [text]);
  if (isLoading) return null;
  if (fingerprint && children) return children(fingerprint);
  const references = referencesIn(text);
  if (references.length) return <ReferenceResult references={references} />;
  return (
    <Empty icon={SearchX} title="No indicator in that text">
      Spoor looks up domains, IP addresses, URLs, e-mail addresses and hashes, defanged or not. A certificate's hash, an
      SSH key, a JARM or a JA4X finds the stored lookups that have it.
    </Empty>
  );
}
