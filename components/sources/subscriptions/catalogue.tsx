import { CATALOGUE, type PublicList } from '@/utils/sources/subscriptions/catalogue';
import { Button } from '../../ui/buttons';
import { OutsideLink } from '../../ui/outside-link';
import { useWorkspace } from '../../workspace/workspace';
import { usePublicList } from './public-list';

function Entry({ entry }: { entry: PublicList }) {
  const { name, holds, owner, address, terms, termsAddress, keyAddress } = entry;
  const isAdded = useWorkspace().lists.some(({ subscription }) => subscription?.address === address);
  const { onSubmit, keyInput, outcome } = usePublicList(entry);
  return (
    <li class="row stack">
      <form class="stack" onSubmit={onSubmit}>
        <div class="line">
          <div class="grow">
            <p>
              <b>{name}</b> <span class="soft">{holds}</span>
            </p>
            <p class="soft small">
              {owner}. <OutsideLink href={termsAddress}>{terms}</OutsideLink>{' '}
              {keyAddress ? <OutsideLink href={keyAddress}>Needs a free key.</OutsideLink> : 'Needs no key.'}
            </p>
          </div>
          <Button type="submit" disabled={isAdded} aria-label={`${isAdded ? 'Added' : 'Add'} ${name}`}>
            {isAdded ? 'Added' : 'Add'}
          </Button>
        </div>
        {keyInput}
      </form>
      {outcome}
    </li>
  );
}

const PARTS = [
  ['Indicators', CATALOGUE.filter(({ harmless }) => !harmless)],
  ['Harmless values, which are muted', CATALOGUE.filter(({ harmless }) => harmless)],
] as const;

export function Catalogue() {
  return (
    <section class="section catalogue" id="public-lists" aria-label="Public lists" tabIndex={-1}>
      <h2>Public lists</h2>
      <p class="soft">
        Nothing is fetched until you add one. Its owner then sees your downloads, and nothing of your pages.
      </p>
      {PARTS.map(([title, entries]) => (
        <div key={title}>
          <h3>{title}</h3>
          <ul>
            {entries.map((entry) => (
              <Entry key={entry.name} entry={entry} />
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}
