import { Download } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { counted, someOf } from '@/utils/base/wording';
import { restoreBackup } from '@/utils/cases/backup/restore';
import { writeBackup } from '@/utils/cases/backup/write';
import { Button } from '../ui/buttons';
import { download } from '../ui/download';
import { FileInput } from '../ui/fields';
import { FailureNotice, Loading } from '../ui/notice';
import { Section } from '../ui/section';
import { useAction } from '../ui/use-loaded';

export function Backup() {
  const { run, isBusy, failure } = useAction();
  const [summary, setSummary] = useState('');

  async function restore(file: File) {
    setSummary('');
    const { lists, notes, verdicts, overruled, cases } = await restoreBackup(file);
    const parts = [
      'the settings',
      counted(lists, 'list'),
      counted(notes, 'note'),
      verdicts ? counted(verdicts, 'verdict') : undefined,
      cases ? counted(cases, 'case') : undefined,
    ];
    const kept = overruled
      ? ` On ${counted(overruled, 'value')} the backup has another verdict, and the one here stays.`
      : '';
    setSummary(`Restored ${someOf(parts, parts.length)}.${kept}`);
  }

  return (
    <Section title="Backup" id="backup">
      <p class="soft">One file with your settings, lists, notes, verdicts and cases. The key is never in it.</p>
      <div>
        <Button icon={Download} onClick={() => run(async () => download('backup', 'json', await writeBackup()))}>
          Download a backup
        </Button>
      </div>
      <FileInput
        label="Restore a backup"
        hint="It adds to what is here. No list, note, verdict or case is removed."
        onFile={(file) => run(() => restore(file))}
      />
      {isBusy && <Loading>Working…</Loading>}
      <p aria-live="polite">{summary}</p>
      <FailureNotice failure={failure} />
    </Section>
  );
}
