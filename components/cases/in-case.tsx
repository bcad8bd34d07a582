import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { caseValueStore, loadCaseValues } from '@/utils/cases/store';
import { evidenceRoute, type Route } from '@/utils/worker/panel/route';
import { WithCaseHistory } from '../workspace/case-history';
import { Navigation, useGo } from '../workspace/navigation';
import './cases.css';

interface Props {
  caseId: string;
  asFirstKept?: boolean;
  children: ComponentChildren;
}

const isInCase = async (caseId: string, text: string) =>
  Boolean(await caseValueStore.get([caseId, text])) ||
  (await loadCaseValues(caseId)).some(({ subject }) => subject === text);

/** Within it the workspace's history is the case's, and a click on one of the case's values opens what it keeps. */
export function InCase({ caseId, asFirstKept, children }: Props) {
  const go = useGo();
  const goWithin = useMemo(
    () => async (route: Route, replace?: boolean) => {
      const isKept = route.view === 'lookup' && !route.caseId && (await isInCase(caseId, route.text));
      go(isKept ? evidenceRoute(route.text, caseId) : route, replace);
    },
    [go, caseId],
  );
  return (
    <WithCaseHistory caseId={caseId} asFirstKept={asFirstKept}>
      <Navigation.Provider value={goWithin}>{children}</Navigation.Provider>
    </WithCaseHistory>
  );
}
