import { Gavel } from 'lucide-preact';
import { useMemo, useState } from 'preact/hooks';
import { counted } from '@/utils/base/wording';
import { VERDICT_LABELS, type VerdictKind } from '@/utils/formats/verdict';
import { defang } from '@/utils/indicators/defang';
import { hostStoodFor } from '@/utils/indicators/record-key';
import { Button, firstClickOnly, IconButton, LinkButton } from '../../ui/buttons';
import { Menu } from '../../ui/menu';
import { FailureNotice, Loading } from '../../ui/notice';
import { useLoaded } from '../../ui/use-loaded';
import { nameValues, useJudge } from '../verdict-picker';
import type { Selection, Tickable } from './ticks';
import './selection.css';

const KINDS: VerdictKind[] = ['malicious', 'suspicious', 'benign'];

const LONGEST_NOTE = 1000;

const nameOf = (rows: Tickable[]) => nameValues(rows.map(({ indicator }) => indicator.value));

/** A URL with no path is filed under its host, as it is in a list, and the user must know that beforehand. */
const standsForHost = ({ indicator }: Tickable) => hostStoodFor(indicator.value);

interface Props {
  gather: Selection['gather'];
  /** A verdict on more values than this is asked for once more. */
  confirmsOver?: number;
}

function VerdictForm({ gather, confirmsOver = 100, onDone }: Props & { onDone: () => void }) {
  const { give, obstacleTo } = useJudge();
  // Read once, so that a page that changes meanwhile cannot add to what the user sees counted here.
  const { value: values, failure } = useLoaded(gather, []);
  const bareUrls = useMemo(() => values?.filter(standsForHost).length ?? 0, [values]);
  const [note, setNote] = useState('');
  const [asked, setAsked] = useState<{ kind?: VerdictKind }>();
  if (!values) return failure ? <FailureNotice failure={failure} /> : <Loading>Reading the rows…</Loading>;

  const apply = (kind?: VerdictKind) => {
    onDone();
    return give(
      values.map(({ indicator }) => indicator.value),
      kind,
      note.trim(),
    );
  };
  const choice = (kind?: VerdictKind) => ({
    disabled: !values.length || Boolean(obstacleTo(kind)),
    onClick: firstClickOnly(() => (values.length > confirmsOver ? setAsked({ kind }) : apply(kind))),
  });
  const obstacle = KINDS.map(obstacleTo).find(Boolean);

  return (
    <>
      <h2 class="clip">{nameOf(values)}</h2>
      <input
        aria-label="Note to add"
        placeholder="Add a note (optional)"
        maxLength={LONGEST_NOTE}
        value={note}
        onInput={(event) => setNote(event.currentTarget.value)}
      />
      <div class="line verdict-kinds">
        {KINDS.map((kind) => (
          <Button key={kind} aria-pressed={asked && asked.kind === kind} {...choice(kind)}>
            {VERDICT_LABELS[kind]}
          </Button>
        ))}
      </div>
      <LinkButton {...choice()}>Take back the verdict</LinkButton>
      {bareUrls > 0 && (
        <p class="soft small">For {counted(bareUrls, 'URL')} with no path, a verdict can cover the host too.</p>
      )}
      {obstacle && <p class="soft small">{obstacle}.</p>}
      <div aria-live="polite" class="verdict-question">
        {asked && (
          <Button primary onClick={firstClickOnly(() => apply(asked.kind))}>
            {asked.kind ? `Mark ${nameOf(values)} ${VERDICT_LABELS[asked.kind]}` : `Take back on ${nameOf(values)}`}
          </Button>
        )}
      </div>
    </>
  );
}

export function VerdictMenu({ label = 'Verdict', disabled, ...props }: Props & { label?: string; disabled?: boolean }) {
  return (
    <Menu
      label="Give a verdict"
      opener={(opens) => <IconButton icon={Gavel} label={label} disabled={disabled} {...opens} />}
    >
      {(close) => <VerdictForm {...props} onDone={close} />}
    </Menu>
  );
}

/** Judges one row, whatever is ticked. */
export const RowVerdict = ({ row }: { row: Tickable }) => (
  <VerdictMenu label={`Judge ${defang(row.indicator)}`} gather={() => [row]} />
);
