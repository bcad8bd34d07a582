import { ChevronRight } from 'lucide-preact';
import { type Finding, isGrave } from '@/utils/evidence/analysis/finding';
import { Time } from '../ui/time';
import { Defanged } from '../values/defanged';

interface Props {
  findings: Finding[];
  onEvidence: (finding: Finding) => void;
}

function toneOf(finding: Finding) {
  if (finding.isListing) return 'known';
  return isGrave(finding) ? 'grave' : 'hint';
}

export function FindingRows({ label, findings, onEvidence }: Props & { label: string }) {
  if (findings.length === 0) return null;
  return (
    <ul class="stack tight" aria-label={label}>
      {findings.map((finding) => (
        <li key={finding.text}>
          <button type="button" class={`finding ${toneOf(finding)}`} onClick={() => onEvidence(finding)}>
            <span class="grow">
              <Defanged text={finding.text} />{' '}
              {!finding.sharesWith && (
                <span class="soft small">{finding.at ? <Time at={finding.at} /> : 'undated'}</span>
              )}
            </span>
            <ChevronRight size={14} />
          </button>
        </li>
      ))}
    </ul>
  );
}

/** Shared hosting has neighbours, so what was seen on a name is kept apart from what was seen on its addresses. */
export function FindingsList({ findings, onEvidence }: Props) {
  const own = findings.filter(({ isIndirect }) => !isIndirect);
  const hints = own.filter((finding) => !isGrave(finding));
  const indirect = findings.filter(({ isIndirect }) => isIndirect);
  return (
    <>
      <FindingRows label="Grave findings" findings={own.filter(isGrave)} onEvidence={onEvidence} />
      {hints.length > 0 && (
        <>
          <h3 class="small">
            Hints <span class="soft aside">which benign hosts give too</span>
          </h3>
          <FindingRows label="Hints" findings={hints} onEvidence={onEvidence} />
        </>
      )}
      {indirect.length > 0 && (
        <>
          <h3 class="small">
            On addresses it used <span class="soft aside">which may be a neighbour's doing</span>
          </h3>
          <FindingRows label="On addresses it used" findings={indirect} onEvidence={onEvidence} />
        </>
      )}
    </>
  );
}
