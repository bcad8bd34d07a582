import { Shield, ShieldCheck } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { formatCount } from '@/utils/base/wording';
import { isAlarming, whoSaidWhat } from '@/utils/formats/verdict';
import { defangText } from '@/utils/indicators/defang';
import type { Assessment } from '@/utils/matching/assessment';
import type { Assessed } from '@/utils/matching/candidates';
import { needsTrust } from '@/utils/page/paint';
import { GAP_TEXTS, type Gap } from '@/utils/page/scanner/gaps';
import { type Site, toggleTrust } from '@/utils/page/site';
import { requestSiteAccess } from '@/utils/platform/browser/platform';
import { type SettingName, SITE_MODES, type SiteMode } from '@/utils/platform/settings/schema';
import { changeSettings } from '@/utils/platform/settings/store';
import { Button, firstClickOnly } from '../ui/buttons';
import { Notice } from '../ui/notice';
import { useUndoable } from '../ui/undo';
import { useLock, useWorkspace } from '../workspace/workspace';
import '../values/verdicts.css';

export const MODE_LABELS: Record<SiteMode, [name: string, meaning: string]> = {
  on: ['On', 'Highlight, count and list'],
  quiet: ['Quiet', 'Count and list, but do not highlight'],
  off: ['Off', 'Do not read the page'],
};

export const formatSiteName = ({ hostname, isListed }: Site) => (isListed ? defangText(hostname) : hostname);

/** Why a setting cannot be changed here, if it cannot. */
function useObstacle(name: SettingName) {
  const { history } = useWorkspace();
  const lockOf = useLock();
  if (lockOf(name).disabled) return 'Set by your administrator';
  if (!history.isOnDisk) return 'Not stored from a private window';
}

const TRUST_MEANING = 'Highlight your verdicts and private lists here. The site can read what is highlighted.';

const PLAIN_HTTP_RISK = 'It is on plain HTTP, so anyone on the network could answer in its name.';

function TrustButton({ site }: { site: Site }) {
  const { hostname, trustEntry, isTrusted, obstacleToTrust } = site;
  const perform = useUndoable();
  const obstacle = useObstacle('trustedSites') ?? obstacleToTrust;
  const isPlain = trustEntry !== hostname;
  const meaning = isPlain ? `${TRUST_MEANING} ${PLAIN_HTTP_RISK}` : TRUST_MEANING;
  const trusted = isPlain ? 'Trusted, even on plain HTTP' : 'Trusted';
  const toggle = async () => ({
    text: `${isTrusted ? 'No longer trusted' : trusted}: ${hostname}`,
    undo: await toggleTrust(site),
  });
  return (
    <button
      type="button"
      aria-label="Trust this site"
      aria-pressed={isTrusted}
      disabled={Boolean(obstacle)}
      title={`${isTrusted ? 'Trusted' : 'Trust this site'}. ${obstacle ?? meaning}`}
      onClick={firstClickOnly(() => perform(toggle))}
    >
      {isTrusted ? <ShieldCheck size={14} /> : <Shield size={14} />}
    </button>
  );
}

export function SiteModePicker({ site }: { site: Site }) {
  const obstacle = useObstacle('siteModes');
  const choose = (mode: SiteMode) =>
    changeSettings(({ siteModes }) => ({ siteModes: { ...siteModes, [site.hostname]: mode } }));
  return (
    <fieldset class="segments" aria-label="Mode for this site">
      {SITE_MODES.map((mode) => (
        <button
          key={mode}
          type="button"
          aria-pressed={site.chosen === mode}
          disabled={Boolean(obstacle)}
          title={obstacle ?? MODE_LABELS[mode][1]}
          onClick={() => choose(mode)}
        >
          {MODE_LABELS[mode][0]}
        </button>
      ))}
      <TrustButton site={site} />
    </fieldset>
  );
}

function whereListed({ hits: [closest] }: Assessment) {
  return closest?.source.kind === 'list' ? `on your list "${closest.source.name}"` : 'in the feed';
}

/** Warns of a site that is listed, Malicious or Suspicious. */
export function ListedSiteWarning({ site: { assessment, isInSource } }: { site: Site }) {
  if (!assessment) return null;
  const { verdict, status, statusWithoutVerdict = status } = assessment;
  const judged = verdict && isAlarming(verdict.kind) && `This site is ${whoSaidWhat(verdict)}.`;
  const isListed = statusWithoutVerdict === 'known';
  if (!isInSource && !isListed && !judged) return null;
  const subject = isListed ? 'This site' : 'A page of this site that you opened';
  return (
    <Notice tone={isInSource || status === 'known' ? 'known' : 'warning'}>
      {judged && <b>{judged}</b>}
      {(isInSource || isListed) && (
        <p>
          <b>
            {subject} is {whereListed(assessment)}.
          </b>{' '}
          {isInSource && 'Nothing is highlighted here, because a page can read highlights.'}
        </p>
      )}
    </Notice>
  );
}

/** Says that a page has values which only a trusted site would have highlighted. */
export function UnpaintedNotice({ site, items }: { site: Site; items: Assessed[] }) {
  const obstacle = useObstacle('trustedSites') ?? site.obstacleToTrust;
  const mayHide = site.mode === 'on' && !site.isTrusted;
  const count = useMemo(() => (mayHide ? items.filter(needsTrust).length : 0), [mayHide, items]);
  if (!count) return null;
  const title = `Your verdicts and private lists are highlighted only on a trusted site. ${obstacle ?? 'The shield above trusts this one'}.`;
  return (
    <p class="soft small" title={title}>
      {formatCount(count)} not highlighted, as this site is not trusted.
    </p>
  );
}

export const SiteAccessNotice = () => (
  <Notice tone="warning">
    <p>
      Spoor does not have access to all sites. Without it, it cannot read pages, ask a registry, or follow a download to
      another host.
    </p>
    <Button onClick={requestSiteAccess}>Allow site access</Button>
  </Notice>
);

export const GapNotices = ({ gaps }: { gaps: Gap[] }) => (
  <>
    {gaps.map((gap) => (
      <Notice key={gap} tone="warning">
        {GAP_TEXTS[gap]}
      </Notice>
    ))}
  </>
);
