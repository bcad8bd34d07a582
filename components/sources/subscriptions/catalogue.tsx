import { useState } from 'preact/hooks';
import { someOf } from '@/utils/base/wording';
import type { List } from '@/utils/sources/source';
import { CATALOGUE, type PublicList, retiredListAt } from '@/utils/sources/subscriptions/catalogue';
import { storedKeyFor, withKey } from '@/utils/sources/subscriptions/catalogue-keys';
import { Button, OutsideLink } from '../../ui/buttons';
import { Form, Input } from '../../ui/fields';
import { FailureNotice, Notice } from '../../ui/notice';
import { Fold } from '../../ui/section';
import { useAction } from '../../ui/use-loaded';
import { useWorkspace } from '../../workspace/workspace';
import { useSubscribing } from './subscribing';

/**
 * Subscribes to a list of the catalogue, in the place of `list` if one is given. It asks for the owner's key only if no
 * other list has it.
 */
function usePublicList(entry: PublicList, list?: List) {
  const { name, owner, address, keyAddress, hours, harmless } = entry;
  const [typedKey, setTypedKey] = useState<string>();
  const { run, failure } = useAction();
  const { start, shown } = useSubscribing(() => setTypedKey(undefined));

  async function add() {
    const key = typedKey?.trim() || (await storedKeyFor(entry));
    if (keyAddress && !key) return setTypedKey('');
    const secret = { origin: new URL(address).origin, address: key && withKey(entry, key) };
    const subscription = { address, hours: list?.subscription?.hours ?? hours };
    start({ subscription, secret, suggestedName: name, about: { name, harmless }, list });
  }

  return {
    onSubmit: () => run(add),
    keyInput: typedKey !== undefined && (
      <Input label={`Your key from ${owner}`} type="password" value={typedKey} onChange={setTypedKey} />
    ),
    outcome: (
      <>
        <FailureNotice failure={failure} />
        {shown}
      </>
    ),
  };
}

function Move({ list, advice, successor }: { list: List; advice: string; successor: PublicList }) {
  const { onSubmit, keyInput, outcome } = usePublicList(successor, list);
  return (
    <>
      <Notice tone="warning">
        <Form onSubmit={onSubmit}>
          <p>
            {advice}{' '}
            {successor.keyAddress && <OutsideLink href={successor.keyAddress}>It needs a free key.</OutsideLink>}
          </p>
          {keyInput}
          <div>
            <Button type="submit">Use the new address</Button>
          </div>
        </Form>
      </Notice>
      {outcome}
    </>
  );
}

/** Tells what to do about a subscription to an address that the catalogue once had. */
export function RetiredNotice({ list, address }: { list: List; address: string }) {
  const { advice, successor } = retiredListAt(address) ?? {};
  if (!advice) return null;
  if (successor && !list.isManaged) return <Move list={list} advice={advice} successor={successor} />;
  return (
    <Notice tone="warning">
      {advice} {list.isManaged ? 'Tell your administrator.' : 'You can delete it.'}
    </Notice>
  );
}

function Entry({ entry }: { entry: PublicList }) {
  const { name, holds, owner, address, terms, termsAddress, keyAddress } = entry;
  const isAdded = useWorkspace().lists.some(({ subscription }) => subscription?.address === address);
  const { onSubmit, keyInput, outcome } = usePublicList(entry);
  return (
    <li class="row stack">
      <Form onSubmit={onSubmit}>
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
      </Form>
      {outcome}
    </li>
  );
}

const PARTS = [
  ['Indicators', CATALOGUE.filter(({ harmless }) => !harmless)],
  ['Benign values, which are not highlighted', CATALOGUE.filter(({ harmless }) => harmless)],
] as const;

export function Catalogue() {
  return (
    <Fold title="Public lists" id="public-lists" startsOpen={false} gist={someOf(CATALOGUE.map(({ name }) => name))}>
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
    </Fold>
  );
}
