import type { Indicator } from '@/utils/indicators/indicator';
import type { Answer } from '@/utils/providers/answer';
import { ask } from '@/utils/worker/messages/to-worker';
import { CopyButton } from '../ui/buttons';
import { FailureNotice, Loading } from '../ui/notice';
import { Section } from '../ui/section';
import { useLoaded } from '../ui/use-loaded';
import { VirtualList } from '../ui/virtual-list';
import { useWorkspace } from '../workspace/workspace';

/** Up to this many lines are laid out whole, so that they can be selected and found in the page. */
const SHORT = 2000;

export function RawReply({ subject, of: { provider, at } }: { subject: Indicator; of: Answer }) {
  const { history } = useWorkspace();
  const load = async () => {
    const raw = (await ask('rawReply', { provider, subject, history: history.id })) ?? 'null';
    return { raw, lines: JSON.stringify(JSON.parse(raw), null, 2).split('\n') };
  };
  const { value, failure } = useLoaded(load, [at]);
  if (!value) return failure ? <FailureNotice failure={failure} /> : <Loading>Loading…</Loading>;
  const { raw, lines } = value;
  return (
    <Section title="Raw JSON" aside={<CopyButton text={() => raw}>Copy</CopyButton>}>
      <div class="inset mono lines">
        {lines.length <= SHORT ? (
          lines.join('\n')
        ) : (
          <VirtualList label="Lines" count={lines.length} rowHeight={18} keepsPlace>
            {(index) => lines[index]}
          </VirtualList>
        )}
      </div>
    </Section>
  );
}
