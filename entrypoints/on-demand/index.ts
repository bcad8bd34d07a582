import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { CardLayer } from '@/components/frame/card-layer';
import { Cursor } from '@/utils/scanner/cursor';

export default defineUnlistedScript(() => {
  globalThis.spoorOnDemand = { CardLayer, Cursor };
});
