import type { ComponentChildren } from 'preact';
import { defang } from '@/utils/indicators/defang';
import type { Indicator } from '@/utils/indicators/indicator';
import type { Tick } from './selection';
import { MUTED } from './use-tick-rule';
import './selection.css';

interface Props {
  indicator: Indicator;
  tick: Tick;
  children: ComponentChildren;
}

/** A tick box, with a row's lines beside it. */
export function TickRow({ indicator, tick: { isTicked, reason, disabled, set }, children }: Props) {
  return (
    <div class="tick-row">
      <input
        type="checkbox"
        aria-label={defang(indicator)}
        title={reason && `Starts unticked: ${reason}`}
        checked={isTicked}
        disabled={disabled}
        onClick={({ currentTarget, shiftKey }) => set(currentTarget.checked, shiftKey)}
      />
      <div class="stack tight grow">
        {children}
        {/* The status tag already says that a value is muted. */}
        {reason && reason !== MUTED && <p class="soft small">Starts unticked: {reason}</p>}
      </div>
    </div>
  );
}
