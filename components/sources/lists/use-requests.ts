import { useState } from 'preact/hooks';

export interface RequestHandlers {
  onAccept: () => void;
  onDone: () => void;
}

/** What is being previewed or imported. A new request replaces a preview, but an import that is under way goes on. */
export function useRequests<T>(onEnd?: () => void) {
  const [all, setAll] = useState<{ key: string; request: T; isAccepted?: boolean }[]>([]);
  const start = (request: T) =>
    setAll((old) => [...old.filter(({ isAccepted }) => isAccepted), { key: crypto.randomUUID(), request }]);
  const requests = all.map(({ key, request }) => ({
    key,
    request,
    onAccept: () => setAll((old) => old.map((each) => (each.key === key ? { ...each, isAccepted: true } : each))),
    onDone() {
      setAll((old) => old.filter((each) => each.key !== key));
      onEnd?.();
    },
  }));
  return { requests, start };
}
