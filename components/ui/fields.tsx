import { FolderOpen, ListFilter, Search, X } from 'lucide-preact';
import type { ComponentChildren, ComponentProps } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { Button, Chip } from './buttons';
import { useRemembered } from './view-memory';

interface Labelled {
  label: string;
  hint?: ComponentChildren;
}

interface FieldProps extends Labelled {
  children: (attributes: { id: string; 'aria-describedby'?: string }) => ComponentChildren;
}

/** A label and a hint around the control that `children` makes from the given attributes. */
export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} class="soft small">
          {hint}
        </p>
      )}
    </div>
  );
}

interface Editable<T> {
  value: T;
  onChange: (value: T) => void;
  disabled?: boolean;
}

type InputProps = Labelled &
  Editable<string> &
  Pick<ComponentProps<'input'>, 'placeholder' | 'class' | 'onBlur'> & { type?: 'date' | 'number' | 'password' };

export function Input({ label, hint, onChange, type, ...props }: InputProps) {
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <input
          {...attributes}
          {...props}
          type={type as 'text'}
          spellcheck={false}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

type TextAreaProps = Labelled &
  Editable<string> &
  Pick<ComponentProps<'textarea'>, 'placeholder' | 'rows' | 'wrap' | 'onBlur'>;

/** A disabled one is only read-only, so that its text can still be scrolled and copied. */
export function TextArea({ label, hint, onChange, disabled, placeholder, rows = 3, ...props }: TextAreaProps) {
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <textarea
          {...attributes}
          {...props}
          class="mono"
          rows={rows}
          spellcheck={false}
          readOnly={disabled}
          placeholder={disabled ? undefined : placeholder}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

export type Choice<T> = readonly [value: T, label: string];

type SelectProps<T> = Labelled & Editable<T> & { choices: readonly Choice<T>[] };

export function Select<T extends string | number>({ label, hint, value, onChange, choices, disabled }: SelectProps<T>) {
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <select
          {...attributes}
          value={value}
          disabled={disabled}
          onChange={(event) => onChange((choices[event.currentTarget.selectedIndex] as Choice<T>)[0])}
        >
          {choices.map(([each, text]) => (
            <option key={each} value={each}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** The choices of a filter, with "Any" first. */
export const anyOf = <T extends string>(
  values: readonly T[],
  labelOf: (value: T) => string = String,
): Choice<T | ''>[] => [['', 'Any'], ...values.map((value) => [value, labelOf(value)] as const)];

export function Checkbox({ value, onChange, disabled, children }: Editable<boolean> & { children: ComponentChildren }) {
  return (
    <label class="line">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}

interface FilterBoxProps extends Editable<string> {
  label: string;
  /** More filters, behind a button. */
  children?: ComponentChildren;
  /** Those of them that are set, which stay in sight while the rest are hidden. */
  active?: { label: string; onClear: () => void }[];
}

/** Narrows a list as the user types. */
export function FilterBox({ label, value, onChange, children, active = [] }: FilterBoxProps) {
  const [isOpen, setOpen] = useRemembered(`more of ${label}`, false);
  return (
    <>
      <div class="search">
        <Search size={14} />
        <input
          type="search"
          aria-label={label}
          placeholder={label}
          spellcheck={false}
          value={value}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
        {children && (
          <Button
            icon={ListFilter}
            aria-label="Filters"
            title="Filters"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          />
        )}
      </div>
      {isOpen && children}
      {!isOpen && active.length > 0 && (
        <div class="line wrap">
          {active.map(({ label, onClear }) => (
            <Chip
              key={label}
              pressed
              style={{ maxWidth: '100%' }}
              aria-label={`Remove the filter ${label}`}
              onClick={onClear}
            >
              <span class="clip">{label}</span> <X size={12} />
            </Chip>
          ))}
        </div>
      )}
    </>
  );
}

export function FileInput({
  onFile,
  ...field
}: Omit<FieldProps, 'children'> & { onFile: (file: File) => Promise<void> }) {
  async function take(input: HTMLInputElement) {
    if (input.files?.[0]) await onFile(input.files[0]);
    // Otherwise choosing the same file again, after mending it, would be no change.
    input.value = '';
  }
  return (
    <Field {...field}>
      {(attributes) => <input {...attributes} type="file" onChange={(event) => take(event.currentTarget)} />}
    </Field>
  );
}

interface FileButtonProps extends Omit<ComponentProps<typeof Button>, 'onClick' | 'disabled'> {
  /** Of the file input behind it. */
  label: string;
  disabled?: boolean;
  onFile: (file?: File) => void;
}

/** A button that asks for a file. */
export function FileButton({ label, onFile, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  function take(field: HTMLInputElement) {
    onFile(field.files?.[0]);
    // Otherwise choosing the same file again would be no change.
    field.value = '';
  }
  return (
    <>
      <Button icon={FolderOpen} {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        aria-label={label}
        disabled={button.disabled}
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  );
}

/** A form that is handled here, and not sent. */
export function Form({ onSubmit, ...props }: Omit<ComponentProps<'form'>, 'onSubmit'> & { onSubmit: () => void }) {
  function submit(event: Event) {
    event.preventDefault();
    onSubmit();
  }
  return <form class="stack" {...props} onSubmit={submit} />;
}
