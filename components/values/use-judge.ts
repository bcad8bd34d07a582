import { counted } from '@/utils/base/wording';
import { VERDICT_LABELS, type VerdictKind } from '@/utils/formats/verdict';
import { defangValue } from '@/utils/indicators/defang';
import { judge, MUTE_LIST_IS_LOCKED } from '@/utils/matching/records/judge';
import { useUndoable } from '../ui/undo';
import { useLock } from '../workspace/locks';
import { useWorkspace } from '../workspace/workspace';

export const nameValues = ([only, ...more]: string[]) =>
  only && !more.length ? defangValue(only) : counted(only ? more.length + 1 : 0, 'value');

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
    give: (values: string[], kind: VerdictKind | undefined, note?: string) =>
      perform(async () => {
        const what = nameValues(values);
        const said = kind ? VERDICT_LABELS[kind] : 'No verdict';
        const text = note ? `${said}, with a note: ${what}` : `${said}${kind ? ':' : ' on'} ${what}`;
        return { text, undo: await judge(values, kind, note) };
      }),
  };
}
