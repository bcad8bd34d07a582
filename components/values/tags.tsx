import { joinParts } from '@/utils/base/wording';
import type { Standing } from '@/utils/evidence/analysis/sharers';
import { VERDICT_LABELS, type Verdict, type VerdictKind, whereGiven, whoSaidWhat } from '@/utils/formats/verdict';
import { STATUS_LABELS } from '@/utils/matching/assessment';
import { isListed } from '@/utils/matching/candidates';
import { type Muting, whyMuted } from '@/utils/matching/muting';

const VERDICT_TONES: Record<VerdictKind, string> = { malicious: 'known', suspicious: 'warning', benign: '' };

/** A colleague's verdict never shows without its author, and neither does a side of a disagreement. */
export const isSignedInTag = ({ isColleagues, dissent }: Verdict) => Boolean(isColleagues || dissent);

const VerdictTags = ({ verdict }: { verdict: Verdict }) => (
  <>
    <span
      class={`tag clip ${VERDICT_TONES[verdict.kind]}`}
      title={joinParts(whoSaidWhat(verdict), whereGiven(verdict))}
    >
      {isSignedInTag(verdict) ? whoSaidWhat(verdict) : VERDICT_LABELS[verdict.kind]}
    </span>
    {verdict.dissent?.map((other, at) => (
      <span
        key={at}
        class={`tag clip set-aside ${VERDICT_TONES[other.kind]}`}
        title={joinParts(whoSaidWhat(other), other.list, 'not applied')}
      >
        {whoSaidWhat(other)}
      </span>
    ))}
  </>
);

/** It says what the value is, such as "URL shortener", since only an analyst or a list calls one benign. */
const MutingTag = ({ muting }: { muting: Muting }) => (
  <span class="tag" title={`${whyMuted(muting)}. It is not highlighted or counted.`}>
    {muting.listName ? 'Benign list' : muting.why}
  </span>
);

/** A value that nothing lists has no tag. Malicious stands for listed, and the other verdicts show beside a listing. */
export function StatusTag({ of }: { of?: Standing }) {
  if (!of) return null;
  const { status, verdict, muting } = of;
  const showsListed = verdict?.kind === 'benign' ? isListed(of) : status === 'known' && verdict?.kind !== 'malicious';
  return (
    <>
      {showsListed && <span class="tag known">{STATUS_LABELS.known}</span>}
      {status === 'related' && (
        <span class="tag accent" title="A URL on this host is listed.">
          {STATUS_LABELS.related}
        </span>
      )}
      {muting && verdict?.kind !== 'benign' && <MutingTag muting={muting} />}
      {of.wasListed && status !== 'known' && (
        <span
          class="tag warning"
          title="It was listed when it was added to a case. None of your sources lists it today."
        >
          Listed earlier
        </span>
      )}
      {verdict && <VerdictTags verdict={verdict} />}
    </>
  );
}

export const SampleTag = ({ sample }: { sample?: boolean }) =>
  sample ? (
    <span class="tag warning">
      Sample<span class="dispensable"> data</span>
    </span>
  ) : null;
