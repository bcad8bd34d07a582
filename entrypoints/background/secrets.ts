import { attempt } from '@/utils/base/attempt';
import { oneAtATime } from '@/utils/base/concurrency';
import { cleanStoredAgain, cleanStoredOnce } from '@/utils/cases/clean';
import { keyChanges } from '@/utils/service/key';

export function listenForKeys() {
  keyChanges.watch(oneAtATime(async () => void (await attempt(cleanStoredAgain))));
  void attempt(cleanStoredOnce);
}
