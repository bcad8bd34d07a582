import { type ComponentChildren, Fragment } from 'preact';

interface Props {
  title: string;
  id?: string;
  /** Beside the title. */
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

export function Section({ title, id, aside, children }: Props) {
  return (
    <section class="section" id={id} aria-label={title} tabIndex={id ? -1 : undefined}>
      <div class="line">
        <h2 class="grow">{title}</h2>
        {aside && <div class="line soft small">{aside}</div>}
      </div>
      {children}
    </section>
  );
}

/** The named sections that the view is made of, from the top. */
export const sectionsInView = () => [...document.querySelectorAll<HTMLElement>('main > section[aria-label]')];

export type Fact = [label: string, value: ComponentChildren];

/** Names and values, less those with no value. */
export function Facts({ facts }: { facts: Fact[] }) {
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
