/** Takes a Web Lock that others may share, and gives the function that lets it go. Closing the page does too. */
export function holdShared(name: string): Promise<() => Promise<unknown>> {
  return new Promise((onHeld) => {
    const released: Promise<unknown> = navigator.locks.request(name, { mode: 'shared' }, async () => {
      await new Promise<void>((release) =>
        onHeld(() => {
          release();
          return released;
        }),
      );
    });
  });
}
