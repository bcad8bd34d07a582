import { MoveHorizontal, ZoomIn, ZoomOut } from 'lucide-preact';
import { formatCount } from '@/utils/base/wording';
import { IconButton } from '../../ui/buttons';
import { type Viewing, ZOOMS } from './viewing';

export function PdfControls({ viewing }: { viewing: Viewing }) {
  const { numPages } = viewing.pages.pdf;
  const current = viewing.current.value;
  const zoom = viewing.boxes.value[current]?.zoom ?? 1;
  const [smaller, larger] = [ZOOMS.findLast((each) => each < zoom - 0.01), ZOOMS.find((each) => each > zoom + 0.01)];
  const isFitted = viewing.zoom.value === 'width';

  const zoomTo = (wanted: Viewing['zoom']['value'] = zoom) => {
    viewing.zoom.value = wanted;
  };

  function goTo(input: HTMLInputElement) {
    const number = Math.min(numPages, Math.max(1, Number.parseInt(input.value, 10) || current + 1));
    input.value = `${number}`;
    viewing.wanted.value = { part: number - 1 };
  }

  return (
    <div class="line pdf-controls">
      <input
        aria-label="Page number"
        inputMode="numeric"
        value={current + 1}
        onFocus={(event) => event.currentTarget.select()}
        onChange={(event) => goTo(event.currentTarget)}
      />
      <span class="soft">of {formatCount(numPages)}</span>
      <IconButton icon={ZoomOut} label="Zoom out" disabled={!smaller} onClick={() => zoomTo(smaller)} />
      <span class="pdf-zoom">{Math.round(zoom * 100)}%</span>
      <IconButton icon={ZoomIn} label="Zoom in" disabled={!larger} onClick={() => zoomTo(larger)} />
      <IconButton
        icon={MoveHorizontal}
        label="Fit to width"
        aria-pressed={isFitted}
        onClick={() => zoomTo(isFitted ? 'automatic' : 'width')}
      />
    </div>
  );
}
