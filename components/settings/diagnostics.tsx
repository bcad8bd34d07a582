import { Check, ClipboardList } from 'lucide-preact';
import { Button, useFlash } from '../ui/buttons';
import { FailureNotice } from '../ui/notice';
import { Section } from '../ui/section';
import { useAction } from '../ui/use-loaded';

export function CopyDiagnostics() {
  const { run, failure } = useAction();
  const [isCopied, flash] = useFlash<true>();
  async function copy() {
    const { diagnostics } = await import('@/utils/worker/diagnostics/summary');
    await navigator.clipboard.writeText(await diagnostics());
    flash(true);
  }
  return (
    <>
      <div class="line" aria-live="polite">
        <Button icon={isCopied ? Check : ClipboardList} onClick={() => run(copy)}>
          Copy diagnostics
        </Button>
        {isCopied && <span class="tag accent">Copied</span>}
      </div>
      <FailureNotice failure={failure} />
    </>
  );
}

export const Diagnostics = () => (
  <Section title="Diagnostics">
    <p class="soft">
      For a bug report: the versions, the state of each source and the latest errors. It holds no key, no indicator and
      no address that you visited.
    </p>
    <CopyDiagnostics />
  </Section>
);
