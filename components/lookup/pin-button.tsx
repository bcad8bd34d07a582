import { Pin } from 'lucide-preact';
import type { Annotation } from '@/utils/matching/annotations/store';
import { annotate } from '@/utils/matching/annotations/store';
import type { Assessed } from '@/utils/matching/candidates';
import { IconButton } from '../ui/buttons';
import { useAnnotation } from './use-annotation';

export const PinButton = ({ annotation }: { annotation: Annotation }) => (
  <IconButton
    icon={Pin}
    label="Pin"
    aria-pressed={annotation.pinned}
    onClick={() => annotate(annotation, ({ pinned }) => ({ pinned: !pinned }))}
  />
);

export function LookupPin({ value }: { value: Assessed }) {
  const annotation = useAnnotation(value);
  return annotation ? <PinButton annotation={annotation} /> : null;
}
