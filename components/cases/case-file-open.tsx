// Opening a colleague's case file: choosing it, the preview, and the import.

import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { entryOf } from '@/utils/base/maps';
import { counted, formatCount, joinParts, someOf } from '@/utils/base/wording';
import { type CaseFilePreview, openCaseFile, previewCaseFile, type SentVerdict } from '@/utils/cases/files/open';
import { readCaseFile } from '@/utils/cases/files/read';
import type { ReadCase } from '@/utils/cases/files/read-case';
import { VERDICT_KINDS, VERDICT_LABELS, whoSaid, whoSaidWhat } from '@/utils/formats/verdict';
import { defang, defangHosts, defangValue } from '@/utils/indicators/defang';
import { BENIGN_IS_LOCKED } from '@/utils/matching/records/judge';
import { verdictIn } from '@/utils/matching/records/store';
import { tlpLabel } from '@/utils/platform/settings/schema';
import { Button } from '../ui/buttons';
import { Checkbox, FileButton } from '../ui/fields';
import { FailureNotice, Loading, Notice } from '../ui/notice';
import { useAction, useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../workspace/workspace';
import './case-file.css';

interface Pending {
  read: ReadCase;
  preview: CaseFilePreview;
}

function describe({ all, fresh }: CaseFilePreview['values'], noun: string) {
  if (fresh === all) return counted(all, noun);
  return `${counted(all, noun)}, ${fresh ? formatCount(fresh) : 'none'} new`;
}

function byKind(verdicts: SentVerdict[]) {
  const counts = VERDICT_KINDS.map((kind) => [kind, verdicts.filter((each) => each.kind === kind).length] as const);
  return someOf(counts.map(([kind, count]) => (count ? `${formatCount(count)} ${kind}` : undefined)));
}

/** As one text, so that thousands of lines cost little. */
const Lines = ({ label, lines }: { label: string; lines: string[] }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, so a keyboard has to reach it.
  <section class="case-file-lines mono" aria-label={label} tabIndex={0}>
    {lines.join('\n')}
  </section>
);

/** An e-mail's verdict is on its hash, which would tell the user nothing. */
function nameValue({ whole }: ReadCase, value: string) {
  const mail = whole.mails?.find(({ id }) => id === value);
  return mail ? `E-mail “${defangHosts(mail.subject)}”` : defangValue(value);
}

/** Those with a verdict come first, since importing makes them apply. */
function valueLines(read: ReadCase) {
  const judged = read.records.flatMap((record) => verdictIn(record) ?? []);
  const lines = new Map(judged.map((each) => [each.value, `${nameValue(read, each.value)}: ${whoSaidWhat(each)}`]));
  for (const { id } of read.whole.mails ?? []) entryOf(lines, id, () => nameValue(read, id));
  for (const { indicator } of read.whole.values) entryOf(lines, indicator.value, () => defang(indicator));
  return [...lines.values()];
}

interface PreviewProps extends Pending {
  onImport: (takeVerdicts: boolean) => unknown;
  /** More buttons. */
  children: ComponentChildren;
}

function Preview({ read, preview, onImport, children }: PreviewProps) {
  const { whole } = read;
  const { addsTo, values, results, notes } = preview;
  const { fresh, differing, barred, withdrawn } = preview.verdicts;
  const [takeVerdicts, setTakeVerdicts] = useState(true);
  const muting = fresh.filter(({ kind }) => kind === 'benign');
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);

  return (
    <section class="stack" aria-label="Preview">
      <h2 ref={heading} tabIndex={-1}>
        {whole.name}
      </h2>
      <p class="soft">
        {addsTo === undefined ? 'A new case.' : `It adds to your case "${addsTo}", and removes no value.`}
        {whole.state &&
          ` It was ${whole.state.isClosed ? 'closed' : 'reopened'} by ${whoSaid({ ...whole.state, isColleagues: true })}.`}
        {whole.sample && ' It holds sample data.'}
        {preview.tlp && ` A result in it is marked ${tlpLabel(preview.tlp)}.`}
      </p>
      <p>
        {joinParts(
          describe(values, 'value'),
          describe(results, 'result'),
          describe(notes, 'note'),
          whole.mails && counted(whole.mails.length, 'e-mail'),
        )}
      </p>
      {(values.all > 0 || whole.mails) && <Lines label="Values" lines={valueLines(read)} />}
      {fresh.length > 0 && (
        <Checkbox value={takeVerdicts} onChange={setTakeVerdicts}>
          Take {counted(fresh.length, 'verdict')}: {byKind(fresh)}
        </Checkbox>
      )}
      {!takeVerdicts && <p class="soft small">Each shows in its value's lookup, and has no effect.</p>}
      {takeVerdicts && muting.length > 0 && (
        <Notice tone="warning">
          <p>
            A Benign value is not highlighted or counted, even if it is listed. That goes for{' '}
            {counted(muting.length, 'value')}:
          </p>
          <Lines label="To be Benign" lines={muting.map(({ value }) => nameValue(read, value))} />
        </Notice>
      )}
      {differing.length > 0 && (
        <Notice>
          <p>
            {counted(differing.length, 'verdict differs', 'verdicts differ')} from yours. Yours stays, and the file's
            shows beside it.
          </p>
          <Lines
            label="Differing verdicts"
            lines={differing.map(
              ({ value, own, ...sent }) =>
                `${nameValue(read, value)}: ${whoSaidWhat({ ...sent, isColleagues: true })}, yours is ${VERDICT_LABELS[own]}`,
            )}
          />
        </Notice>
      )}
      {barred.length > 0 && (
        <Notice>
          {BENIGN_IS_LOCKED}, so {counted(barred.length, 'benign verdict')} will have no effect.
        </Notice>
      )}
      {withdrawn.length > 0 && (
        <Notice>
          <p>
            Colleagues have taken back or changed {counted(withdrawn.length, 'verdict')} that you took from an earlier
            file.
          </p>
          <Lines
            label="Verdicts taken back"
            lines={withdrawn.map(({ value, kind }) => `${nameValue(read, value)}: was ${VERDICT_LABELS[kind]}`)}
          />
        </Notice>
      )}
      <div class="line wrap">
        <Button primary onClick={() => onImport(takeVerdicts)}>
          Import
        </Button>
        {children}
      </div>
    </section>
  );
}

interface Props {
  onOpened: (caseId: string) => void;
}

async function pendingOf(file: File, signal: AbortSignal): Promise<Pending> {
  const read = await readCaseFile(file, signal);
  return { read, preview: await previewCaseFile(read) };
}

/** Closing it stops the reading. */
function FileDialog({ file, onOpened, onClose }: Props & { file: File; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const { value: pending, failure: refusal, isLoading } = useLoaded((signal) => pendingOf(file, signal), [file]);
  const { run, isBusy, failure } = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  async function take({ read }: Pending, takeVerdicts: boolean) {
    await openCaseFile(read, { takeVerdicts });
    dialog.current?.close();
    onOpened(read.whole.id);
  }

  const cancel = (
    <Button disabled={isBusy} onClick={() => dialog.current?.close()}>
      {refusal ? 'Close' : 'Cancel'}
    </Button>
  );
  return (
    <dialog
      ref={dialog}
      class="case-file"
      aria-label="Case file"
      onClose={onClose}
      onCancel={(event) => isBusy && event.preventDefault()}
    >
      <div class="stack">
        {(isLoading || isBusy) && <Loading>{isBusy ? 'Importing…' : 'Reading the file…'}</Loading>}
        <FailureNotice failure={refusal ?? failure} />
        {pending ? (
          <Preview {...pending} onImport={(takeVerdicts) => isBusy || run(() => take(pending, takeVerdicts))}>
            {cancel}
          </Preview>
        ) : (
          <div>{cancel}</div>
        )}
      </div>
    </dialog>
  );
}

/** A button, and a dialog with the file's preview. Nothing is stored before "Import". */
export function OpenCaseFile({ onOpened }: Props) {
  const { history } = useWorkspace();
  const [file, setFile] = useState<File>();

  // A dialog says late that it has closed, and by then the next file may have been chosen.
  const forget = () => setFile((chosen) => (chosen === file ? undefined : chosen));

  return (
    <>
      <FileButton
        label="Open a case file"
        disabled={!history.isOnDisk}
        title={history.isOnDisk ? undefined : 'A private window stores nothing'}
        onFile={setFile}
      >
        Open a case file
      </FileButton>
      {file && <FileDialog key={file} file={file} onOpened={onOpened} onClose={forget} />}
    </>
  );
}
