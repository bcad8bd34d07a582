import { useRequests } from '../lists/use-requests';
import { Subscribing } from './subscribing';
import type { Wanted } from './wanted';

/** Gives the function that starts to subscribe, and what is then to be shown. */
export function useSubscribing(onDone?: () => void) {
  const { requests, start } = useRequests<Wanted>();
  const shown = requests.map(({ key, request, onAccept, onDone: close }) => (
    <Subscribing
      key={key}
      wanted={request}
      onAccept={onAccept}
      onDone={() => {
        close();
        onDone?.();
      }}
    />
  ));
  return { start, shown };
}
