import { Check, Copy, type LucideIcon } from 'lucide-preact';
import type { ComponentChildren, ComponentProps } from 'preact';
import { useState } from 'preact/hooks';
import { isWebAddress } from '@/utils/base/uri';

type ButtonProps = Omit<ComponentProps<'button'>, 'icon'>;

type TextButtonProps = ButtonProps & { icon?: LucideIcon; primary?: boolean };

export function Button({ icon: Icon, primary, children, ...props }: TextButtonProps) {
  return (
    <button type="button" class={primary ? 'button primary' : 'button'} {...props}>
      {Icon && <Icon size={14} />}
      {children}
    </button>
  );
}

export function IconButton({ icon: Icon, label, ...props }: ButtonProps & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...props}>
      <Icon size={14} />
    </button>
  );
}

export const LinkButton = (props: ButtonProps) => <button type="button" class="link" {...props} />;

export const Chip = ({ pressed, ...props }: ButtonProps & { pressed: boolean }) => (
  <button type="button" class="chip" aria-pressed={pressed} {...props} />
);

/** For a button that removes something. The second click of a double click would land on whatever took its place. */
export const firstClickOnly = (act: () => unknown) => (event: MouseEvent) => event.detail <= 1 && act();

/** Holds a value for a moment after `flash` is given it. */
export function useFlash<T>() {
  const [flashed, setFlashed] = useState<T>();
  const flash = (value: T) => {
    setFlashed(value);
    setTimeout(() => setFlashed(undefined), 1200);
  };
  return [flashed, flash] as const;
}

interface CopyProps {
  text: () => string;
  /** With children the button shows them, and without it is an icon with this name. */
  label?: string;
  icon?: LucideIcon;
  children?: ComponentChildren;
}

export function CopyButton({ text, label = 'Copy', icon = Copy, children }: CopyProps) {
  const [isCopied, flash] = useFlash<true>();
  const onClick = () => navigator.clipboard.writeText(text()).then(() => flash(true));
  if (!children)
    return <IconButton icon={isCopied ? Check : icon} label={isCopied ? 'Copied' : label} onClick={onClick} />;
  return (
    <Button icon={isCopied ? Check : icon} onClick={onClick}>
      {children}
    </Button>
  );
}

interface ConfirmProps {
  question: string;
  onConfirm: () => void;
  children: string;
}

/** For what removes much at once: asks once more, in place. */
export function ConfirmButton({ question, onConfirm, children }: ConfirmProps) {
  const [isAsking, setAsking] = useState(false);
  const confirm = () => {
    setAsking(false);
    onConfirm();
  };
  return (
    <span class="line wrap">
      <Button onClick={firstClickOnly(() => setAsking(!isAsking))}>{isAsking ? 'Cancel' : children}</Button>
      {isAsking && (
        <Button primary onClick={firstClickOnly(confirm)}>
          {question}
        </Button>
      )}
    </span>
  );
}

/** A link out of Spoor. Anything that is not http or https stays text. */
export function OutsideLink({ href, chip, children }: { href?: string; chip?: boolean; children: ComponentChildren }) {
  if (!isWebAddress(href)) return <span>{children}</span>;
  return (
    <a class={chip ? 'chip' : undefined} href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}
