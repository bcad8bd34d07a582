import { FileSpreadsheet, FileText, FileUp, Mail, ScrollText, ShieldCheck } from 'lucide-preact';
import { DOCUMENT_LIMITS } from '@/utils/reader/limits';
import { Button } from '../ui/buttons';

const KINDS = [
  [FileText, 'Reports', 'PDF'],
  [Mail, 'E-mail', '.eml, .msg'],
  [FileSpreadsheet, 'Office', '.docx, .xlsx'],
  [ScrollText, 'Text', 'Logs, CSV, HTML'],
] as const;

export const Welcome = ({ onChoose }: { onChoose: () => void }) => (
  <>
    <div class="reader-welcome">
      <FileUp size={36} strokeWidth={1.25} />
      <h2>Drop or paste a report or an e-mail</h2>
      <p class="soft">Spoor lists its indicators, and highlights the ones that are listed.</p>
      <Button primary onClick={onChoose}>
        Choose a file
      </Button>
      <ul>
        {KINDS.map(([Icon, name, formats]) => (
          <li key={name}>
            <Icon size={18} strokeWidth={1.5} />
            {name}
            <span class="soft small">{formats}</span>
          </li>
        ))}
      </ul>
    </div>
    <p class="reader-promise soft small">
      <ShieldCheck size={15} />
      The file stays in this tab. Nothing in it is run or loaded, and no link is live. Up to {DOCUMENT_LIMITS.megabytes}{' '}
      MB.
    </p>
  </>
);
