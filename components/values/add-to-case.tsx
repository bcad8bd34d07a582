import { FolderPlus } from 'lucide-preact';
import { useEffect, useRef } from 'preact/hooks';
import { isoDay } from '@/utils/base/time';
import { counted, formatCount } from '@/utils/base/wording';
import { addToCase, blankCase } from '@/utils/cases/add';
import { CASE_LIMITS, type Case, caseChanges, loadCases } from '@/utils/cases/store';
import type { Indicator } from '@/utils/indicators/indicator';
import type { Place } from '@/utils/platform/secrets/place';
import { Button, IconButton } from '../ui/buttons';
import { Menu } from '../ui/menu';
import { FailureNotice } from '../ui/notice';
import { useUndoable } from '../ui/undo';
import { useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../workspace/workspace';

interface CaseNameFormProps {
  label: string;
  name?: string;
  action: string;
  /** Something beside it is the likelier choice. */
  leavesFocus?: boolean;
  onName: (name: string) => void;
}

/** Asks for a case's name, in a menu. */
export function CaseNameForm({ label, name, action, onName, leavesFocus }: CaseNameFormProps) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (leavesFocus) return;
    input.current?.focus();
    input.current?.select();
  }, []);
  function submit(event: Event) {
    event.preventDefault();
    onName(input.current?.value ?? '');
  }
  return (
    <form class="line" onSubmit={submit}>
      <input
        ref={input}
        class="grow"
        aria-label={label}
        placeholder={label}
        defaultValue={name}
        maxLength={CASE_LIMITS.name}
        required
      />
      <Button type="submit">{action}</Button>
    </form>
  );
}

interface Props {
  /** Called once the user has chosen a case. */
  gather(): Indicator[] | Promise<Indicator[]>;
  place?: Place;
  disabled?: boolean;
  /** An icon in place of the words. */
  compact?: boolean;
}

/** Adds values, and says how many were new. */
export async function addWithUndo(target: Case, indicators: Indicator[], place?: Place, fromCase?: string) {
  const { added, addedMails, undo } = await addToCase(target, indicators, place, fromCase);
  const present = new Set(indicators.map(({ value }) => value)).size - added;
  if (added === 0 && addedMails > 0) return { text: `Added the e-mail to ${target.name}`, undo };
  if (added === 0 && (present > 0 || place?.mails)) return { text: `Already in ${target.name}`, undo };
  const rest = present > 0 ? `, which had the other ${formatCount(present)}` : '';
  return { text: `Added ${counted(added, 'value')} to ${target.name}${rest}`, undo };
}

/** The last case used comes first and has the focus, so Enter adds to it. */
function Choices({ cases, onChoose }: { cases: Case[]; onChoose: (target: Case) => void }) {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => list.current?.querySelector('button')?.focus(), []);
  return (
    <div ref={list} class="menu-choices" style={{ maxHeight: '30vh', overflowY: 'auto' }}>
      {cases.map((each) => (
        <button key={each.id} type="button" onClick={() => onChoose(each)}>
          {each.name}
        </button>
      ))}
    </div>
  );
}

export const nameCaseAfter = ({ mails, title }: Place = {}) =>
  (mails?.[0]?.subject || title)?.trim().slice(0, CASE_LIMITS.name);

function nameWhatIsKept({ mails, url }: Place = {}) {
  if (mails) return 'facts of the e-mail';
  return url ? 'title and address of the page' : 'name of the file';
}

const loadOpenCases = async () => (await loadCases()).filter(({ state }) => !state?.isClosed);

function CaseChoice({ gather, place, onDone }: Props & { onDone: () => void }) {
  const perform = useUndoable();
  const { caseId } = useWorkspace().history.id;
  const { value: cases, failure } = useLoaded(loadOpenCases, [], [caseChanges]);
  if (!cases) return <FailureNotice failure={failure} />;

  function add(targetOf: () => Case) {
    onDone();
    void perform(async () => addWithUndo(targetOf(), await gather(), place, caseId));
  }

  const title = nameCaseAfter(place);
  return (
    <>
      {cases.length > 0 && <Choices cases={cases} onChoose={(target) => add(() => target)} />}
      <CaseNameForm
        label="New case"
        action="Create"
        name={title || `Case of ${isoDay(Date.now())}`}
        leavesFocus={cases.length > 0}
        onName={(name) => add(() => blankCase(name))}
      />
      {(title || place?.url) && (
        <p class="soft small">The case also keeps the {nameWhatIsKept(place)} that this came from.</p>
      )}
    </>
  );
}

export function AddToCase(props: Props) {
  const { isOnDisk } = useWorkspace().history;
  const shared = {
    icon: FolderPlus,
    disabled: props.disabled || !isOnDisk,
    ...(!isOnDisk && { title: 'Not stored from a private window' }),
  };
  return (
    <Menu
      label="Choose a case"
      opener={(opens) =>
        props.compact ? (
          <IconButton {...shared} {...opens} label="Add to case" />
        ) : (
          <Button {...shared} {...opens}>
            Add to case
          </Button>
        )
      }
    >
      {(close) => <CaseChoice {...props} onDone={close} />}
    </Menu>
  );
}
