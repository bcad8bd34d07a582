import { type Mark, outlineOf } from './marks';

export function MarkIcon({ mark }: { mark: Mark }) {
  const colour = `var(--${mark.colour})`;
  return (
    <svg width={14} height={14} viewBox="-1.1 -1.1 2.2 2.2" aria-hidden="true">
      <path
        d={outlineOf(mark)}
        stroke-width={0.2}
        style={mark.isHollow ? { fill: 'none', stroke: colour } : { fill: colour }}
      />
    </svg>
  );
}

export const Legend = ({ marks }: { marks: Mark[] }) => (
  <ul class="legend line wrap small soft" aria-label="Legend">
    {marks.map((mark) => (
      <li key={mark.label} class="line">
        <MarkIcon mark={mark} />
        {mark.label}
      </li>
    ))}
  </ul>
);
