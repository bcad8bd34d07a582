// The Benign verdicts as a list, which is also where one is given on a pattern such as `*.name`.

import { X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { fail } from '@/utils/base/failure';
import { someOf } from '@/utils/base/wording';
import { isAlarming } from '@/utils/formats/verdict';
import { defangText } from '@/utils/indicators/defang';
import { parsePattern } from '@/utils/indicators/patterns';
import { filterText } from '@/utils/indicators/refang';
import { loadRecords, loadVerdicts, verdictChanges, verdictIn } from '@/utils/matching/records/store';
import { readPatterns } from '@/utils/platform/settings/as-text';
import { Button, firstClickOnly, IconButton } from '../ui/buttons';
import { TextArea } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { useAction, useLoaded } from '../ui/use-loaded';
import { ShortList } from '../ui/virtual-list';
import { useJudge } from '../values/verdict-picker';
import { useLock, useWorkspace } from '../workspace/workspace';

const HINT = 'Marks each as Benign: any indicator, *.domain for a domain and all under it, or a CIDR range.';

const readEntry = (text: string) =>
  parsePattern(text) ??
  fail('bad-input', `"${text}" is not an indicator, a *.domain or a CIDR range. Nothing was muted.`);

/** Nobody would notice such a value in a long list, and muting it would replace its verdict. */
async function refuseAlarming(entries: string[]) {
  const standing = (await loadRecords(entries)).flatMap((record) => (record && verdictIn(record)) ?? []);
  const names = someOf(standing.filter(({ kind }) => isAlarming(kind)).map(({ value }) => defangText(value)));
  if (names) fail('bad-input', `Nothing was muted. First take back Malicious or Suspicious on ${names}.`);
}

async function loadBenign() {
  const benign = (await loadVerdicts()).filter(({ kind }) => kind === 'benign');
  return benign.sort((a, b) => (b.at ?? 0) - (a.at ?? 0)).map(({ value }) => value);
}

export function MuteList() {
  const { allowlist } = useWorkspace().policy.values;
  const { disabled, hint } = useLock()('allowlist', HINT);
  const { give } = useJudge();
  const { run, failure } = useAction();
  const [text, setText] = useState('');
  const own = useLoaded(loadBenign, [], [verdictChanges]).value;
  // What is typed also narrows the list, which shows whether it is there already.
  const needle = filterText(text.includes('\n') ? '' : text);
  const shown = (allowlist ?? own ?? []).filter((entry) => entry.toLowerCase().includes(needle));
  async function mute() {
    const entries = readPatterns(text).map(readEntry);
    await refuseAlarming(entries);
    await give(entries, 'benign');
    setText('');
  }
  return (
    <div class="stack">
      <TextArea
        label="Mute list (allowlist)"
        hint={hint}
        disabled={disabled}
        placeholder={'example.com\n*.example.org\n192.0.2.0/24'}
        value={text}
        onChange={setText}
      />
      <div>
        <Button disabled={disabled || !text.trim()} onClick={() => run(mute)}>
          Mute
        </Button>
      </div>
      <FailureNotice failure={failure} />
      <section aria-label="Muted values">
        <ShortList label="Muted" items={shown} rowHeight={33}>
          {(entry) => (
            <div class="row line">
              <span class="mono grow clip">{defangText(entry)}</span>
              {!disabled && (
                <IconButton
                  icon={X}
                  label={`Unmute ${defangText(entry)}`}
                  onClick={firstClickOnly(() => give([entry], undefined))}
                />
              )}
            </div>
          )}
        </ShortList>
      </section>
    </div>
  );
}
