// A list from its reading to its import.

import { useEffect, useState } from 'preact/hooks';
import { counted, formatCount, joinParts, someOf } from '@/utils/base/wording';
import { defang } from '@/utils/indicators/defang';
import { TYPE_LABELS } from '@/utils/indicators/indicator';
import { showLabel, tickedByDefault } from '@/utils/sources/lists/draft';
import { REASONS } from '@/utils/sources/lists/limits';
import { markingIn } from '@/utils/sources/lists/marking';
import type { Progress } from '@/utils/sources/lists/read-list';
import type { ListChoices } from '@/utils/sources/lists/store';
import { Button } from '../../ui/buttons';
import { Checkbox, Input } from '../../ui/fields';
import { FailureNotice, Notice } from '../../ui/notice';
import { useUndoable } from '../../ui/undo';
import { useAction, useLoaded } from '../../ui/use-loaded';
import { ShortList } from '../../ui/virtual-list';
import { Defanged } from '../../values/defanged';
import { SkippedList } from '../../values/notices';
import { useWorkspace } from '../../workspace/workspace';
import { type Destination, findImportedVerdicts } from './destination';
import { ListReader } from './list-reader';
import type { Choice, Preview } from './reader-thread';
import type { RequestHandlers } from './use-requests';
import './list-preview.css';

interface ListGroupsProps {
  groups: Preview['groups'];
  /** The keys of the ticked ones. */
  ticked: string[];
  onChange: (ticked: string[]) => void;
  disabled?: boolean;
}

function ListGroups({ groups, ticked, onChange, disabled }: ListGroupsProps) {
  return (
    <div class="stack tight">
      {groups.map(({ key, label, count, reason, listings }) => (
        <div key={key} class="list-group">
          <Checkbox
            value={ticked.includes(key)}
            disabled={disabled}
            onChange={(isOn) => onChange(isOn ? [...ticked, key] : ticked.filter((other) => other !== key))}
          >
            <span class="clip">{showLabel(label)}</span> <span class="soft">{formatCount(count)}</span>
          </Checkbox>
          {reason && <p class="soft small">{REASONS[reason]}</p>}
          <p class="mono soft small clip">{someOf(listings.map(({ indicator }) => defang(indicator)))}</p>
        </div>
      ))}
    </div>
  );
}

interface WorkProgressProps {
  verb: string;
  progress: Progress;
  onCancel: () => void;
}

function WorkProgress({ verb, progress: { done, total }, onCancel }: WorkProgressProps) {
  return (
    <div class="stack tight">
      <progress aria-label={verb} {...(total && { max: total, value: done })} />
      <div class="line">
        <p class="soft grow">
          {verb}… {done > 0 && counted(done, 'row')}
        </p>
        <Button onClick={onCancel}>Cancel</Button>
      </div>
    </div>
  );
}

function ChosenValues({ choice: { first, rows }, hasAuthors }: { choice: Choice; hasAuthors?: boolean }) {
  return (
    <>
      <ShortList label="Values to import" items={first} few={6} rowHeight={30}>
        {({ indicator, malware, note, publication }) => (
          <div class="row line small">
            <span class="mono clip">
              <Defanged text={defang(indicator)} />
            </span>
            <span class="soft clip grow">
              {joinParts(TYPE_LABELS[indicator.type], malware, hasAuthors && publication?.publisher, note)}
            </span>
          </div>
        )}
      </ShortList>
      {rows > first.length && (
        <p class="soft small">
          The preview has the first {formatCount(first.length)} of {counted(rows, 'row')}.
        </p>
      )}
    </>
  );
}

interface ListPreviewProps extends RequestHandlers {
  reader: ListReader;
  preview: Preview;
  destination: Destination;
}

