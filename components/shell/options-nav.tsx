import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { wantedSection } from '@/utils/platform/browser/options';
import { goToSection } from '../ui/section';

const SECTIONS = [
  ['start', 'Get started'],
  ['providers', 'Providers'],
  ['you', 'Your organisation'],
  ['try', 'Try it'],
  ['service', 'Service'],
  ['lists', 'Lists'],
  ['sites', 'Sites'],
  ['links', 'Other tools'],
  ['backup', 'Backup'],
] as const;

const goTo = (id: string) => goToSection(document.getElementById(id));

export function SectionLink({
  id,
  isCurrent,
  children,
}: {
  id: string;
  isCurrent?: boolean;
  children: ComponentChildren;
}) {
  function follow(event: MouseEvent) {
    // With a fragment in its address, the browser would not know this tab as the options, and would open a second.
    event.preventDefault();
    goTo(id);
  }
  return (
    <a href={`#${id}`} aria-current={isCurrent ? 'location' : undefined} onClick={follow}>
      {children}
    </a>
  );
}

/** The one that was just gone to, or else the last whose top has passed the upper third of the window. */
function findCurrent() {
  const topOf = (id: string) => document.getElementById(id)?.getBoundingClientRect().top ?? Number.NaN;
  const focused = SECTIONS.find(
    ([id]) => id === document.activeElement?.id && topOf(id) >= 0 && topOf(id) < innerHeight,
  );
  const passed = scrollY > 0 ? SECTIONS.findLast(([id]) => topOf(id) < innerHeight / 3) : undefined;
  return (focused ?? passed ?? SECTIONS[0])[0];
}

/** It also takes the page to the section that another view has sent the user to. */
export function OptionsNav() {
  const nav = useRef<HTMLElement>(null);
  const [current, setCurrent] = useState<string>(SECTIONS[0][0]);
  useEffect(() => {
    const closing = new AbortController();
    for (const type of ['scroll', 'focusin']) addEventListener(type, () => setCurrent(findCurrent()), closing);
    function follow(section?: string) {
      if (!section) return;
      goTo(section);
      void wantedSection.clear();
    }
    void wantedSection.get().then((section) => follow(section ?? location.hash.slice(1)));
    closing.signal.addEventListener('abort', wantedSection.watch(follow));
    return () => closing.abort();
  }, []);
  // In a narrow window it is one row that scrolls.
  useEffect(() => {
    const link = nav.current?.querySelector<HTMLElement>('[aria-current]');
    if (link) nav.current?.scrollTo({ left: link.offsetLeft - link.offsetWidth });
  }, [current]);
  return (
    <nav ref={nav} aria-label="Sections">
      {SECTIONS.map(([id, label]) => (
        <SectionLink key={id} id={id} isCurrent={id === current}>
          {label}
        </SectionLink>
      ))}
    </nav>
  );
}
