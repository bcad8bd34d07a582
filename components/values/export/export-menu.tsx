import { Check, Copy, Download, Share } from 'lucide-preact';
import { useId, useMemo, useState } from 'preact/hooks';
import { counted, someOf } from '@/utils/base/wording';
import { bindingTlp, withStoredAnswers } from '@/utils/export/answers';
import type { Contents } from '@/utils/export/dossier';
import { FORMATS, type Format } from '@/utils/export/formats';
import { huntingFormats, MAIL_FORMATS } from '@/utils/export/hunting';
import { withMails } from '@/utils/export/mails';
import { notesOn, unlistedMeans } from '@/utils/export/prose';
import type { MailFacts } from '@/utils/formats/mail-facts';
import { defang } from '@/utils/indicators/defang';
import { strictestTlp, TLP_LEVELS, type Tlp, tlpLabel } from '@/utils/platform/settings/schema';
import { changeSettings } from '@/utils/platform/settings/store';
import { Button, IconButton, LinkButton, useFlash } from '../../ui/buttons';
import { download } from '../../ui/download';
import { Checkbox, Select } from '../../ui/fields';
import { FailureNotice, Loading } from '../../ui/notice';
import { useAction, useLoaded } from '../../ui/use-loaded';
import { useSettings, useWorkspace } from '../../workspace/workspace';
import './export-menu.css';
import { withoutPrivateLists } from '@/utils/export/private-lists';
import { withUrlHosts } from '@/utils/export/sought';

interface FormatRowProps {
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
  const remark = format.remark?.(contents);
  const omissions = format.leavesOut(contents);
  const leftOut = omissions.length ? `Leaves out ${omissions.join(', ')}.` : isReport && 'Leaves nothing out.';
  return {
    text: (isReport ? [remark, leftOut] : [leftOut, remark]).filter(Boolean).join(' '),
    hosts: format.hostsToAdd?.(contents) ?? [],
  };
}

