import { ChevronRight } from 'lucide-preact';
import { type ComponentChildren, Fragment } from 'preact';
import { useRemembered } from './view-memory';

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

interface FoldProps extends Props {
  /** Until the user opens or folds it. Their choice is remembered for as long as this stays the same. */
  startsOpen: boolean;
  /** A few words on what it holds, shown while it is folded. */
  gist?: string;
}

/** A section that folds to one line. */
export function Fold({ title, id, aside, startsOpen, gist, children }: FoldProps) {
  const [choice, choose] = useRemembered<{ isOpen: boolean; against: boolean } | undefined>(`fold ${title}`, undefined);
  const isOpen = choice?.against === startsOpen ? choice.isOpen : startsOpen;
  const follow = (open: boolean) => open !== isOpen && choose({ isOpen: open, against: startsOpen });
  return (
    <section class="section fold" id={id} aria-label={title} tabIndex={id ? -1 : undefined}>
      <details open={isOpen} onToggle={(event) => follow(event.currentTarget.open)}>
        <summary class="line">
          <h2>{title}</h2>
          {aside && <div class="tag">{aside}</div>}
          <span class="gist grow clip soft small">{gist}</span>
          <ChevronRight size={14} />
        </summary>
        <div class="stack">{children}</div>
      </details>
    </section>
  );
}

/** The named sections that the view is made of, from the top. */
export const sectionsInView = () => [...document.querySelectorAll<HTMLElement>('main > section[aria-label]')];

/** Unfolds it too. */
export function goToSection(section: HTMLElement | null) {
  if (!section) return;
  section.querySelector(':scope > details')?.setAttribute('open', '');
  section.tabIndex = -1;
  section.scrollIntoView();
  section.focus({ preventScroll: true });
}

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
