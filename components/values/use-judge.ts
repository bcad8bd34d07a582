import { counted } from '@/utils/base/wording';
import { VERDICT_LABELS, type VerdictKind } from '@/utils/formats/verdict';
import { defang, defangText } from '@/utils/indicators/defang';
import type { Indicator } from '@/utils/indicators/indicator';
import { judge, liftMuteEntry, MUTE_LIST_IS_LOCKED } from '@/utils/matching/records/judge';
import { useUndoable } from '../ui/undo';
import { useLock } from '../workspace/locks';
import { useWorkspace } from '../workspace/workspace';

/** Gives verdicts, with Undo. With no kind, `give` takes them back. */
export function useJudge() {
  const { history } = useWorkspace();
  const isMuteListLocked = useLock()('allowlist').disabled;
  const perform = useUndoable();
  return {
    /** Why this verdict cannot be given here, if it cannot. */
    obstacleTo(kind: VerdictKind | undefined) {
      if (!history.isOnDisk) return 'Not stored from a private window';
      if (kind === 'benign' && isMuteListLocked) return MUTE_LIST_IS_LOCKED;
    },
    give: (indicators: Indicator[], kind: VerdictKind | undefined) =>
      perform(async () => {
        const [only] = indicators.length === 1 ? indicators : [];
        const what = only ? defang(only) : counted(indicators.length, 'value');
        const text = kind ? `${VERDICT_LABELS[kind]}: ${what}` : `No verdict on ${what}`;
        return { text, undo: await judge(indicators, kind) };
      }),
    /** For the entry that makes a value Benign from afar, such as `*.name`. */
    lift: (entry: string) =>
      perform(async () => ({ text: `Unmuted ${defangText(entry)}`, undo: await liftMuteEntry(entry) })),
  };
}
