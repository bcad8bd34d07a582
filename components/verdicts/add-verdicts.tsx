// Verdicts on pasted values, which is also where one is given on a pattern such as `*.name`.

import { Plus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { fail } from '@/utils/base/failure';
import { someOf } from '@/utils/base/wording';
import { isAlarming, VERDICT_KINDS, VERDICT_LABELS, type VerdictKind } from '@/utils/formats/verdict';
import { defangText } from '@/utils/indicators/defang';
import { parsePattern } from '@/utils/indicators/patterns';
import { loadSaid } from '@/utils/matching/records/said';
import { verdictIn } from '@/utils/matching/records/store';
import { readEntries } from '@/utils/platform/settings/typed-list';
import { Button } from '../ui/buttons';
import { TextArea } from '../ui/fields';
import { Menu } from '../ui/menu';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-loaded';
import { useJudge } from '../values/verdict-picker';
import { useWorkspace } from '../workspace/workspace';

const readValue = (text: string) =>
  parsePattern(text) ??
  fail('bad-input', `"${text}" is not an indicator, a *.domain or a CIDR range. Nothing was changed.`);

/** Nobody would notice such a value in a long list, and Benign would replace its verdict. */
async function refuseAlarming(values: string[]) {
  const standing = (await loadSaid(values)).flatMap((record) => verdictIn(record) ?? []);
  const names = someOf(standing.filter(({ kind }) => isAlarming(kind)).map(({ value }) => defangText(value)));
  if (names)
    fail('bad-input', `Nothing was changed. These are Malicious or Suspicious, so judge each by itself: ${names}.`);
}

function PasteForm({ onDone }: { onDone: () => void }) {
  const { give, obstacleTo } = useJudge();
  const { run, failure } = useAction();
  const [text, setText] = useState('');
  const entries = readEntries(text);
  async function apply(kind: VerdictKind) {
    const values = entries.map(readValue);
    if (kind === 'benign') await refuseAlarming(values);
    onDone();
    await give(values, kind);
  }
  return (
    <>
      <TextArea
        label="Values to judge"
        hint="One to a line, defanged or not. *.domain stands for a domain and all under it."
        placeholder={'bad.example\n*.example.org\n192.0.2.0/24'}
        rows={5}
        value={text}
        onChange={setText}
      />
      <div class="line verdict-kinds">
        {VERDICT_KINDS.map((kind) => (
          <Button
            key={kind}
            disabled={entries.length === 0 || Boolean(obstacleTo(kind))}
            title={obstacleTo(kind)}
            onClick={() => run(() => apply(kind))}
          >
            {VERDICT_LABELS[kind]}
          </Button>
        ))}
      </div>
      <FailureNotice failure={failure} />
    </>
  );
}

export function AddVerdicts() {
  const { isOnDisk } = useWorkspace().history;
  return (
    <Menu
      label="Add verdicts"
      opener={(opens) => (
        <Button icon={Plus} aria-label="Add verdicts" disabled={!isOnDisk} {...opens}>
          Add
        </Button>
      )}
    >
      {(close) => <PasteForm onDone={close} />}
    </Menu>
  );
}
