import { useCallback, useMemo, useState } from 'preact/hooks';
import { STORED_ONLY } from '@/utils/evidence/lookups/freshness';
import type { Indicator } from '@/utils/indicators/indicator';
import { questionOn } from '@/utils/providers/rdap/question';
import type { Registration } from '@/utils/providers/rdap/registration';
import { ask } from '@/utils/worker/messages/to-worker';
import { useLoaded } from '../ui/use-loaded';
import { useSettings, useWorkspace } from '../workspace/workspace';

/** What the registry says of a host. It is asked along with each `request` to the service, and waits for none. */
export function useRegistration(host: Indicator, request: { since: number }) {
  const { history } = useWorkspace();
  const { rdap, rdapBootstrapAddress: folder, neverSend } = useSettings();
  const question = useMemo(() => questionOn(host), [host.value]);
  // A change in the options is not the user asking, so a request holds only under the settings that it was made with.
  const terms = JSON.stringify([folder, neverSend]);
  const shared = useMemo(() => ({ since: rdap ? request.since : STORED_ONLY, terms }), [request]);
  const [own, setOwn] = useState<typeof shared & { replaces: object }>();
  const latest = own?.replaces === shared ? own : shared;
  const since = latest.terms === terms ? latest.since : STORED_ONLY;
  // What a case keeps is shown even while these lookups are off.
  const isOn = Boolean(rdap || history.id.caseId) && Boolean(question);
  const { value, failure, isLoading } = useLoaded(
    () => (isOn ? ask('lookUpRegistration', { history: history.id, host, since, folder }) : undefined),
    [latest, terms, isOn, rdap, history],
  );
  const registration = useMemo((): Registration | undefined => {
    if (!isOn || !question || !(rdap || value?.answer)) return;
    return value ?? { ...question, outcome: failure ? 'failed' : 'not-asked', failure };
  }, [isOn, rdap, question, value, failure]);
  return {
    question,
    /** Absent if these lookups are off, or the value is a hash. */
    registration,
    isLoading: isOn && rdap && (isLoading || !(value || failure)),
    askNow: useCallback(() => setOwn({ since: Date.now(), terms, replaces: shared }), [terms, shared]),
  };
}
