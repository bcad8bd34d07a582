import { ChevronDown } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { counted } from '@/utils/base/wording';
import { isAlarming, whoSaidWhat } from '@/utils/formats/verdict';
import { defangText } from '@/utils/indicators/defang';
import type { Assessment } from '@/utils/matching/assessment';
import type { Assessed } from '@/utils/matching/candidates';
import { needsTrust } from '@/utils/page/paint';
import { GAP_TEXTS, type Gap } from '@/utils/page/scanner/gaps';
import { levelOf, type Site, type SiteLevel, setSiteLevel } from '@/utils/page/site';
import { requestSiteAccess } from '@/utils/platform/browser/platform';
import type { SiteMode } from '@/utils/platform/settings/schema';
import { Button } from '../ui/buttons';
import { Menu } from '../ui/menu';
import { Notice } from '../ui/notice';
import { useUndoable } from '../ui/undo';
import { useLock, useWorkspace } from '../workspace/workspace';

/** From the most that a page is shown to the least. */
export const LEVEL_LABELS: Record<SiteLevel, [name: string, meaning: string]> = {
  trusted: [
    'Highlight private too',
    'Also your verdicts and private lists. A site can read its highlights, so keep this for your own consoles.',
  ],
  on: ['Highlight', 'What the feed and your other lists have.'],
  quiet: ['Count only', 'Matches show in the badge and the panel.'],
  off: ['Off', 'The page is not read.'],
};

export const LEVELS = Object.keys(LEVEL_LABELS) as SiteLevel[];

export const formatSiteName = ({ hostname, isListed }: Site) => (isListed ? defangText(hostname) : hostname);

interface Choice {
  /** As in the trusted sites. */
  site: string;
  mode: SiteMode;
  isTrusted: boolean;
  obstacleToTrust?: string;
}

/** Gives the function that says why a site cannot have a level, if it cannot. */
function useLevelObstacle() {
  const { history } = useWorkspace();
  const lockOf = useLock();
  return ({ mode, isTrusted, obstacleToTrust }: Omit<Choice, 'site'>, level: SiteLevel) => {
    const [wantsTrust, wantedMode] = level === 'trusted' ? [true, 'on'] : [false, level];
    const isModeLocked = wantedMode !== mode && lockOf('siteModes').disabled;
    const isTrustLocked = wantedMode === 'on' && wantsTrust !== isTrusted && lockOf('trustedSites').disabled;
    if (isModeLocked || isTrustLocked) return 'Set by your administrator';
    if (!history.isOnDisk) return 'Not stored from a private window';
    return wantsTrust ? obstacleToTrust : undefined;
  };
}

const PLAIN_HTTP_RISK = 'This one is on plain HTTP, so anyone on the network could answer in its name.';

/** A menu and not a drop-down list, whose arrow keys would show a site each level on their way. */
export function LevelMenu({ label, ...choice }: Choice & { label: string }) {
  const { site, mode, isTrusted } = choice;
  const perform = useUndoable();
  const obstacleTo = useLevelObstacle();
  const current = levelOf(mode, isTrusted);
  const choose = (level: SiteLevel) =>
    perform(async () => ({ text: `${LEVEL_LABELS[level][0]}: ${site}`, undo: await setSiteLevel(site, level) }));
  const meaningOf = (level: SiteLevel) =>
    level === 'trusted' && site.startsWith('http:')
      ? `${LEVEL_LABELS[level][1]} ${PLAIN_HTTP_RISK}`
      : LEVEL_LABELS[level][1];
  return (
    <Menu
      label={label}
      opener={(opens) => (
        <button type="button" class="chip keep" aria-label={`${label}: ${LEVEL_LABELS[current][0]}`} {...opens}>
          {LEVEL_LABELS[current][0]} <ChevronDown size={12} />
        </button>
      )}
    >
      {(close) => (
        <div class="menu-choices">
          {LEVELS.map((level) => (
            <div key={level} class="explained">
              <button
                type="button"
                aria-description={obstacleTo(choice, level) ?? meaningOf(level)}
                aria-pressed={level === current}
                disabled={Boolean(obstacleTo(choice, level))}
                onClick={() => {
                  close();
                  if (level !== current) void choose(level);
                }}
              >
                <b>{LEVEL_LABELS[level][0]}</b>
              </button>
              <p class="soft small">{obstacleTo(choice, level) ?? meaningOf(level)}</p>
            </div>
          ))}
        </div>
      )}
    </Menu>
  );
}

export const SiteLevelMenu = ({ site: { trustEntry, chosen, isTrusted, obstacleToTrust } }: { site: Site }) => (
  <LevelMenu label="On this site" site={trustEntry} mode={chosen} {...{ isTrusted, obstacleToTrust }} />
);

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
  const mayHide = site.mode === 'on' && !site.isTrusted;
  const count = useMemo(() => (mayHide ? items.filter(needsTrust).length : 0), [mayHide, items]);
  if (!count) return null;
  return (
    <p class="soft small">
      {counted(count, 'private match is', 'private matches are')} not highlighted, since this site could read that.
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
