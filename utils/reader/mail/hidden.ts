/** Such as U+202E, with which `invoice\u202efdp.exe` is drawn as `invoiceexe.pdf`. */
const HIDDEN = /[\p{Cc}\p{Bidi_Control}\u200b\u2060\ufeff]/gu;

export const spelledOut = (name: string) =>
  name.replace(HIDDEN, (hidden) => `[U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}]`);

export const withoutHidden = (text: string) => text.replace(HIDDEN, '');

export const HAS_HIDDEN = 'Has hidden characters';
