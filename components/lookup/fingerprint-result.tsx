import type { Fingerprint } from '@/utils/indicators/fingerprint';
import { isFingerprint, TRAIT_LABELS } from '@/utils/providers/sections/traits';
import { CopyButton } from '../ui/buttons';
import { Notice } from '../ui/notice';
import { HoldersSection } from './holders';
import { useHolders } from './use-holders';

/** For a fingerprint that is no indicator: a JARM, a JA4X, or an SSH key as ssh-keygen spells it. */
export function FingerprintResult({ fingerprint }: { fingerprint: Fingerprint }) {
  const { value, kinds, spelling = value } = fingerprint;
  const holders = useHolders(fingerprint);
  return (
    <>
      <div class="stack tight">
        <h2 class="subject">{spelling}</h2>
        <div class="line">
          <div class="line grow">
            {kinds.map((kind) => (
              <span key={kind} class="tag">
                {TRAIT_LABELS[kind]}
              </span>
            ))}
          </div>
          <CopyButton text={() => spelling} />
        </div>
      </div>
      <p class="soft small">The service cannot be asked about a fingerprint, so nothing was sent.</p>
      {isFingerprint(value) ? (
        <HoldersSection holders={holders} ticking="always" />
      ) : (
        <Notice>All zeros means that no fingerprint could be taken, so hosts are not compared by it.</Notice>
      )}
    </>
  );
}
