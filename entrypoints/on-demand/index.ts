import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { CARD_DRAWING } from '@/components/frame/card-drawing';
import { Cursor } from '@/utils/scanner/cursor';

export default defineUnlistedScript(() => {
  globalThis.spoorOnDemand = { drawing: CARD_DRAWING, Cursor };
});
