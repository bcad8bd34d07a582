import { TableOfContents } from 'lucide-preact';
import { useId, useRef, useState } from 'preact/hooks';
import { IconButton } from '../ui/buttons';
import { goToSection, sectionsInView } from '../ui/section';

/** The count beside the title of a section of evidence. */
const countIn = (section: HTMLElement) => section.id && section.querySelector('h2 + div')?.textContent;

/** Lists the sections that the view has when it is opened, so it cannot disagree with them. */
export function SectionMenu() {
  const id = useId();
  const menu = useRef<HTMLElement>(null);
  const [sections, setSections] = useState<HTMLElement[]>([]);
  const list = ({ newState }: ToggleEvent) => setSections(newState === 'open' ? sectionsInView() : []);

  function jumpTo(section: HTMLElement) {
    menu.current?.hidePopover();
    goToSection(section);
  }

  return (
    <>
      <IconButton icon={TableOfContents} label="Jump to a section" popovertarget={id} />
      <nav ref={menu} id={id} popover="auto" class="menu section-menu" aria-label="Sections" onBeforeToggle={list}>
        {sections.map((section) => (
          <button key={section.ariaLabel} type="button" class="line" onClick={() => jumpTo(section)}>
            <span class="grow clip">{section.ariaLabel}</span>
            <span class="soft small">{countIn(section)}</span>
          </button>
        ))}
        {sections.length === 0 && <p class="soft">There are no sections yet.</p>}
      </nav>
    </>
  );
}
