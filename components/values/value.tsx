import { Brackets, CornerDownRight } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { canonicalOrRange } from '@/utils/indicators/cidr';
import { defangValue } from '@/utils/indicators/defang';
import { readFingerprint } from '@/utils/indicators/fingerprint';
import { isHash } from '@/utils/indicators/indicator';
import { withoutWildcard } from '@/utils/indicators/patterns';
import { lookupRoute, storedRoute } from '@/utils/worker/panel/route';
import { CopyButton, LinkButton } from '../ui/buttons';
import { useGo } from '../workspace/navigation';
import { Defanged } from './defanged';

/** Anything that can be copied, with its buttons showing on hover and on focus. */
export function Copyable({ text, children }: { text: string; children: ComponentChildren }) {
  const defanged = defangValue(text);
  return (
    <span class="value">
      {children}
      <span class="copies">
        <CopyButton text={() => text} />
        {defanged !== text && <CopyButton label="Copy defanged" icon={Brackets} text={() => defanged} />}
      </span>
    </span>
  );
}

interface Props {
  text: string;
  /** Shown in place of the defanged text. */
  shown?: string;
  /** Where it is a file's hash or a fingerprint, and not a serial number or an id, a click looks that up too. */
  pivotsOnHash?: boolean;
  /** A click shows what is stored, and makes no call. */
  isStoredOnly?: boolean;
}

/** A value, defanged and never a link. If it has a host or is a range, a click looks it up. */
export function Value({ text, shown = defangValue(text), pivotsOnHash, isStoredOnly }: Props) {
  const go = useGo();
  const { indicator } = canonicalOrRange(withoutWildcard(text)) ?? {};
  const canPivot = indicator && (pivotsOnHash || !isHash(indicator));
  const target = canPivot
    ? indicator.value
    : (isStoredOnly || (pivotsOnHash && readFingerprint(text))) && withoutWildcard(text);
  const routeTo = isStoredOnly ? storedRoute : lookupRoute;
  const words = <Defanged text={shown} />;
  return (
    <Copyable text={text}>
      <span class="mono">{target ? <LinkButton onClick={() => go(routeTo(target))}>{words}</LinkButton> : words}</span>
    </Copyable>
  );
}

export function WrapperChain({ via }: { via: string[] }) {
  if (!via.length) return null;
  return (
    <ol class="small soft" aria-label="Wrapped by">
      {via.map((href, at) => (
        <li key={href} class="line top" title={defangValue(href)}>
          <CornerDownRight size={11} />
          <span class="keep">{at === 0 ? 'Wrapped by' : 'then by'}</span>
          <Value text={new URL(href).hostname} />
        </li>
      ))}
    </ol>
  );
}
