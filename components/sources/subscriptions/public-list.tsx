import { useState } from 'preact/hooks';
import type { List } from '@/utils/sources/source';
import { type PublicList, retiredListAt } from '@/utils/sources/subscriptions/catalogue';
import { storedKeyFor, withKey } from '@/utils/sources/subscriptions/catalogue-keys';
import { Button } from '../../ui/buttons';
import { Input } from '../../ui/fields';
import { FailureNotice, Notice } from '../../ui/notice';
import { OutsideLink } from '../../ui/outside-link';
import { useAction } from '../../ui/use-loaded';
import { useSubscribing } from './subscribing';

/**
 * Subscribes to a list of the catalogue, in the place of `list` if one is given. It asks for the owner's key only if no
 * other list has it.
 */
export function usePublicList(entry: PublicList, list?: List) {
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
    onSubmit(event: Event) {
      event.preventDefault();
      void run(add);
    },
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
        <form class="stack" onSubmit={onSubmit}>
          <p>
            {advice}{' '}
            {successor.keyAddress && <OutsideLink href={successor.keyAddress}>It needs a free key.</OutsideLink>}
          </p>
          {keyInput}
          <div>
            <Button type="submit">Use the new address</Button>
          </div>
        </form>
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
