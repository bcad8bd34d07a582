import { defangText } from '@/utils/indicators/defang';
import { inBrief, isNewDomain } from '@/utils/providers/rdap/describe';
import type { Registration } from '@/utils/providers/rdap/registration';

/** A host's age or network, or why it has none. */
export function RegistrationLine({ registration }: { registration: Registration }) {
  const { answer, failure } = registration;
  const brief = defangText(inBrief(registration, Date.now()));
  return (
    <div class="line soft small">
      {isNewDomain(registration, Date.now()) && <span class="tag warning">New domain</span>}
      <span class={failure ? 'grow' : 'grow clip'} title={brief}>
        {brief}
        {failure && answer?.record && `. That is an older answer. ${failure.message}`}
      </span>
    </div>
  );
}
