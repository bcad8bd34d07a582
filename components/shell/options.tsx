import { Check } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { SiteAccessNotice } from '../page/site-controls';
import { useActiveTab } from '../page/use-active-tab';
import { Accounts } from '../settings/accounts';
import { Backup } from '../settings/backup';
import { Connection } from '../settings/connection';
import { Diagnostics } from '../settings/diagnostics';
import { Links, QueryFields } from '../settings/other-tools';
import { ProviderAddresses } from '../settings/provider-settings';
import { Sites } from '../settings/sites';
import { TryIt } from '../settings/try-it';
import { NeverSendList, YourName } from '../settings/typed-settings';
import { Catalogue } from '../sources/subscriptions/catalogue';
import { Lists } from '../sources/subscriptions/lists';
import { RecommendedLists } from '../sources/subscriptions/recommended';
import { Notice } from '../ui/notice';
import { Section } from '../ui/section';
import { UndoBar } from '../ui/undo';
import { useSettings, useWorkspace } from '../workspace/workspace';
import { Brand } from './brand';
import { OptionsNav, SectionLink } from './options-nav';
import { PolicyNotice } from './policy-notice';
import '../settings/options.css';

interface StepProps {
  id: string;
  number: number;
  title: string;
  isDone: boolean;
  children: ComponentChildren;
}

const Step = ({ id, number, title, isDone, children }: StepProps) => (
  <section class="step" id={id} aria-label={title} tabIndex={-1}>
    <span
      class={isDone ? 'step-number done' : 'step-number'}
      role="img"
      aria-label={isDone ? 'Done' : `Step ${number}`}
    >
      {isDone ? <Check size={14} strokeWidth={3} /> : number}
    </span>
    <h2>{title}</h2>
    <div class="stack">{children}</div>
  </section>
);

// The public seams find controls by words such as "Save", "Import" and "API key", so no other control has them.
export function Options() {
  const { policy, sources, ready } = useWorkspace();
  const { neverSend } = useSettings();
  return (
    <div class="options">
      <header class="options-side">
        <Brand />
        <OptionsNav />
        <UndoBar />
        <PolicyNotice />
      </header>
      <main class="stack loose">
        <p class="intro">
          Spoor highlights listed indicators in the pages and files you read, and says what a value is when you ask.
          Pages and files never leave the browser.
        </p>
        {useActiveTab()?.hasAccess === false && <SiteAccessNotice />}
        {policy.problems.map((problem) => (
          <Notice key={problem} tone="warning">
            A part of your administrator's policy is ignored. {problem}
          </Notice>
        ))}
        <Step id="start" number={1} title="Add public lists" isDone={sources.length > 0}>
          <RecommendedLists />
          <p class="soft small">
            You can also <SectionLink id="public-lists">pick other lists</SectionLink>,{' '}
            <SectionLink id="lists">bring your own</SectionLink>, or{' '}
            <SectionLink id="service">use a key for the service</SectionLink>.
          </p>
        </Step>
        <Step id="providers" number={2} title="Turn on providers" isDone={ready.length > 0}>
          <Accounts />
        </Step>
        <Step id="you" number={3} title="Name your organisation" isDone={neverSend.length > 0}>
          <p class="soft">
            Its domains and ranges are never sent to anyone, and start unticked in every list of values.
          </p>
          <div class="pair">
            <NeverSendList />
            <div class="stack">
              <YourName />
            </div>
          </div>
        </Step>
        <TryIt />
        <Connection />
        <Lists />
        <Catalogue />
        <Sites />
        <Links />
        <QueryFields />
        <Section title="Registries">
          <ProviderAddresses />
        </Section>
        <div class="pair wide">
          <Backup />
          <Diagnostics />
        </div>
      </main>
    </div>
  );
}
