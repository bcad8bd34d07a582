import { Check, Copy, Download } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { counted, someOf } from '@/utils/base/wording';
import type { Contents } from '@/utils/export/dossier';
import { FORMATS, type Format } from '@/utils/export/formats';
import { defang } from '@/utils/indicators/defang';
import { IconButton, LinkButton } from '../../ui/buttons';

interface Props {
  format: Format;
  /** Absent until they have been gathered. */
  contents?: Contents;
  isCopied: boolean;
  onWiden: (blocksUrlHosts: boolean) => void;
  onCopy: () => void;
  onDownload: () => void;
}

const MOST_NAMED = 100;

function describe(format: Format, contents?: Contents) {
  const isReport = FORMATS.includes(format);
  if (!contents) return { text: isReport ? '…' : '', hosts: [] };
  const omissions = format.leavesOut(contents);
  const leftOut = omissions.length ? `Leaves out ${omissions.join(', ')}.` : isReport && 'Leaves nothing out.';
  return {
    text: [leftOut, format.remark?.(contents)].filter(Boolean).join(' '),
    hosts: format.hostsToAdd?.(contents) ?? [],
  };
}

/** One format of the Export menu, with what it would make of the contents at hand. */
export function FormatRow({ format, contents, isCopied, onWiden, onCopy, onDownload }: Props) {
  const { label } = format;
  const { text, hosts } = useMemo(() => describe(format, contents), [format, contents?.items, contents?.notes]);
  const isWidened = Boolean(contents?.blocksUrlHosts);
  return (
    <li>
      <div class="row line">
        <div class="grow">
          {label}
          <p class="soft small">{text}</p>
          {hosts.length > 0 && (
            <p class="small url-hosts">
              {isWidened ? 'Also blocks' : `${counted(hosts.length, 'host is', 'hosts are')} only in URLs:`}{' '}
              {someOf(hosts.map(defang), isWidened ? MOST_NAMED : 1)}.{' '}
              <LinkButton
                aria-label={`${isWidened ? 'Remove the hosts from' : 'Add the hosts to'} ${label}`}
                onClick={() => onWiden(!isWidened)}
              >
                {isWidened ? 'Remove' : 'Add'}
              </LinkButton>
            </p>
          )}
        </div>
        <IconButton icon={isCopied ? Check : Copy} label={`Copy ${label}`} onClick={onCopy} />
        <IconButton icon={Download} label={`Download ${label}`} onClick={onDownload} />
      </div>
    </li>
  );
}
