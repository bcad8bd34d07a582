import { counted } from '@/utils/base/wording';
import type { Progress } from '@/utils/sources/lists/read-list';
import { Button } from '../../ui/buttons';

interface Props {
  verb: string;
  progress: Progress;
  onCancel: () => void;
}

export function WorkProgress({ verb, progress: { done, total }, onCancel }: Props) {
  return (
    <div class="stack tight">
      <progress aria-label={verb} {...(total && { max: total, value: done })} />
      <div class="line">
        <p class="soft grow">
          {verb}… {done > 0 && counted(done, 'row')}
        </p>
        <Button onClick={onCancel}>Cancel</Button>
      </div>
    </div>
  );
}
