import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { cardView } from '@/components/frame/card-view';
import { Cursor } from '@/utils/scanner/cursor';

export default defineUnlistedScript(() => {
  globalThis.spoorOnDemand = { cardView, Cursor };
});
