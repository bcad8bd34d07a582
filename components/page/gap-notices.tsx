import type { Gap } from '@/utils/page/scanner/gaps';
import { GAP_TEXTS } from '@/utils/page/scanner/gaps';
import { Notice } from '../ui/notice';

export const GapNotices = ({ gaps }: { gaps: Gap[] }) => (
  <>
    {gaps.map((gap) => (
      <Notice key={gap} tone="warning">
        {GAP_TEXTS[gap]}
      </Notice>
    ))}
  </>
);
