import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { Cursor } from '@/utils/scanner/cursor';

// Few pages are ever stepped through, so this is put into a frame only when that happens.
export default defineUnlistedScript(() => {
  globalThis.SpoorCursor = Cursor;
});
