import { counted, joinParts } from '@/utils/base/wording';
import {
  isOwnVerdict,
  VERDICT_KINDS,
  VERDICT_LABELS,
  type Verdict,
  type VerdictKind,
  whereGiven,
  whoSaidWhat,
} from '@/utils/formats/verdict';
import { defangText, defangValue } from '@/utils/indicators/defang';
import type { Assessed } from '@/utils/matching/candidates';
import { BENIGN_IS_LOCKED, judge } from '@/utils/matching/records/judge';
import { firstClickOnly } from '../ui/buttons';
import { Time } from '../ui/time';
import { useUndoable } from '../ui/undo';
import { useLock, useWorkspace } from '../workspace/workspace';
import './verdicts.css';
import { dissentIn } from '@/utils/matching/records/store';
import { useRecord } from './notes';

export const nameValues = ([only, ...more]: string[]) =>
  only && !more.length ? defangValue(only) : counted(only ? more.length + 1 : 0, 'value');

/** Gives verdicts, with Undo. With no kind, `give` takes them back. `name` stands for the value in Undo's words. */
export function useJudge(name?: string) {
  const { history } = useWorkspace();
  const isBenignLocked = useLock()('allowlist').disabled;
  const perform = useUndoable();
  return {
    /** Why this verdict cannot be given here, if it cannot. */
    obstacleTo(kind: VerdictKind | undefined) {
      if (!history.isOnDisk) return 'Not stored from a private window';
      if (kind === 'benign' && isBenignLocked) return BENIGN_IS_LOCKED;
    },
    give: (values: string[], kind: VerdictKind | undefined, note?: string) =>
      perform(async () => {
        const what = name ?? nameValues(values);
        const said = kind ? VERDICT_LABELS[kind] : 'No verdict';
        const text = note ? `${said}, with a note: ${what}` : `${said}${kind ? ':' : ' on'} ${what}`;
        return { text, undo: await judge(values, kind, note) };
      }),
  };
}

const MEANINGS: Record<VerdictKind, string> = {
  malicious: 'Count it as listed',
  suspicious: 'Tag it, and leave its status as it is',
  benign: 'Do not highlight or count it',
};

function Given({ verdict, isSetAside }: { verdict: Verdict; isSetAside?: boolean }) {
  const where = joinParts(verdict.list && `in ${verdict.list}`, isSetAside ? 'not applied' : whereGiven(verdict));
  return (
    <p class="soft small">
      {whoSaidWhat(verdict)}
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

interface Props {
  value: Pick<Assessed, 'indicator' | 'verdict'>;
  name?: string;
}

/** Gives a value a verdict. Pressing the one that it has takes that back. */
export function VerdictPicker({ value: { indicator, verdict }, name }: Props) {
  const { give, obstacleTo } = useJudge(name);
  const record = useRecord(indicator.value);
  // A wider Benign can be taken back from any value under it. A wider Malicious is taken back only where it was given.
  const widerEntry = verdict?.reason === 'entry' ? verdict.value : undefined;
  // A list's verdict cannot be taken back, only overruled.
  const pressed = verdict && !verdict.list && (widerEntry || isOwnVerdict(verdict)) ? verdict.kind : undefined;

  const others = [
    ...(verdict && !isOwnVerdict(verdict) ? (verdict.dissent ?? []) : []),
    ...(record ? dissentIn(record) : []),
  ];

  const choose = (kind: VerdictKind) =>
    kind === pressed ? give([widerEntry ?? indicator.value], undefined) : give([indicator.value], kind);
  const takingBack = widerEntry ? `Take back Benign on ${defangText(widerEntry)}` : 'Take this verdict back';
  return (
    <fieldset class="verdict" aria-label="Your verdict">
      <span class="soft small" aria-hidden="true">
        Your verdict
      </span>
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
      {others.map((other, at) => (
        <Given key={at} verdict={other} isSetAside />
      ))}
    </fieldset>
  );
}
