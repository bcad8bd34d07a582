import { Waypoints } from 'lucide-preact';
import { useId } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { canShowViewInTab } from '@/utils/platform/browser/platform';
import { Button } from '../ui/buttons';
import { useWorkspace } from '../workspace/workspace';

/** Opens the graph of a case, or with no case that of an ordinary window's latest run. */
export function GraphButton({ caseId, disabled }: { caseId?: string; disabled?: boolean }) {
  const id = useId();
  const { history, windowId } = useWorkspace();
  const canOpen = canShowViewInTab({ incognito: history.id.isPrivateWindow });
  const query = caseId ? `?${new URLSearchParams({ case: caseId })}` : '';
  // A private window's graph must stay in that window.
  const open = () => browser.tabs.create({ windowId, url: `${location.origin}/graph.html${query}` });
  return (
    <>
      <Button icon={Waypoints} disabled={disabled} {...(canOpen ? { onClick: open } : { popovertarget: id })}>
        Graph
      </Button>
      {!canOpen && (
        <p id={id} popover="auto" class="menu" role="alert">
          This browser cannot show the graph in a private window. Open this case in an ordinary window to see it.
        </p>
      )}
    </>
  );
}
