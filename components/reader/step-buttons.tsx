import { ChevronDown, ChevronUp } from 'lucide-preact';
import { counted, formatCount } from '@/utils/base/wording';
import type { Direction } from '@/utils/page/scanner/order';
import type { Spot } from '@/utils/reader/part';
import { IconButton } from '../ui/buttons';
import type { Stepping } from './use-stepping';

interface Props {
  /** What is stepped through, such as "match". */
  noun: string;
  disabled?: boolean;
  onStep: (direction: Direction) => void;
}

export const StepButtons = ({ noun, disabled, onStep }: Props) => (
  <>
    <IconButton icon={ChevronUp} label={`Previous ${noun}`} disabled={disabled} onClick={() => onStep(-1)} />
    <IconButton icon={ChevronDown} label={`Next ${noun}`} disabled={disabled} onClick={() => onStep(1)} />
  </>
);

/** Steps through the places of known indicators, as the shortcuts do. */
export function MatchStepper({ known, stepping }: { known: Spot[]; stepping: Stepping }) {
  const at = known.indexOf(stepping.current.value as Spot);
  if (!known.length) return null;
  return (
    <fieldset class="reader-steps" aria-label="Matches">
      <span class="tag known" aria-live="polite">
        {at >= 0 && `${formatCount(at + 1)} of `}
        {counted(known.length, 'match', 'matches')}
      </span>
      <StepButtons noun="match" onStep={(direction) => stepping.step(direction)} />
    </fieldset>
  );
}
