import type { Grounds } from '@/utils/indicators/context/grounds';
import { forShow } from '@/utils/indicators/context/sentences';

/** The words around a value in its document, defanged. */
export function SentenceLine({ grounds }: { grounds?: Grounds }) {
  const around = grounds?.sentence;
  const sentence = around && forShow(around);
  if (!sentence) return null;
  return (
    <q class="sentence soft small" dir="ltr">
      {sentence.before}
      <b>{sentence.written}</b>
      {sentence.after}
    </q>
  );
}
