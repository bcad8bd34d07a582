import { isOwnVerdict, VERDICT_KINDS, VERDICT_LABELS, type Verdict, type VerdictKind } from '@/utils/formats/verdict';
import { defangText } from '@/utils/indicators/defang';
import type { Assessed } from '@/utils/matching/candidates';
import { whereGiven } from '@/utils/matching/records/wording';
import { firstClickOnly } from '../ui/buttons';
import { Time } from '../ui/time';
import { useJudge } from './use-judge';
import './verdicts.css';

const MEANINGS: Record<VerdictKind, string> = {
  malicious: 'Count it as known, by you',
  suspicious: 'Tag it, and leave its status as it is',
  benign: 'Mute it: do not highlight or count it',
};

function Given({ verdict }: { verdict: Verdict }) {
  const where = whereGiven(verdict);
  return (
    <p class="soft small">
      {VERDICT_LABELS[verdict.kind]}, by you
      {verdict.at !== undefined && (
        <>
          {' '}
          <Time at={verdict.at} />
        </>
      )}
      {where && ` · ${where}`}
    </p>
  );
}

/** Gives a value a verdict. Pressing the one that it has takes that back. */
export function VerdictPicker({ value: { indicator, verdict } }: { value: Assessed }) {
  const { give, lift, obstacleTo } = useJudge();
  // A wider mute entry can be lifted from any value under it. A wider Malicious is taken back only where it was given.
  const widerEntry = verdict?.reason === 'entry' ? verdict.value : undefined;
  const pressed = verdict && (widerEntry || isOwnVerdict(verdict)) ? verdict.kind : undefined;

  function choose(kind: VerdictKind) {
    if (kind !== pressed) return give([indicator], kind);
    return widerEntry ? lift(widerEntry) : give([indicator], undefined);
  }

  const takingBack = widerEntry ? `Take ${defangText(widerEntry)} off your mute list` : 'Take this verdict back';
  return (
    <fieldset class="stack tight verdict" aria-label="Your verdict">
      <div class="segments">
        {VERDICT_KINDS.map((kind) => (
          <button
            key={kind}
            type="button"
            class={kind}
            aria-pressed={kind === pressed}
            disabled={Boolean(obstacleTo(kind))}
            title={obstacleTo(kind) ?? (kind === pressed ? takingBack : MEANINGS[kind])}
            onClick={firstClickOnly(() => choose(kind))}
          >
            {VERDICT_LABELS[kind]}
          </button>
        ))}
      </div>
      {verdict && <Given verdict={verdict} />}
    </fieldset>
  );
}
