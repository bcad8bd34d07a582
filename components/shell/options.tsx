import { SITE_MODES } from '@/utils/platform/settings/schema';
import { changeSettings } from '@/utils/platform/settings/store';
import { MODE_LABELS, SiteAccessNotice } from '../page/site-controls';
import { useActiveTab } from '../page/use-active-tab';
import { Backup } from '../settings/backup';
import { Connection } from '../settings/connection';
import { Diagnostics } from '../settings/diagnostics';
import { ProviderSettings } from '../settings/provider-settings';
import { QuerySettings } from '../settings/query-settings';
import { TextSetting } from '../settings/text-setting';
import { Catalogue } from '../sources/subscriptions/catalogue';
import { Lists } from '../sources/subscriptions/lists';
import { Select } from '../ui/fields';
import { Notice } from '../ui/notice';
import { Section } from '../ui/section';
import { useLock } from '../workspace/locks';
import { useSettings, useWorkspace } from '../workspace/workspace';
import { Brand } from './brand';
import { FirstChoice } from './first-choice';
import { PolicyNotice } from './policy-notice';
import '../settings/options.css';
import { MuteList } from '../settings/mute-list';

const MODES = SITE_MODES.map(
  (mode) => [mode, `${MODE_LABELS[mode][0]}: ${MODE_LABELS[mode][1].toLowerCase()}`] as const,
);

export function Options() {
  const settings = useSettings();
  const { policy, isUnstarted } = useWorkspace();
  const lock = useLock();
  return (
    <main class="options stack loose">
      <div class="stack">
        <Brand />
        <p class="soft">
          Highlights known indicators in the pages and files you read, and enriches a domain or an address when you ask.
          Pages and files never leave the browser.
        </p>
      </div>
      {useActiveTab()?.hasAccess === false && <SiteAccessNotice />}
      <PolicyNotice />
      {policy.problems.map((problem) => (
        <Notice key={problem} tone="warning">
          A part of your administrator's policy is ignored. {problem}
        </Notice>
      ))}
      {isUnstarted && <FirstChoice />}
      <Connection />
      <Lists />
      <Catalogue />
      <ProviderSettings />
      <Section title="Your own domains and ranges">
        <TextSetting
          name="neverSend"
          label="Never-send list"
          placeholder={'example.com\n198.51.100.0/24'}
          hint="Your organisation's domains, with their subdomains, and its CIDR ranges. They are never enriched or opened in another tool, and they start unticked, as do the mailboxes and URLs on them. Private addresses and internal names always count as yours."
        />
      </Section>
      <Section title="Pages">
        <Select
          label="Default mode"
          value={settings.defaultSiteMode}
          onChange={(defaultSiteMode) => changeSettings(() => ({ defaultSiteMode }))}
          choices={MODES}
          {...lock('defaultSiteMode')}
        />
        <TextSetting
          name="siteModes"
          label="Modes by site"
          placeholder="console.example.com quiet"
          hint="A site and on, quiet or off. It covers the site's subdomains."
        />
        <TextSetting
          name="trustedSites"
          label="Trusted sites"
          placeholder="siem.example.com"
          rows={3}
          hint="No other site has your verdicts and private lists highlighted, since a page can read its highlights."
        />
        <MuteList />
      </Section>
      <Section title="Other tools">
        <TextSetting
          name="links"
          label="“Open in” links"
          rows={8}
          hint="Name | domain, ip, url, email or hash | an address with {value} in it, or {sha256} for its hash."
        />
        <QuerySettings />
      </Section>
      <Backup />
      <Diagnostics />
    </main>
  );
}