/** One format of the Export menu, with what it would make of the contents at hand. */
function FormatRow({ format, contents, isCopied, onWiden, onCopy, onDownload }: FormatRowProps) {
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

const choicesFrom = (least: Tlp = 'clear') =>
  TLP_LEVELS.slice(TLP_LEVELS.indexOf(least)).map((level) => [level, tlpLabel(level)] as const);

interface Props {
  gather: () => Promise<Contents>;
  /** Only the first item was chosen. The rest were seen with it, so nothing may hunt for them or block them. */
  isLookup?: boolean;
  /** The e-mails that the values are from. */
  mails?: MailFacts[];
  disabled?: boolean;
}

/** Its library loads only when it is needed. */
const toRichText = async (markdown: string) => (await import('@/utils/export/rich-text')).toRichText(markdown);

/** What takes no rich text gets the Markdown. */
async function copy({ isRich }: Format, text: string) {
  if (!isRich) return navigator.clipboard.writeText(text);
  return navigator.clipboard.write([new ClipboardItem({ 'text/html': await toRichText(text), 'text/plain': text })]);
}

const MOST_REMEMBERED = 3;

/** What the reports are written from, and what the queries and blocklists are. */
type Gathered = Record<'report' | 'hunt', Contents> & { hasRecipients: boolean };

export function ExportMenu({ gather, isLookup, mails, disabled }: Props) {
  const { sources, hasSample, history } = useWorkspace();
  const settings = useSettings();
  const id = useId();
  const [tlp, setTlp] = useState(settings.tlp);
  const [isOpen, setOpen] = useState(false);
  const [withPrivateLists, setWithPrivateLists] = useState(false);
  const [withRecipients, setWithRecipients] = useState(false);
  /** As they were when the menu opened, so that no row moves under the pointer. */
  const [lastUsed, setLastUsed] = useState(settings.lastFormats);
  /** The blocklists to which the user has added the hosts of URLs, until the menu closes. */
  const [widened, setWidened] = useState<string[]>([]);
  const [copied, flash] = useFlash<string>();
  const { run, isBusy, failure } = useAction();

  async function gatherAll(): Promise<Gathered> {
    const { recipients, ...given } = await gather();
    const told = await withMails({ ...given, ...(withRecipients && { recipients }) }, mails ?? [], history.isOnDisk);
    const gathered = isLookup ? told : await withStoredAnswers(told, history.cache);
    const contents = withPrivateLists ? gathered : withoutPrivateLists(gathered);
    // A private window shows no notes.
    const report = history.isOnDisk
      ? { ...contents, notes: await notesOn(contents.items, withPrivateLists) }
      : contents;
    const chosen = isLookup ? report.items.slice(0, 1) : report.items.filter(({ isJoined }) => !isJoined);
    return {
      report,
      hunt: await withUrlHosts({ ...report, items: chosen }),
      hasRecipients: Boolean(recipients?.length),
    };
  }

  const preview = useLoaded(
    () => (isOpen && !disabled ? gatherAll() : undefined),
    [isOpen, disabled, gather, withPrivateLists, withRecipients],
  );

  const markingFor = (bound?: Tlp) => strictestTlp([tlp, bound]) ?? tlp;
  const bound = useMemo(() => preview.value && bindingTlp(preview.value.report), [preview.value]);

  function chooseTlp(level: Tlp) {
    setTlp(level);
    if (history.isOnDisk) void changeSettings(() => ({ tlp: level }));
  }

  function toggle(isNowOpen: boolean) {
    setOpen(isNowOpen);
    setLastUsed(settings.lastFormats);
    setWidened([]);
    setWithRecipients(false);
  }

  const contentsFor = (format: Format, { report, hunt }: Gathered) =>
    FORMATS.includes(format) ? report : { ...hunt, blocksUrlHosts: widened.includes(format.label) };

  const produce = (format: Format, deliver: (text: string, title: string) => unknown) =>
    run(async () => {
      const gathered = await gatherAll();
      const contents = contentsFor(format, gathered);
      const marking = markingFor(bindingTlp(gathered.report));
      const coverage = unlistedMeans(sources);
      await deliver(
        format.write({ ...contents, sample: contents.sample ?? hasSample, at: Date.now(), tlp: marking, coverage }),
        contents.title,
      );
      if (history.isOnDisk)
        await changeSettings(({ lastFormats }) => ({
          lastFormats: [...new Set([format.label, ...lastFormats])].slice(0, MOST_REMEMBERED),
        }));
    });

  const rows = (formats: Format[]) => (
    <ul class="rows">
      {formats.map((format) => (
        <FormatRow
          key={format.label}
          format={format}
          contents={preview.value && contentsFor(format, preview.value)}
          isCopied={copied === format.label}
          onWiden={(isOn) =>
            setWidened(isOn ? [...widened, format.label] : widened.filter((each) => each !== format.label))
          }
          onCopy={() => produce(format, (text) => copy(format, text).then(() => flash(format.label)))}
          onDownload={() =>
            produce(format, async (text, title) =>
              download(title, format.extension, format.isRich ? await toRichText(text) : text),
            )
          }
        />
      ))}
    </ul>
  );

  const { report, hunt } = preview.value ?? {};
  const unchosen =
    report && hunt ? report.items.length - hunt.items.length - Number(Boolean(isLookup && hunt.urlHosts?.length)) : 0;
  const forValues = useMemo(() => huntingFormats(settings.queryFields), [settings.queryFields]);
  const hunting = mails ? [...MAIL_FORMATS, ...forValues] : forValues;
  const first = lastUsed.flatMap((label) => [...FORMATS, ...hunting].filter((format) => format.label === label));
  const others = (formats: Format[]) => formats.filter((format) => !first.includes(format));

  return (
    <>
      <Button icon={Share} popovertarget={id} disabled={disabled}>
        Export
      </Button>
      <div id={id} popover="auto" class="menu export-menu" onToggle={({ newState }) => toggle(newState === 'open')}>
        <div class="stack">
          <Select label="Marking" value={markingFor(bound)} onChange={chooseTlp} choices={choicesFrom(bound)} />
          {bound && bound !== 'clear' && <p class="soft small">An answer in it is marked {tlpLabel(bound)}.</p>}
          {(withPrivateLists || preview.value?.report.lacksPrivateLists) && (
            <Checkbox value={withPrivateLists} onChange={setWithPrivateLists}>
              Name and quote private lists
            </Checkbox>
          )}
          {preview.value?.hasRecipients && (
            <Checkbox value={withRecipients} onChange={setWithRecipients}>
              Name the recipients
            </Checkbox>
          )}
          {unchosen > 0 && (
            <p class="soft small">
              Queries and blocklists are for what you {isLookup ? 'looked up' : 'ticked'}, and not for{' '}
              {counted(unchosen, 'value')} seen with it.
            </p>
          )}
          {first.length > 0 && (
            <>
              <h3>Last used</h3>
              {rows(first)}
              <h3>Reports</h3>
            </>
          )}
          {rows(others(FORMATS))}
          <h3>Queries and blocklists</h3>
          {rows(others(hunting))}
        </div>
        <div class="menu-outcome">
          <p class="unseen" aria-live="polite">
            {copied && `Copied ${copied}`}
          </p>
          {isBusy && <Loading>Preparing…</Loading>}
          <FailureNotice failure={failure ?? preview.failure} />
        </div>
      </div>
    </>
  );
}
