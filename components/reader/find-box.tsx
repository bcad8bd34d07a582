// Stepping through a file's matches, and finding text in it.

import { ChevronDown, ChevronUp, Search } from 'lucide-preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { inSlices } from '@/utils/base/slices';
import { counted, formatCount } from '@/utils/base/wording';
import type { Direction } from '@/utils/page/scanner/nodes';
import { DOCUMENT_LIMITS } from '@/utils/reader/limits';
import type { Part, Spot } from '@/utils/reader/part';
import { search } from '@/utils/reader/search';
import { IconButton } from '../ui/buttons';
import { useLoaded } from '../ui/use-loaded';
import type { Surface } from './document/surface';
import type { Stepping } from './use-stepping';

interface StepButtonsProps {
  /** What is stepped through, such as "match". */
  noun: string;
  disabled?: boolean;
  onStep: (direction: Direction) => void;
}

const StepButtons = ({ noun, disabled, onStep }: StepButtonsProps) => (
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
      <StepButtons noun="match" onStep={stepping.step} />
    </fieldset>
  );
}

interface Props {
  parts: Part[];
  isReading: boolean;
  surface: Surface;
  onGo: (spot: Spot) => void;
}

const LONGEST_SEARCH = 500;

function countText(found: Spot[], at: number, isReading: boolean) {
  if (!found.length) return isReading ? 'None yet' : 'None';
  const mayBeMore = isReading || found.length === DOCUMENT_LIMITS.searchResults;
  return `${formatCount(at + 1)} of ${formatCount(found.length)}${mayBeMore ? '+' : ''}`;
}

/** Takes the place of the browser's own Find, with its keys. */
export function FindBox({ parts, isReading, surface, onGo }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [words, setWords] = useState('');
  const [at, setAt] = useState(0);
  const { value } = useLoaded(
    async (signal) => ({ words, found: await inSlices(search(parts, words), signal) }),
    [parts, words],
  );
  const found = value?.found ?? [];

  function goTo(position: number) {
    const spot = found[position];
    setAt(position);
    if (spot) onGo(spot);
  }
  const step = (direction: Direction) => found.length && goTo((at + direction + found.length) % found.length);

  useLayoutEffect(() => surface.setFound(found), [value]);
  // More parts only add results at the end, so the user stays where they are.
  useLayoutEffect(() => {
    surface.dim();
    // The document starts where the top bar ends.
    goTo(surface.firstBelow(found, input.current?.closest('header')?.offsetHeight ?? 0));
  }, [value?.words, found.length > 0]);

  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const chord = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
      if (chord === 'f') {
        input.current?.focus();
        input.current?.select();
      } else if (chord === 'g' || event.key === 'F3' || (event.key === 'Enter' && event.target === input.current)) {
        step(event.shiftKey ? -1 : 1);
      } else if (event.key === 'Escape' && event.target === input.current) setWords('');
      else return;
      event.preventDefault();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  return (
    <search class="reader-find">
      <Search size={14} />
      <input
        ref={input}
        type="search"
        aria-label="Find in the document"
        placeholder="Find"
        spellcheck={false}
        maxLength={LONGEST_SEARCH}
        value={words}
        onInput={(event) => setWords(event.currentTarget.value)}
      />
      <span class="soft small" aria-live="polite">
        {value?.words.trim() && countText(found, at, isReading)}
      </span>
      <StepButtons noun="result" disabled={!found.length} onStep={step} />
    </search>
  );
}
