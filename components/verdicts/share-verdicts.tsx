import { Download, Share2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { counted } from '@/utils/base/wording';
import { writeVerdictFile } from '@/utils/export/verdicts';
import type { Verdict } from '@/utils/formats/verdict';
import { Button } from '../ui/buttons';
import { download } from '../ui/download';
import { Checkbox } from '../ui/fields';
import { Menu } from '../ui/menu';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-loaded';
import { UnsignedHint } from '../values/notices';
import { useWorkspace } from '../workspace/workspace';

function Choices({ verdicts, onSaved }: { verdicts: Verdict[]; onSaved: () => void }) {
  const { isOnDisk } = useWorkspace().history;
  const [withNotes, setWithNotes] = useState(isOnDisk);
  const [withLists, setWithLists] = useState(false);
  const { run, isBusy, failure } = useAction();
  const inLists = verdicts.filter(({ list }) => list).length;

  async function save() {
    download('verdicts', 'json', await writeVerdictFile({ withLists, withNotes }));
    onSaved();
  }

  return (
    <>
      <p>
        One file with {counted(verdicts.length - (withLists ? 0 : inLists), 'verdict')} and their authors. A colleague
        opens it under Verdicts. Put it on a server, and the team can subscribe to its address in the options.
      </p>
      <UnsignedHint />
      <Checkbox value={withNotes} disabled={!isOnDisk} onChange={setWithNotes}>
        Include each author's notes
      </Checkbox>
      {inLists > 0 && (
        <Checkbox value={withLists} onChange={setWithLists}>
          Include {counted(inLists, 'verdict')} from your private lists
        </Checkbox>
      )}
      <Button primary icon={Download} disabled={isBusy} onClick={() => run(save)}>
        Download the verdicts
      </Button>
      <FailureNotice failure={failure} />
    </>
  );
}

export const ShareVerdicts = ({ verdicts }: { verdicts: Verdict[] }) => (
  <Menu
    label="Share verdicts"
    opener={(opens) => (
      <Button icon={Share2} {...opens}>
        Share
      </Button>
    )}
  >
    {(close) => <Choices verdicts={verdicts} onSaved={close} />}
  </Menu>
);
