import type { Status } from '@/utils/feed/matcher';

export const STATUS_LABELS: Record<Status, string> = {
  known: 'Known',
  related: 'Related',
  muted: 'Muted',
  unlisted: 'Unlisted',
};

const TONES: Partial<Record<Status, string>> = { known: 'known', related: 'accent' };

export const StatusTag = ({ status }: { status: Status }) => (
  <span class={`tag ${TONES[status] ?? ''}`}>{STATUS_LABELS[status]}</span>
);

export const SampleTag = ({ sample }: { sample?: boolean }) =>
  sample ? <span class="tag warning">Sample data</span> : null;
