import type { ComponentChildren } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { openHistory } from '@/utils/cases/evidence';
import { WorkspaceContext } from './workspace';

interface Props {
  /** With none, the history stays the window's. */
  caseId?: string;
  asFirstKept?: boolean;
  children: ComponentChildren;
}

/** Within it, a lookup shows the evidence that the case keeps, and gives the case what it fetches. */
export function WithCaseHistory({ caseId, asFirstKept, children }: Props) {
  const outer = useContext(WorkspaceContext);
  const { history } = outer.workspace;
  const inner = useMemo(() => {
    // The other fields stay the signals that they are.
    const own = { history: { value: openHistory({ ...history.id, caseId, asFirstKept }) } };
    return { ...outer, workspace: Object.create(outer.workspace, own) };
  }, [outer, history, caseId, asFirstKept]);
  return <WorkspaceContext.Provider value={inner}>{children}</WorkspaceContext.Provider>;
}
