import { policySubscriptions } from '@/utils/platform/settings/policy';
import { loadPushed } from '@/utils/sources/subscriptions/policy';
import { Notice } from '../../ui/notice';
import { Section } from '../../ui/section';
import { useLoaded } from '../../ui/use-loaded';
import { useWorkspace } from '../../workspace/workspace';
import { ImportList } from '../lists/import-list';
import { ListRow } from '../lists/list-row';
import { SubscribeForm } from './subscribe-form';
import { SubscriptionRow } from './subscription-row';

export function Lists() {
  const { lists } = useWorkspace();
  const problems = useLoaded(loadPushed, [], [policySubscriptions]).value?.problems ?? [];
  return (
    <Section title="Your lists" id="lists">
      <p class="soft">
        Lists are matched in your browser, and need no key. A <b>private</b> list is highlighted only on the sites that
        you choose, so no other page can probe it. The values of a <b>benign</b> list are not highlighted or counted.
      </p>
      {problems.map((problem) => (
        <Notice key={problem} tone="warning">
          A part of your administrator's policy is ignored. {problem}
        </Notice>
      ))}
      <div>
        {lists.map((list) =>
          list.subscription ? (
            <SubscriptionRow key={list.id} list={list} subscription={list.subscription} />
          ) : (
            <ListRow key={list.id} list={list} />
          ),
        )}
      </div>
      <div class="pair">
        <div class="box stack">
          <ImportList />
        </div>
        <div class="box stack">
          <SubscribeForm />
        </div>
      </div>
    </Section>
  );
}
