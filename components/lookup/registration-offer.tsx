import { defang } from '@/utils/indicators/defang';
import type { Indicator } from '@/utils/indicators/indicator';
import { changeSettings } from '@/utils/platform/settings/store';
import { whyWithheld } from '@/utils/providers/rdap/question';
import type { Question } from '@/utils/providers/rdap/registration';
import { LinkButton } from '../ui/buttons';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-loaded';
import { useSettings, useWorkspace } from '../workspace/workspace';

interface Props {
  host: Indicator;
  question: Question;
  onTurnedOn: () => void;
}

function whatWouldBeSent({ kind, name, relation }: Question) {
  if (kind !== 'domain') return 'For its network, Spoor can send this address to its regional internet registry';
  const gain = { itself: 'its age', parent: "its domain's age", 'shared-host': "its shared host's record" }[relation];
  return `For ${gain}, Spoor can send ${defang({ type: kind, value: name })} to the registry of its suffix`;
}

/** Offers to turn registration lookups on, and says who would be asked. */
export function RegistrationOffer({ host, question, onTurnedOn }: Props) {
  const settings = useSettings();
  const { policy, history } = useWorkspace();
  const { run, failure } = useAction();
  if ('rdap' in policy.values || whyWithheld(host, question, settings)) return null;

  async function turnOn() {
    await changeSettings(() => ({ rdap: true }));
    onTurnedOn();
  }

  return (
    <>
      <p class="soft small">
        {whatWouldBeSent(question)}, which it finds in a list from {new URL(settings.rdapBootstrapAddress).host}. Later
        lookups would do the same.{' '}
        {history.isOnDisk ? (
          <LinkButton onClick={() => run(turnOn)}>Turn on registration data (RDAP)</LinkButton>
        ) : (
          'Turn on RDAP in the options, from an ordinary window.'
        )}
      </p>
      <FailureNotice failure={failure} />
    </>
  );
}
