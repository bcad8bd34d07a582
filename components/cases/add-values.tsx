import { Plus } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { counted, someOf } from '@/utils/base/wording';
import type { Case } from '@/utils/cases/store';
import { defang } from '@/utils/indicators/defang';
import { readValues, type Value } from '@/utils/matching/query';
import { isMeantThoughMuted, isMutedOnlyByHost } from '@/utils/matching/shared-hosts';
import { Button } from '../ui/buttons';
import { Checkbox } from '../ui/fields';
import { Menu } from '../ui/menu';
import { FailureNotice } from '../ui/notice';
import { useUndoable } from '../ui/undo';
import { addWithUndo } from '../values/add-to-case';
import { useMatching, useWorkspace } from '../workspace/workspace';

function PasteBox({ to, onDone }: { to: Case; onDone: () => void }) {
  const perform = useUndoable();
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState('');
  const [takesAll, setTakesAll] = useState(false);
  const { value: all = [], failure, isLoading } = useMatching((matcher) => readValues(matcher, text), [text]);
  // A muted value starts unticked in the case too, but there nothing would hold back a link to a popular site.
  const isGiven = (value: Value) =>
    all.length === 1 || (!value.grounds?.reason && (!isMutedOnlyByHost(value) || isMeantThoughMuted(value)));
  const others = all.filter((value) => !isGiven(value));
  const found = takesAll ? all : all.filter(isGiven);
  useEffect(() => box.current?.focus(), []);

  function add() {
    onDone();
    const indicators = found.map(({ indicator }) => indicator);
    void perform(() => addWithUndo(to, indicators));
  }

  return (
    <>
      <textarea
        ref={box}
        class="mono"
        aria-label="Values to add"
        placeholder="Paste indicators or any text, defanged or not"
        rows={5}
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <FailureNotice failure={failure} />
      {others.length > 0 && (
        <Checkbox value={takesAll} onChange={setTakesAll}>
          <span class="small">
            Also add {counted(others.length, 'value')} that the text does not give as an indicator:{' '}
            {someOf(others.map(({ indicator }) => defang(indicator)))}
          </span>
        </Checkbox>
      )}
      <Button primary disabled={isLoading || found.length === 0} onClick={add}>
        Add {counted(found.length, 'value')}
      </Button>
    </>
  );
}

export function AddValues({ to }: { to: Case }) {
  const { isOnDisk } = useWorkspace().history;
  return (
    <Menu
      label="Paste values"
      opener={(opens) => (
        <Button icon={Plus} aria-label="Add values" disabled={!isOnDisk} {...opens}>
          Add
        </Button>
      )}
    >
      {(close) => <PasteBox to={to} onDone={close} />}
    </Menu>
  );
}
