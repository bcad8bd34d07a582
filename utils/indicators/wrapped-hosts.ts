// The host of a URL that is wrapped in another is found twice: by unwrapping the outer URL, and as a name within it.
// The second is no value of its own.

import { spellName } from './text';

/** Gives a test for the finds of a text, which must be put to it in their order, each with the hosts that it wraps. */
export function wrappedHostTest() {
  let hosts: string[] | undefined;
  return (text: string, isInUrl?: boolean, wraps?: string[]) => {
    if (!isInUrl) hosts = wraps;
    return isInUrl && hosts?.includes(spellName(text) ?? text.toLowerCase());
  };
}
