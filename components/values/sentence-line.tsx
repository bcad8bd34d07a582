import { forShow } from '@/utils/context/sentences';
import type { Weighed } from '@/utils/context/weigh';

/** The words around a value in its document, defanged. */
export function SentenceLine({ standing }: { standing?: Weighed }) {
  const sentence = standing?.sentence && forShow(standing.sentence());
  if (!sentence) return null;
  return (
    <q class="sentence soft small" dir="ltr">
      {sentence.before}
      <b>{sentence.written}</b>
      {sentence.after}
    </q>
  );
}
