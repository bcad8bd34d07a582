import { useState } from 'preact/hooks';
import { MASK } from '@/utils/platform/secrets/hide';
import { partSecrets, secretFor } from '@/utils/sources/subscriptions/address';
import { publicListAt } from '@/utils/sources/subscriptions/catalogue';
import type { Download } from '@/utils/sources/subscriptions/edition';
import { flagSecretParts, maskParts, partsOfAddress } from '@/utils/sources/subscriptions/mask';
import type { Collection } from '@/utils/sources/subscriptions/taxii-discovery';
import { Button } from '../../ui/buttons';
import { Checkbox } from '../../ui/fields';
import { FailureNotice, Loading } from '../../ui/notice';
import { useLoaded } from '../../ui/use-loaded';
import { SyncProgressBar } from '../../values/notices';
import { useProgress } from '../../workspace/use-sync';
import { useWorkspace } from '../../workspace/workspace';
import { ListReading } from '../lists/list-preview';
import { type RequestHandlers, useRequests } from '../lists/use-requests';
import { fetchWanted, makeDestination, type Wanted } from './wanted';

interface SecretPartsProps {
  whole: string;
  /** With `***` for each part that is secret. */
  masked: string;
  onChange: (masked: string) => void;
}

/** Enough of a secret in the path to tell which part it is. */
const hintAtSecret = (value: string) => (value.length >= 12 ? value.slice(0, 2) : '');

/** Shows which parts of an address count as secret, and lets the user change that. */
function SecretParts({ whole, masked, onChange }: SecretPartsProps) {
  const secrets = flagSecretParts(masked);
  const parts = partsOfAddress(whole).flatMap(({ lead, value }, at) => {
    const name = lead.slice(1);
    const hidden = (name || lead + hintAtSecret(value)) + MASK;
    return value ? { at, text: secrets[at] ? hidden : name + value } : [];
  });
  if (!parts.length) return null;
  const set = (changed: number, isOn: boolean) =>
    onChange(maskParts(whole, (at) => (at === changed ? isOn : Boolean(secrets[at]))));
  return (
    <fieldset class="stack tight">
      <legend>Secret parts of the address</legend>
      <div class="line wrap list-controls">
        {parts.map(({ at, text }) => (
          <Checkbox key={at} value={Boolean(secrets[at])} onChange={(isOn) => set(at, isOn)}>
            <span class="mono clip">{text}</span>
          </Checkbox>
        ))}
      </div>
      <p class="soft small">
        A ticked part is kept as the key is, and has to be entered again after a restore. A backup gets{' '}
        <span class="mono">{masked}</span>
      </p>
    </fieldset>
  );
}

type Props = RequestHandlers & { wanted: Wanted };

/** The credentials stay bound to the origin that they were entered for. */
function narrowToCollection(wanted: Wanted, { address: whole, title, isRoot }: Collection): Wanted {
  const { address, secret } = partSecrets(whole);
  const isSameOrigin = secret.origin === wanted.secret.origin;
  const header = isSameOrigin ? wanted.subscription.header : undefined;
  return {
    ...wanted,
    suggestedName: title,
    subscription: { ...wanted.subscription, address, header, isTaxii: !isRoot },
    secret: { ...secret, value: isSameOrigin ? wanted.secret.value : undefined },
  };
}

function CollectionChoice({ collections, ...props }: Props & { collections: Collection[] }) {
  const [chosen, setChosen] = useState(collections.length === 1 ? collections[0] : undefined);
  if (chosen) return <Subscribing {...props} wanted={narrowToCollection(props.wanted, chosen)} />;
  return (
    <section class="inset stack preview" aria-label="Collections">
      <h3>Choose {collections[0]?.isRoot ? 'an API root' : 'a collection'} of this TAXII server</h3>
      <ul class="stack">
        {collections.map((collection) => (
          <li key={collection.address} class="line">
            <Button onClick={() => setChosen(collection)}>{collection.title}</Button>
            <span class="soft small clip grow">{collection.description}</span>
          </li>
        ))}
      </ul>
      <div>
        <Button onClick={props.onDone}>Discard</Button>
      </div>
    </section>
  );
}

function Downloaded({ wanted, download, ...handlers }: Props & { download: Download }) {
  const list = useWorkspace().lists.find(({ id }) => id === wanted.list?.id);
  const [address, setAddress] = useState(wanted.subscription.address);
  const whole = wanted.secret.address ?? wanted.subscription.address;
  const subscription = { ...wanted.subscription, address };
  const secret = secretFor(address, whole, wanted.secret.value);
  const isGiven = list?.isManaged || publicListAt(wanted.subscription.address);
  const destination = {
    ...makeDestination({ ...wanted, list, subscription, secret }, download),
    more: !isGiven && <SecretParts whole={whole} masked={address} onChange={setAddress} />,
  };
  return <ListReading input={download.file} destination={destination} {...handlers} />;
}

/** From an address to its preview. Taking it off the screen stops the download. */
function Subscribing(props: Props) {
  const { wanted, onDone } = props;
  const [name] = useState(() => `preview:${crypto.randomUUID()}`);
  const { value: found, failure } = useLoaded((signal) => fetchWanted(name, wanted, signal), []);
  const progress = useProgress(name);
  if (failure)
    return failure.kind === 'cancelled' ? null : <FailureNotice failure={{ ...failure, retryAt: undefined }} />;
  if (found && 'collections' in found) return <CollectionChoice {...props} collections={found.collections} />;
  if (found) return <Downloaded {...props} download={found} />;
  if (progress) return <SyncProgressBar progress={progress} />;
  return (
    <div class="line">
      <div class="grow">
        <Loading>Waiting for its turn…</Loading>
      </div>
      <Button onClick={onDone}>Cancel</Button>
    </div>
  );
}

/** Gives the function that starts to subscribe, and what is then to be shown. */
export function useSubscribing(onDone?: () => void) {
  const { requests, start } = useRequests<Wanted>(onDone);
  const shown = requests.map(({ key, request, ...handlers }) => (
    <Subscribing key={key} wanted={request} {...handlers} />
  ));
  return { start, shown };
}
