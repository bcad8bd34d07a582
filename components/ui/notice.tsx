import { Info, LoaderCircle, type LucideIcon, ShieldOff, TriangleAlert, WifiOff } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { type Failure, isMendedInOptions } from '@/utils/base/failure';
import { SECOND } from '@/utils/base/time';
import { type OptionsSection, openOptions } from '@/utils/platform/browser/options';
import { Button } from './buttons';
import { useNow } from './time';

interface NoticeProps {
  tone?: 'warning' | 'known';
  icon?: LucideIcon;
  role?: 'alert';
  children: ComponentChildren;
}

export function Notice({ tone, icon: Icon = tone ? TriangleAlert : Info, role, children }: NoticeProps) {
  return (
    <div class={`notice ${tone ?? ''}`} role={role}>
      <Icon size={15} />
      <div class="stack grow">{children}</div>
    </div>
  );
}

export const OptionsButton = ({ section }: { section: OptionsSection }) => (
  <Button onClick={() => openOptions(section)}>Open options</Button>
);

function Countdown({ until, onEnd }: { until: number; onEnd?: () => void }) {
  const seconds = Math.max(0, Math.ceil((until - useNow(SECOND)) / SECOND));
  useEffect(() => {
    const timer = setTimeout(() => onEnd?.(), until - Date.now() + 50);
    return () => clearTimeout(timer);
  }, [until, onEnd]);
  // A screen reader should hear of the wait once, not every second.
  return (
    <span aria-live="off"> Trying again in {seconds > 120 ? `${Math.ceil(seconds / 60)} min` : `${seconds} s`}.</span>
  );
}

/** Says what went wrong and offers the next step. A rate limit counts down, and then `onRetry` is called by itself. */
export function FailureNotice({ failure, onRetry }: { failure?: Failure; onRetry?: () => void }) {
  if (!failure) return null;
  const { kind, message, retryAt } = failure;
  if (kind === 'withheld') return <Notice icon={ShieldOff}>{message}</Notice>;
  if (kind === 'no-longer') return <Notice>{message}</Notice>;
  if (kind === 'other-build')
    return (
      <Notice tone="warning" role="alert">
        <p>{message}</p>
        <Button onClick={() => browser.runtime.reload()}>Reload Spoor now</Button>
      </Notice>
    );
  const needsOptions = isMendedInOptions(failure) && !location.pathname.includes('options');
  const canRetry = onRetry && !retryAt && kind !== 'no-key' && kind !== 'bad-input';
  return (
    <Notice tone="warning" role="alert" icon={kind === 'offline' ? WifiOff : undefined}>
      <p>
        {message}
        {retryAt && <Countdown until={retryAt} onEnd={onRetry} />}
      </p>
      {(needsOptions || canRetry) && (
        <div class="line">
          {canRetry && <Button onClick={onRetry}>Try again</Button>}
          {needsOptions && (
            <OptionsButton section={kind === 'no-provider-key' || kind === 'key-refused' ? 'providers' : 'service'} />
          )}
        </div>
      )}
    </Notice>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}

export function Empty({ icon: Icon, title, children }: EmptyProps) {
  return (
    <div class="empty">
      <Icon size={28} strokeWidth={1.5} />
      <h2>{title}</h2>
      <div class="stack soft">{children}</div>
    </div>
  );
}

export const Loading = ({ children }: { children: ComponentChildren }) => (
  <p class="line soft" aria-live="polite">
    <LoaderCircle size={14} class="spin" />
    {children}
  </p>
);
