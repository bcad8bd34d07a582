import { Check, Copy, Download, Share } from 'lucide-preact';
import { useId, useState } from 'preact/hooks';
import { counted } from '@/utils/base/wording';
import { unlistedMeans } from '@/utils/export/coverage';
import type { Contents } from '@/utils/export/dossier';
import { FORMATS, type Format } from '@/utils/export/formats';
import { huntingFormats } from '@/utils/export/hunting';
import { notesOn } from '@/utils/export/notes';
import { TLP_LEVELS, type Tlp } from '@/utils/settings/schema';
import { changeSettings } from '@/utils/settings/store';
import { Button, IconButton, useFlash } from '../ui/buttons';
import { download } from '../ui/download';
import { Select } from '../ui/fields';
import { FailureNotice, Loading } from '../ui/notice';
import { useAction, useLoaded } from '../ui/use-loaded';
import { useSettings, useWorkspace } from '../workspace/workspace';
import './export-menu.css';
import { withoutPrivateLists } from '@/utils/export/private-lists';
import { Checkbox } from '../ui/fields';

const TLP_CHOICES = TLP_LEVELS.map((level) => [level, `TLP:${level.toUpperCase()}`] as const);

const inWords = (omissions: string[]) => (omissions.length ? `Leaves out ${omissions.join(', ')}.` : '');

interface Props {
  gather: () => Promise<Contents>;
  /** Only the first item was chosen. The rest were seen with it, so nothing may hunt for them or block them. */
  isLookup?: boolean;
  disabled?: boolean;
}

const whole = (contents: Contents) => contents;
const firstAlone = (contents: Contents) => ({ ...contents, items: contents.items.slice(0, 1) });

export function ExportMenu({ gather, isLookup, disabled }: Props) {
  const { sources, hasSample, history } = useWorkspace();
  const settings = useSettings();
  const id = useId();
  const [tlp, setTlp] = useState(settings.tlp);
  const [isOpen, setOpen] = useState(false);
  const [withPrivateLists, setWithPrivateLists] = useState(false);
  const [copied, flash] = useFlash<string>();
  const { run, isBusy, failure } = useAction();

  async function gatherWithNotes(): Promise<Contents> {
    const gathered = await gather();
    const contents = withPrivateLists ? gathered : withoutPrivateLists(gathered);
    // A private window shows no notes.
    return history.isOnDisk ? { ...contents, notes: await notesOn(contents.items) } : contents;
  }

  const preview = useLoaded(
    () => (isOpen && !disabled ? gatherWithNotes() : undefined),
    [isOpen, disabled, gather, withPrivateLists],
  );

  function chooseTlp(level: Tlp) {
    setTlp(level);
    if (history.isOnDisk) void changeSettings(() => ({ tlp: level }));
  }

  const produce = (format: Format, narrow: typeof whole, deliver: (text: string, title: string) => unknown) =>
    run(async () => {
      const contents = narrow(await gatherWithNotes());
      const coverage = unlistedMeans(sources);
      await deliver(
        format.write({ ...contents, sample: contents.sample ?? hasSample, at: Date.now(), tlp, coverage }),
        contents.title,
      );
    });

  const row = (format: Format, ifWhole: string, narrow = whole) => (
    <li key={format.label}>
      <div class="row line">
        <div class="grow">
          {format.label}
          <p class="soft small">
            {preview.value ? inWords(format.leavesOut(narrow(preview.value))) || ifWhole : ifWhole && '…'}
          </p>
        </div>
        <IconButton
          icon={copied === format.label ? Check : Copy}
          label={`Copy ${format.label}`}
          onClick={() =>
            produce(format, narrow, (text) => navigator.clipboard.writeText(text).then(() => flash(format.label)))
          }
        />
        <IconButton
          icon={Download}
          label={`Download ${format.label}`}
          onClick={() => produce(format, narrow, (text, title) => download(title, format.extension, text))}
        />
      </div>
    </li>
  );

  const unchosen = isLookup && preview.value ? preview.value.items.length - 1 : 0;
  const hunting = huntingFormats(settings.queryFields);

  return (
    <>
      <Button icon={Share} popovertarget={id} disabled={disabled}>
        Export
      </Button>
      <div id={id} popover="auto" class="menu export-menu" onToggle={({ newState }) => setOpen(newState === 'open')}>
        <div class="stack">
          <Select label="Marking" value={tlp} onChange={chooseTlp} choices={TLP_CHOICES} />
          {(withPrivateLists || preview.value?.lacksPrivateLists) && (
            <Checkbox value={withPrivateLists} onChange={setWithPrivateLists}>
              Name and quote private lists
            </Checkbox>
          )}
          <ul class="rows">{FORMATS.map((format) => row(format, 'Leaves nothing out.'))}</ul>
          <h3>Queries and blocklists</h3>
          {unchosen > 0 && (
            <p class="soft small">
              These hold only what you looked up, and not {counted(unchosen, 'value')} seen with it.
            </p>
          )}
          <ul class="rows">{hunting.map((format) => row(format, '', isLookup ? firstAlone : whole))}</ul>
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
