import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Surface } from './surface';

/** A part as plain text, with its marks. */
export function PartText({ surface, index, text }: { surface: Surface; index: number; text: string }) {
  const box = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const node = box.current?.firstChild;
    return node instanceof Text ? surface.draw(index, [{ node, start: 0 }]) : undefined;
  }, [surface, index, text]);
  return (
    <span ref={box} class="part-text">
      {text}
    </span>
  );
}
