import { Download } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { counted, someOf } from '@/utils/base/wording';
import { describeCaseFile, writeCaseFile } from '@/utils/cases/files/save';
import { caseStore } from '@/utils/cases/store';
import { tlpLabel } from '@/utils/platform/settings/schema';
import { Button } from '../ui/buttons';
import { download } from '../ui/download';
import { Checkbox } from '../ui/fields';
import { Menu } from '../ui/menu';
import { FailureNotice, Loading } from '../ui/notice';
import { useAction, useLoaded } from '../ui/use-loaded';
import { UnsignedHint } from '../values/notices';
import './case-file.css';

function SaveChoices({ caseId, onSaved }: { caseId: string; onSaved: () => void }) {
  const { value: holds, failure: unread } = useLoaded(() => describeCaseFile(caseId), [caseId]);
  const [withPrivateLists, setWithPrivateLists] = useState(false);
  const [withRed, setWithRed] = useState(false);
  const { run, isBusy, failure } = useAction();

  async function save() {
    const file = await writeCaseFile(caseId, { withPrivateLists, withRed });
    download(`case ${(await caseStore.get(caseId))?.name}`, 'case.json', file);
    onSaved();
  }

  if (!holds) return unread ? <FailureNotice failure={unread} /> : <Loading>Reading the case…</Loading>;
  return (
    <div class="stack case-file">
      <p>
        A colleague's Spoor opens this file with no key. It has {counted(holds.values, 'value')}, with{' '}
        {counted(holds.verdicts, 'verdict')} and {counted(holds.notes, 'note')} on them, and{' '}
        {counted(holds.results - (withRed ? 0 : holds.redResults), 'result')}.
      </p>
      <p class="soft small">
        It also has the case's note, the title and address of each page or file that a value came from, and what listed
        each value when you added it, but no later listing. Your keys are never in it.
      </p>
      <UnsignedHint />
      {holds.mails > 0 && (
        <p class="soft small">
          It has the subject, senders and other facts of {counted(holds.mails, 'e-mail')}, but no recipient.
        </p>
      )}
      {holds.tlp && holds.tlp !== 'clear' && (
        <p class="small">Share it as {tlpLabel(holds.tlp)}, since a result in it is marked so.</p>
      )}
      {holds.redResults > 0 && (
        <Checkbox value={withRed} onChange={setWithRed}>
          Include {counted(holds.redResults, 'result')} marked TLP:RED
        </Checkbox>
      )}
      {holds.privateLists.length > 0 && (
        <>
          <Checkbox value={withPrivateLists} onChange={setWithPrivateLists}>
            Include private lists: {someOf(holds.privateLists, holds.privateLists.length)}
          </Checkbox>
          <p class="soft small">
            {withPrivateLists
              ? 'The file will have their names, and what they say of these values.'
              : 'The file will only count their listings, with no name.'}
          </p>
        </>
      )}
      <div>
        <Button primary icon={Download} onClick={() => isBusy || run(save)}>
          Download the case file
        </Button>
      </div>
      {isBusy && <Loading>Writing…</Loading>}
      <FailureNotice failure={failure} />
    </div>
  );
}

/** Says what the file will hold before it is written. */
export const SaveCaseFile = ({ caseId }: { caseId: string }) => (
  <Menu
    label="Case file"
    opener={(attributes) => (
      <Button icon={Download} {...attributes}>
        Case file
      </Button>
    )}
  >
    {(close) => <SaveChoices caseId={caseId} onSaved={close} />}
  </Menu>
);