function ListPreview({ reader, preview, destination, onAccept, onDone }: ListPreviewProps) {
  const { format, groups, skipped, hasLostCharacters, hasVerdicts } = preview;
  const { lists } = useWorkspace();
  const { about: before = {}, pickTicked = tickedByDefault } = destination;
  const suggestedName = before.name ?? preview.title ?? destination.suggestedName;
  const marking = !destination.isPublic && (preview.marking ?? markingIn(destination.suggestedName));
  const whyPrivate =
    marking && marking !== destination.knownMarking ? `it is marked TLP:${marking}` : destination.whyPrivate;
  const [edits, setEdits] = useState<Partial<ListChoices>>({});
  const edit = (change: Partial<ListChoices>) => setEdits({ ...edits, ...change });
  const changes = { ...((whyPrivate || hasVerdicts) && { private: true }), ...edits };
  const { name, ...switches } = {
    name: suggestedName,
    private: before.private ?? false,
    harmless: before.harmless ?? preview.isHarmless ?? false,
    ...changes,
  };
  const [ticked, setTicked] = useState(() => pickTicked(groups));
  const [progress, setProgress] = useState<Progress>({ done: 0 });
  const choice = useLoaded(() => reader.choose(ticked), [ticked]);
  const { run, isBusy, failure } = useAction();
  const perform = useUndoable();
  const replaced = hasVerdicts && destination.replacesVerdicts && findImportedVerdicts(lists, name.trim());
  const isOlder = replaced && (preview.savedAt ?? Infinity) < (replaced.savedAt ?? 0);

  async function accept() {
    onAccept();
    const about = { name: name.trim() || suggestedName, enabled: true, ...switches };
    const listings = reader.readBatches(ticked, setProgress);
    const deed = await destination.store({ about, changes, preview, ticked, listings, signal: reader.signal });
    if (deed) await perform(async () => deed);
    onDone();
  }

  return (
    <section class="inset stack preview" aria-label="Preview">
      <h3>
        {format}
        {choice.value && `: ${counted(choice.value.values, 'value')} to import`}
      </h3>
      {hasLostCharacters && (
        <Notice tone="warning">
          This file is not in UTF-8, so some characters were lost, and values that had one are skipped. To keep them,
          save it again as UTF-8. In Excel that is "CSV UTF-8".
        </Notice>
      )}
      {!groups.some((group) => group.ticked) && (
        <Notice>Which of these hold the indicators? The file does not say, so tick the ones to import.</Notice>
      )}
      <ListGroups groups={groups} ticked={ticked} onChange={setTicked} disabled={isBusy} />
      <SkippedList skipped={skipped} />
      {choice.value && <ChosenValues choice={choice.value} hasAuthors={hasVerdicts} />}
      {destination.more}
      <Input label="List name" value={name} onChange={(typed) => edit({ name: typed })} />
      <div class="list-group">
        <Checkbox value={switches.private} disabled={hasVerdicts} onChange={(isOn) => edit({ private: isOn })}>
          Private: count its matches, but highlight them only on the sites that you choose
        </Checkbox>
        {whyPrivate && <p class="soft small">It starts private, because {whyPrivate}.</p>}
      </div>
      {hasVerdicts ? (
        <p class="soft small">
          These count as your colleagues' verdicts, so a Benign one is not highlighted even if it is listed. Where you
          have a verdict, yours stands and theirs shows beside it.
        </p>
      ) : (
        <Checkbox value={switches.harmless} onChange={(harmless) => edit({ harmless })}>
          Benign: its values are not highlighted or counted, even if they are listed elsewhere
        </Checkbox>
      )}
      {replaced && (
        <Notice tone={isOlder ? 'warning' : undefined}>
          {isOlder && 'This file is older than the one that you have. '}It takes the place of your list of this name.
          Give it another name to keep both.
        </Notice>
      )}
      <FailureNotice failure={failure ?? choice.failure} />
      {isBusy ? (
        <WorkProgress verb="Importing" progress={progress} onCancel={onDone} />
      ) : (
        <div class="line">
          <Button primary disabled={!ticked.length || !choice.value} onClick={() => run(accept)}>
            Import
          </Button>
          <Button onClick={onDone}>Discard</Button>
        </div>
      )}
    </section>
  );
}

interface Props extends RequestHandlers {
  input: Blob | string;
  destination: Destination;
}

/** One file, from reading it to storing it. Taking it off the screen stops the work. */
export function ListReading({ input, ...props }: Props) {
  const [reader] = useState(() => new ListReader());
  const [progress, setProgress] = useState<Progress>({ done: 0 });
  const { value: preview, failure } = useLoaded(() => reader.read(input, setProgress), []);
  useEffect(() => () => reader.close(), []);
  if (failure) return <FailureNotice failure={failure} />;
  if (!preview) return <WorkProgress verb="Reading" progress={progress} onCancel={props.onDone} />;
  return <ListPreview reader={reader} preview={preview} {...props} />;
}
