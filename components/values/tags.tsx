import { joinParts } from '@/utils/base/wording';
import type { Standing } from '@/utils/evidence/analysis/sharers';
import { VERDICT_LABELS, type Verdict, type VerdictKind, whereGiven, whoSaidWhat } from '@/utils/formats/verdict';
import type { Status } from '@/utils/matching/assessment';
import { useWorkspace } from '../workspace/workspace';
import { useCoverage } from './notices';

export const STATUS_LABELS: Record<Status, string> = {
  known: 'Known',
  related: 'Related',
  muted: 'Muted',
  unlisted: 'Unlisted',
};

const TONES: Partial<Record<Status, string>> = { known: 'known', related: 'accent' };

const VERDICT_TONES: Record<VerdictKind, string> = { malicious: 'known', suspicious: 'warning', benign: '' };

function VerdictTag({ verdict }: { verdict: Verdict }) {
  return (
    <span class={`tag ${VERDICT_TONES[verdict.kind]}`} title={joinParts(whoSaidWhat(verdict), whereGiven(verdict))}>
      {VERDICT_LABELS[verdict.kind]}
    </span>
  );
}

/** Malicious stands for known, and Benign for muted. Suspicious changes no status, so it shows beside one. */
export function StatusTag({ of }: { of?: Pick<Standing, 'status' | 'verdict' | 'wasListed'> }) {
  const { sources } = useWorkspace();
  const coverage = useCoverage();
  if (!of) return null;
  const { status, verdict } = of;
  const isUnlisted = status === 'unlisted';
  const showsEarlier = of.wasListed && status !== 'known';
  // With no source, the view says once that there is nothing to check against.
  const showsUnlisted = !verdict && !showsEarlier && sources.length > 0;
  const showsStatus = isUnlisted ? showsUnlisted : !verdict || verdict.kind === 'suspicious';
  return (
    <>
      {showsStatus && (
        <span class={`tag ${TONES[status] ?? ''}`} title={isUnlisted ? coverage : undefined}>
          {STATUS_LABELS[status]}
        </span>
      )}
      {showsEarlier && (
        <span
          class="tag warning"
          title="It was listed when it was added to a case. None of your sources lists it today."
        >
          Listed earlier
        </span>
      )}
      {verdict && <VerdictTag verdict={verdict} />}
    </>
  );
}

export const SampleTag = ({ sample }: { sample?: boolean }) =>
  sample ? <span class="tag warning">Sample data</span> : null;
