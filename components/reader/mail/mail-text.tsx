import { type ComponentChildren, createContext } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import type { Part } from '@/utils/reader/part';
import { Copyable } from '../../values/value';
import type { Surface } from '../document/surface';

export const MailParts = createContext<{ surface: Surface; parts: Part[] } | undefined>(undefined);

interface Props {
  /** The position of a part. */
  of: number;
  class?: string;
  /** Shown if the part has no text. */
  otherwise?: string;
  isCopyable?: boolean;
}

/** A part as plain text, with its marks. */
export function MailText({ of, class: className, otherwise, isCopyable }: Props) {
  const mail = useContext(MailParts);
  const text = mail?.parts[of]?.text;
  const box = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const node = box.current?.firstChild;
    return node instanceof Text ? mail?.surface.draw(of, [{ node, start: 0 }]) : undefined;
  }, [mail, of]);
  if (!text) return otherwise ? <span class="soft">{otherwise}</span> : null;
  const drawn = (
    <bdi class={className} data-part={of}>
      <span ref={box} class="part-text">
        {text}
      </span>
    </bdi>
  );
  return isCopyable ? <Copyable text={text}>{drawn}</Copyable> : drawn;
}

export const LongText = ({ parts, isCode }: { parts: number[]; isCode?: boolean }) => (
  <div class={isCode ? 'mail-long inset mono' : 'mail-long inset'}>
    {parts.map((part) => (
      <MailText key={part} of={part} />
    ))}
  </div>
);

export const Folded = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <details class="mail-folded">
    <summary>{title}</summary>
    {children}
  </details>
);

export const Warnings = ({ texts }: { texts: string[] }) =>
  texts.map((text) => (
    <span key={text} class="tag warning">
      {text}
    </span>
  ));
